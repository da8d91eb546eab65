// An actor's particles on their way to the GPU and back. actor_rows.cpp describes its steps.
#include "resident_actor.h"

#include "attachment.h"
#include "island_step.h"
#include "self_watch.h"
#include "strand_passes.h"

namespace supple::gpu {
namespace {

std::vector<std::vector<Float4>*> lasting_of(Actor& actor) {
  std::vector arrays = {&actor.positions, &actor.starts, &actor.velocities};
  if (actor.softbody) arrays.insert(arrays.end(), {&actor.softbody->orientations, &actor.softbody->start_orientations});
  return arrays;
}

}  // namespace

ResidentActor::ResidentActor(Actor& owner, std::shared_ptr<DeviceLayout> shared, Arena& arena)
    : actor(owner), layout(std::move(shared)), holds_(owner.attachments.size()) {
  std::vector<Float4> items;
  for (const auto* array : lasting_of(actor)) items.insert(items.end(), array->begin(), array->end());
  count = actor.data().size();
  lasting_arrays = static_cast<Word>(items.size() / count);
  origin = actor.origin;
  lasting.send<Float4>(arena, items);
}

void ResidentActor::take_particles(std::span<const Word> words, DVec3 then) {
  const Float4 shift = with_w(narrow(then - actor.origin), 0);
  for (Word which = 0; auto* array : lasting_of(actor)) {
    for (Word slot = 0; slot < count; ++slot)
      (*array)[slot] = item_in(words, which, slot) + (which < 2 ? shift : Float4{});
    ++which;
  }
  if (!halted) return;
  const bool asleep = actor.state.asleep;
  actor.fall_asleep();
  actor.state.asleep = asleep;
}

bool ResidentActor::take_summary(const StepContext& context, std::span<const Word> words, DVec3 then,
                                 bool /*has_particles*/) {
  const Summary summary = summary_in(words);
  if (summary.blew_up != 0) {
    for (Hold& hold : holds_) hold.pull = {};
    actor.recover();
    return true;
  }
  if (summary.is_tangled != 0) {
    actor.is_tangled = true;
    keep_self_contact(context, actor);
  }
  const Vec3 shift = narrow(then - actor.origin);
  std::ranges::fill(actor.motions, Motion{with_w(summary.low + shift, 0), with_w(summary.high + shift, 0),
                                          with_w(summary.farthest_move, 0), true});
  const SolverSettings& settings = context.settings;
  const bool slow = actor.finish_step() < settings.sleep_speed * context.step;
  actor.calm_time = settings.sleep && slow && !is_restless(actor, settings) ? actor.calm_time + context.step : 0;
  actor.bounds = grown(actor.bounds, stride_ * static_cast<float>(steps_out));
  for (std::size_t i = 0; i < holds_.size(); ++i) {
    const auto part = [&](std::size_t axis) { return std::bit_cast<float>(words[words_of<Summary> + 3 * i + axis]); };
    if (!actor.attachments[i]->exact) holds_[i].pull = {part(0), part(1), part(2)};
  }
  return false;
}

void ResidentActor::finish_step(const StepContext& context) {
  if (steps_out != 0) actor.bounds = actor.swept_bounds;
  if (actor.skin) finish_skin(actor);
  for (std::size_t i = 0; uses(ConstraintType::volume) && i < actor.pieces.size(); ++i) {
    const CookedData::Piece& shape = actor.data().pieces[i];
    const double most = shape.rest_area * inflation_speed * double{context.step};
    Actor::Piece& piece = actor.pieces[i];
    piece.start_target = piece.target = std::clamp(shape.rest_volume * double{actor.constraints().volume->pressure},
                                                   piece.target - most, piece.target + most);
  }
  for (std::size_t i = 0; i < holds_.size(); ++i) {
    Attachment& attachment = *actor.attachments[i];
    if (!attachment.state.broken) attachment.add_pull(widen(holds_[i].pull));
    attachment.finish_step(context);
  }
  if (actor.strand) finish_strand(context, actor);
}

}  // namespace supple::gpu
