#include "surface_contact.h"

#include <algorithm>

#include "collider_passes.h"

namespace supple {
namespace {

using enum ConstraintType;

// What is tried, in turn, while some pair still comes too close.
constexpr int rounds_of_solving = 2;
constexpr int rounds_before_halting = 6;
constexpr int most_rounds = 24;

template <class Type, class Visit>
void for_each_lane(const PairList<Type>& list, Visit&& visit) {
  for (std::size_t block = 0; block < list.blocks.size(); ++block) {
    for (std::uint32_t lane = 0; lane < block_lanes && !list.blocks[block].is_spare(lane); ++lane) {
      visit(list.blocks[block], list.states[block], lane);
    }
  }
}

// Conservative advancement (Mirtich 1996): the distance shrinks no faster than the fastest two corners close.
template <class Type>
bool stays_clear(const PairKernels<Type>& kernels, const ContactSpace& space,
                 const std::array<std::uint32_t, Type::arity>& points, float thickness) {
  std::array<Vec3, Type::arity> moves;
  for (std::size_t i = 0; i < Type::arity; ++i)
    moves[i] = (space.positions[points[i]] - space.previous[points[i]]).xyz();
  float speed = 0;
  for (std::size_t i = 0; i < Type::first_count; ++i) {
    for (std::size_t j = Type::first_count; j < Type::arity; ++j) speed = std::max(speed, length(moves[i] - moves[j]));
  }
  if (!(speed > 2e-6F)) return true;  // They move as one, but for rounding.
  const auto distance_at = [&](float time) {
    std::array<Vec3, Type::arity> at;
    for (std::size_t i = 0; i < Type::arity; ++i)
      at[i] = space.previous[points[i]].xyz() + (moves[i] - moves[0]) * time;
    return kernels.distance(at);
  };
  float distance = distance_at(0);
  if (distance <= coincident) return true;
  const float least = std::min(thickness * least_clearance, distance * 0.99F);
  float time = 0;
  for (int i = 0; i < 48 && distance >= least; ++i) {
    if (time == 1) return true;
    time = std::min(time + (distance - least / 2) / speed, 1.0F);
    distance = distance_at(time);
  }
  return false;
}

DVec3 push_of(const PairState& state, std::uint32_t lane) {
  return {state.push[0][lane], state.push[1][lane], state.push[2][lane]};
}

// Mass splitting, among the pairs that a dry run has found to push.
template <class Type>
void freeze(const PairList<Type>& list, const ContactSpace& space, std::vector<Float4>& frozen) {
  frozen = space.positions;
  for (Float4& point : frozen) point.w = 0;
  for_each_lane(list, [&](const Block<Type>& block, const PairState& state, std::uint32_t lane) {
    if (push_of(state, lane) == DVec3{}) return;
    for (const auto& offsets : block.offsets)
      frozen[slot_at(offsets[lane])].w += space.positions[slot_at(offsets[lane])].w;
  });
}

template <class Type>
void report(const PairList<Type>& list, const ContactSpace& space, float substep) {
  for_each_lane(list, [&](const Block<Type>& block, const PairState& state, std::uint32_t lane) {
    const DVec3 impulse = push_of(state, lane) / double{substep};
    if (impulse == DVec3{}) return;
    const std::array points = {slot_at(block.offsets.front()[lane]), slot_at(block.offsets.back()[lane])};
    const std::array bodies = {&space.body_at(points[0]), &space.body_at(points[1])};
    // The point itself, or the middle of a cloth's edge.
    const std::size_t end = points[0] < space.cloth_points || Type::first_count == 1 ? 0 : Type::first_count;
    const Float4 sum = space.positions[slot_at(block.offsets[end][lane])] +
                       space.positions[slot_at(block.offsets[end + Type::first_count - 1][lane])];
    const DVec3 place = space.origin + widen(sum.xyz() / 2);
    for (std::size_t side = 0; side < 2 && bodies[0] != bodies[1]; ++side) {
      Actor* actor = bodies[side]->actor;
      // What a dynamic body does is reported once it has answered.
      if (actor == nullptr || !actor->report_contacts || bodies[1 - side]->collider.body != nullptr) continue;
      note_touch(actor->touches, bodies[1 - side]->thing, side == 0 ? impulse : -impulse, place,
                 length(impulse) * double{substep});
    }
  });
}

template <class Type>
void note_pushes(const PairKernels<Type>& kernels, const PairList<Type>& list, const ContactSpace& space) {
  for_each_lane(list, [&](const Block<Type>& block, const PairState& state, std::uint32_t lane) {
    const Vec3 impulse = lane_of(state.push, lane);
    if (impulse == Vec3{}) return;
    std::array<std::uint32_t, Type::arity> points;
    std::array<Vec3, Type::arity> before;
    for (std::size_t i = 0; i < Type::arity; ++i)
      before[i] = space.previous[points[i] = slot_at(block.offsets[i][lane])].xyz();
    const ContactBody& collider = space.body_at(std::max(points.front(), points.back()));
    if (collider.collider.body == nullptr) return;
    const std::array weights = kernels.weights(before);
    const float side = points.front() < space.cloth_points ? 1 : -1;
    Vec3 apart;
    Vec3 contact;
    float response = 0;
    for (std::size_t i = 0; i < Type::arity; ++i) {
      apart += before[i] * (weights[i] * side);
      if (points[i] < space.cloth_points) contact += before[i] * (weights[i] * side);
      response += weights[i] * weights[i] * space.positions[points[i]].w;
    }
    for (std::size_t i = 0; i < Type::arity; ++i) {
      const float share = weights[i] * space.positions[points[i]].w;
      if (share != 0)
        space.note_push(collider, points[i], impulse * share, normalized(apart), contact, response / std::abs(share));
    }
  });
}

}  // namespace

bool SurfaceContact::refresh_pairs(const StepContext& context, int substep) {
  if (!search_.follow(context, space_, substep)) return false;
  pairs_.add_new(context, space_, search_, substep);
  return true;
}

void SurfaceContact::solve(const StepContext& context, PairLists& lists, const ConstraintSettings& collision,
                           const ConstraintSettings& friction) {
  const bool reports = std::ranges::any_of(
      space_.bodies, [](const ContactBody& b) { return b.actor != nullptr && b.actor->report_contacts; });
  const bool parallel = collision.mode == SolveMode::parallel;
  for (int iteration = 0; iteration < collision.iterations; ++iteration) {
    lists.for_each([&]<class Type>(PairList<Type>& list) {
      if (list.blocks.empty()) return;
      const auto kernel = context.kernels.pairs<Type>().solve;
      PairSweep sweep = sweep_for(context, list.states.data(), collision.relaxation, share_solved(friction));
      if (&lists == &pairs_.with_colliders && !space_.turns.empty()) sweep.turns = space_.turns.data();
      if (parallel) {
        kernel(list.blocks, sweep);
        freeze(list, space_, frozen_);
        sweep.frozen = frozen_.data();
      }
      sweep.dry = false;
      kernel(list.blocks, sweep);
      if (among_bodies_ && &lists == &pairs_.with_colliders) note_pushes(context.kernels.pairs<Type>(), list, space_);
      if (reports) report(list, space_, context.substep);
    });
  }
}

PairSweep SurfaceContact::sweep_for(const StepContext& context, PairState* states, float relaxation,
                                    float friction_share) {
  return {space_.positions.data(),
          space_.previous.data(),
          nullptr,
          states,
          relaxation,
          friction_share,
          context.settings.depenetration_speed * context.substep,
          true};
}

void SurfaceContact::solve(const StepContext& context, bool in_earnest) {
  const SolverSettings& settings = context.settings;
  const auto chosen = [&](ConstraintType type) { return in_earnest ? ConstraintSettings{} : settings[type]; };
  solve(context, pairs_.with_cloth, chosen(particle_collision), settings[particle_friction]);
  solve(context, pairs_.with_colliders, chosen(collision), settings[friction]);
}

void SurfaceContact::measure_new(const StepContext& context) {
  for (PairLists* lists : {&pairs_.with_cloth, &pairs_.with_colliders}) {
    lists->for_each([&]<class Type>(PairList<Type>& list) {
      context.kernels.pairs<Type>().solve(std::span(list.blocks).subspan(list.first_new_block),
                                          sweep_for(context, list.states.data() + list.first_new_block, 0, 0));
    });
  }
}

bool SurfaceContact::meet_colliders_again(const StepContext& context, Island& island, int substep, bool move_bodies) {
  space_.store();
  for (const auto [actor, tile] : island.tiles) {
    if ((actor->types & mask_of(collision)) != 0) touch_colliders(context, *actor, tile, substep, false);
  }
  const bool moved = move_bodies && island.coupling.answer(context, island, false);
  space_.reload();
  return moved;
}

template <class Visit>
std::size_t SurfaceContact::for_each_breach(const StepContext& context, PairLists& lists, Visit&& visit) {
  std::size_t count = 0;
  const auto check = [&]<class Type>(PairList<Type>& list) {
    const PairKernels<Type>& kernels = context.kernels.pairs<Type>();
    kernels.doubt(list.blocks, {.positions = space_.positions.data(), .states = list.states.data()}, list.lanes.data());
    for (std::size_t index = 0; index < list.blocks.size(); ++index) {
      const Block<Type>& block = list.blocks[index];
      for (std::uint32_t lanes = list.lanes[index]; lanes != 0; lanes &= lanes - 1) {
        const auto lane = static_cast<std::uint32_t>(std::countr_zero(lanes));
        std::array<std::uint32_t, Type::arity> points;
        for (std::size_t i = 0; i < Type::arity; ++i) points[i] = slot_at(block.offsets[i][lane]);
        if (block.is_spare(lane) || stays_clear(kernels, space_, points, block.fields[Type::thickness][lane])) continue;
        visit(points);
        ++count;
      }
    }
  };
  lists.for_each(check);
  return count;
}

void SurfaceContact::catch_up(const StepContext& context, int substep) {
  if (!refresh_pairs(context, substep)) return;
  pairs_.pack(search_, false, false);
  measure_new(context);
}

bool SurfaceContact::clear_everything(const StepContext& context, Island& island, int substep) {
  for (int round = 0; round < most_rounds; ++round) {
    catch_up(context, substep);
    if (round == rounds_of_solving) zones_.reset(space_);
    bool grew = false;
    const auto join = [&](std::span<const std::uint32_t> points) {
      grew = (round >= rounds_of_solving && zones_.join(points)) || grew;
    };
    const std::size_t within_cloth = for_each_breach(context, pairs_.with_cloth, join);
    if (within_cloth + for_each_breach(context, pairs_.with_colliders, join) == 0) return true;
    if (round < rounds_of_solving) {
      solve(context, true);
    } else if (grew || round <= rounds_before_halting) {
      zones_.move(space_, round >= rounds_before_halting);
    } else {
      break;
    }
    meet_colliders_again(context, island, substep, round == 0);
  }
  return false;
}

// Zones only grow, and nothing crosses within one, so this ends.
void SurfaceContact::clear_cloth(const StepContext& context, int substep) {
  zones_.reset(space_);
  for (bool grew = true; grew;) {
    catch_up(context, substep);
    grew = false;
    for_each_breach(context, pairs_.with_cloth,
                    [&](std::span<const std::uint32_t> points) { grew = zones_.join(points) || grew; });
    zones_.move(space_, false);
  }
  space_.store();
}

void SurfaceContact::run(const StepContext& context, Island& island, int substep) {
  among_bodies_ = !island.bodies.empty();
  // Anything may have happened in steps that it sat out.
  if (context.time - std::exchange(last_used_, context.time) > 1.5 * double{context.last_step}) may_be_tangled_ = true;
  // A skin has the last word, and may have drawn cloth through cloth.
  if (substep == 0 &&
      std::ranges::any_of(island.actors, [](const Actor* actor) { return actor->skin && actor->skin->moving; }))
    may_be_tangled_ = true;
  const ContactSpace::Readiness readiness = space_.prepare(context, island, substep);
  if (readiness == ContactSpace::Readiness::nothing_to_do) return;
  const bool fresh = readiness == ContactSpace::Readiness::rebuilt;
  if (fresh) {
    search_.reset(space_);
    pairs_.reset(space_);
  }
  const bool jumped = space_.load(context, substep);
  if (!space_.is_tame()) return space_.bodies.clear();
  if (mark_buried(space_, search_)) may_be_tangled_ = true;
  // Later in the step, pairs are found after solving, when it is known where the points have really gone.
  bool marks_changed = search_.is_disturbed();
  if (substep == 0 || marks_changed || jumped) refresh_pairs(context, substep);
  if (fresh || jumped || (may_be_tangled_ && substep == 0)) {
    may_be_tangled_ = mark_tangles(context, space_, search_);
    if (search_.is_disturbed()) marks_changed = refresh_pairs(context, substep);
  }
  pairs_.pack(search_, true, marks_changed);
  if (!pairs_.empty()) {
    solve(context, false);
    // A body that has answered has moved, and taken back some of what it did.
    if (meet_colliders_again(context, island, substep, true)) {
      solve(context, pairs_.with_colliders, context.settings[collision], context.settings[friction]);
      meet_colliders_again(context, island, substep, true);
    }
  }
  if (clear_everything(context, island, substep)) return;
  // A solid pushes out what sinks into it, but cloth that has crossed cloth may never come free.
  clear_cloth(context, substep);
  may_be_tangled_ = true;
}

}  // namespace supple
