// Cuts the game's frames into steps.
//
// Time is counted in substeps, whose length never changes, so neither does any stiffness. A frame takes as many as fit,
// in steps of about the usual length. Targets are poses at the frame's own time, and each step goes its share of the
// way. Less than a substep is left over, and drawing extrapolates across that.
#include <algorithm>
#include <cmath>

#include "float_mode.h"
#include "simulation.h"

namespace supple {
namespace {

// A frame of exactly one step must give one step and leave nothing, however its time was rounded. In substeps.
constexpr double rounding = 1e-4;
// The host does not drop time, so islands with mirrors take all of a frame, up to this many seconds.
constexpr double longest_mirrored_frame = 1;
constexpr double longest_frame = 1e6;  // s

}  // namespace

void Simulation::begin_frame(double seconds, bool will_step) {
  step_rates_.trim();
  bodies.end_frame(std::min(seconds, 1e3), will_step);
  for (const auto& [thing, stride, stride_seconds] : leaps) {
    if (!(stride_seconds > 0) || std::abs(seconds / stride_seconds - 1) < rounding) continue;
    const Vec3 shift = stride * static_cast<float>(1 - std::min(seconds / stride_seconds, 1e3));
    Actor* const actor = actors.find(thing.actor);
    if (actor != nullptr && actor->skin) {
      recall(*actor);
      shift_skinned(*actor, shift);
      for (Attachment* attachment : actor->attachments) attachment->pose.position += widen(shift);
      finder.relocate(*actor);
    } else if (const auto limb = colliders.find_single(thing.collider); limb && limb->body == nullptr) {
      colliders.put(thing.collider, {limb->definition->pose.position + widen(shift), limb->definition->pose.rotation});
    }
  }
  leaps.clear();
}

void Simulation::step() {
  const FloatMode mode;
  const double seconds = 1 / double{settings_.rate};
  begin_frame(seconds, true);
  take_steps(settings_.substeps, 0, context().frame, false);
  last_frame = {seconds, 0, seconds};
  drawn_share = 1;
}

// `substeps_left` come after these, before the frame's own time.
int Simulation::take_steps(std::int64_t substeps, double substeps_left, const FrameSpan& frame, bool only_mirrors) {
  const std::int64_t whole = settings_.substeps;
  const std::int64_t steps = substeps == 0 ? 0 : std::max<std::int64_t>((substeps + whole / 2) / whole, 1);
  for (std::int64_t left = steps; left > 0; --left) {
    const std::int64_t span = substeps / left;
    stride_ = {static_cast<int>(span),
               static_cast<float>(static_cast<double>(span) / (static_cast<double>(substeps) + substeps_left)), frame,
               only_mirrors};
    stride_.frame.ends = left == 1 && !only_mirrors;
    take_step();
    substeps -= span;
  }
  return static_cast<int>(steps);
}

int Simulation::advance(double seconds) {
  const FloatMode mode;
  seconds = std::min(seconds, longest_frame);
  const double per_second = double{settings_.rate} * settings_.substeps;
  const double due = (unspent_time + seconds) * per_second;
  const double whole = std::floor(due + rounding);
  const double lag = due - whole < rounding ? 0 : due - whole;
  const double taken = std::min(whole, static_cast<double>(settings_.max_catch_up) * settings_.substeps);
  const double mirrored = whole > taken && has_waking_mirrors()
                              ? std::clamp(std::floor(longest_mirrored_frame * per_second), taken, whole)
                              : taken;
  const auto seconds_in = [&](double substeps) {
    return substeps == settings_.substeps ? 1 / settings_.rate : static_cast<float>(substeps / per_second);
  };
  FrameSpan frame = {0, seconds_in(mirrored), static_cast<float>(unspent_time), static_cast<float>(lag / per_second)};
  frame.seconds = whole == 0 ? static_cast<float>(seconds) : seconds_in(whole) + frame.lag_after - frame.lag_before;
  frame.seconds = std::max(frame.seconds, 1e-9F);
  begin_frame(seconds, taken > 0);

  if (whole > mirrored)
    skip(static_cast<float>((whole - mirrored) / (whole + lag)), seconds_in(whole - mirrored), false);
  if (mirrored > taken) {
    skip(static_cast<float>((mirrored - taken) / (mirrored + lag)), seconds_in(mirrored - taken), true);
    take_steps(static_cast<std::int64_t>(mirrored - taken), taken + lag, frame, true);
    resume_after_mirrors();
  }
  const int steps = take_steps(static_cast<std::int64_t>(taken), lag, frame, false);
  if (steps == 0) {
    StepContext idle = context();
    idle.frame = frame;
    for (Body* body : bodies.awake()) {
      if (body->mirror && !body->asleep) body->mirror->wait(idle, *body);
    }
  }
  unspent_time = lag / per_second;
  drawn_share = std::min(1 + static_cast<float>(unspent_time) / last_step(), 2.0F);
  last_frame = {taken / per_second, (whole - taken) / per_second, seconds};
  return steps;
}

}  // namespace supple
