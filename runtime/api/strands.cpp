// The public solver: winching, steering, reading and cutting strands, and cutting cloth.
#include "float_mode.h"
#include "rest_length_update.h"
#include "solver_state.h"
#include "strand_layout.h"
#include "tearing.h"
#include "tension.h"

namespace supple {
namespace {

Status check_path_actor(const Simulation& world, ActorId actor, std::string_view action) {
  if (const Actor* found = world.actors.find(actor)) return check_has_path(found->data().type, action);
  return no_actor(world, actor, "be " + std::string(action));
}

Result<std::uint32_t> winch_slot(const Actor& actor, const Winch& winch) {
  if (winch.at) {
    const StrandPlace place = place_along(actor.data().links, *winch.at);
    return place.share < 0.5F ? actor.data().links[place.segment].from : place.segment;
  }
  const auto group = actor.cooked.group(winch.group);
  SUPPLE_TRY(group);
  if (group->empty()) return invalid("this group has been reeled in, and has no particle left", "group");
  return group->front();
}

// Takes the events of the cuts that have just been made, and returns their number.
std::uint32_t finish_cutting(Actor& actor, Simulation& world) {
  const auto count = static_cast<std::uint32_t>(actor.tears.size());
  if (count == 0) return 0;
  if (actor.strand) prepare_winches(world.context(), actor);
  world.log.note_cuts(actor);
  world.disturb(actor);
  return count;
}

}  // namespace

Status Solver::winch(ActorId actor, const Winch& winch) {
  const FloatMode mode;
  Actor* found = state_->actors.find(actor);
  SUPPLE_TRY(check_path_actor(*state_, actor, "winched"));
  SUPPLE_TRY(validate_winch(winch));
  const Result<std::uint32_t> slot = winch_slot(*found, winch);
  SUPPLE_TRY(slot);
  state_->recall(*found);
  std::vector<RunningWinch>& winches = found->strand->winches;
  auto running = std::ranges::find(winches, *slot, &RunningWinch::slot);
  if (running == winches.end()) running = winches.insert(running, {*slot});
  *running = {*slot, winch.speed, winch.length, winch.acceleration, winch.max_force, running->speed};
  prepare_winches(state_->context(), *found);
  return {};
}

Status Solver::steer(ActorId actor, const Steering& steering) {
  const FloatMode mode;
  Actor* found = state_->actors.find(actor);
  if (found == nullptr) return no_actor(*state_, actor, "be steered");
  SUPPLE_TRY(check_steering(found->data().type, steering));
  std::vector<Link>& links = found->own_data().links;
  double along = 0;
  for (std::size_t i = 1; i <= links.size(); ++i) {
    Link& link = links[i % links.size()];
    const double middle = along + double{link.length} / 2;
    along += double{link.length};
    if (!link.has_segment() || middle < double{steering.from} || middle > double{steering.to}) continue;
    // A segment takes at most a third of a turn.
    const float size = length(steering.curvature);
    const Quat turn = Quat::about(steering.curvature, std::min(size * link.length, 120.0F));
    link.wanted_curvature =
        blend(links[link.from].frame, link.frame, 0.5F) * Vec3{turn.x, turn.y, turn.z} * (2 / link.length);
  }
  found->strand->reshaping = true;
  found->strand->late = false;
  found->wake();
  return {};
}

Result<StrandState> Solver::strand_state(ActorId actor) const {
  const FloatMode mode;
  const Actor* found = state_->actors.find(actor);
  if (found == nullptr) return no_actor(*state_, actor, "be measured as a rope");
  if (!found->strand) return invalid("this actor is cloth, which has no length", "actor");
  const CookedData& data = found->data();
  double stretched = 0;
  for (const auto [from, end, same] : data.triangles)
    stretched += double{length((found->positions[end] - found->positions[from]).xyz())};
  return StrandState{static_cast<float>(rest_length_of(data.links)), static_cast<float>(stretched),
                     std::ranges::max(tensions_along(state_->context(), *found)), data.size(),
                     std::max(data.size() - static_cast<std::uint32_t>(data.triangles.size()), 1U)};
}

Result<StrandSample> Solver::sample(ActorId actor, float distance, Moment moment) const {
  const FloatMode mode;
  const Actor* found = state_->actors.find(actor);
  SUPPLE_TRY(check_path_actor(*state_, actor, "sampled"));
  if (std::isnan(distance)) return invalid("the distance is not a number", "at");
  ParticlePositions particles;
  SUPPLE_TRY(read_positions(actor, particles, moment));
  const StrandPlace place = place_along(found->data().links, distance);
  const std::uint32_t end = place.segment;
  const std::uint32_t from = found->data().links[end].from;
  const auto mix = [&](auto a, auto b) { return a + (b - a) * place.share; };
  return StrandSample{blend(Pose{particles[from], particles.strand[from].frame},
                            Pose{particles[end], particles.strand[end].frame}, place.share),
                      mix(found->velocities[from].xyz(), found->velocities[end].xyz()),
                      mix(found->radii[from], found->radii[end]), tensions_along(state_->context(), *found)[end]};
}

Result<std::uint32_t> Solver::cut(ActorId actor, float distance) {
  const FloatMode mode;
  Actor* found = state_->actors.find(actor);
  SUPPLE_TRY(check_path_actor(*state_, actor, "cut at a distance"));
  SUPPLE_TRY(validate(at_field, double{distance}));
  state_->recall(*found);
  cut_strand(*found, place_along(found->data().links, distance));
  return finish_cutting(*found, *state_);
}

Result<std::uint32_t> Solver::cut(ActorId actor, const Blade& blade) {
  const FloatMode mode;
  Actor* found = state_->actors.find(actor);
  if (found == nullptr) return no_actor(*state_, actor, "be cut");
  SUPPLE_TRY(check_blade(found->data().type, blade));
  SUPPLE_TRY(check_tearable(found->data().has_proxy()));
  state_->recall(*found);
  supple::cut(*found, blade);
  return finish_cutting(*found, *state_);
}

std::span<const TearEvent> Solver::tears() const { return state_->log.tears(); }

}  // namespace supple
