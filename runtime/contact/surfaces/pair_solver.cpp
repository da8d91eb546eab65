#include "pair_solver.h"

#include "batch_passes.h"
#include "collider_passes.h"

namespace supple {
namespace {

template <class Type, class Visit>
void for_each_push(const PairList<Type>& list, const Visit& visit) {
  for (std::size_t block = 0; block < list.blocks.size(); ++block) {
    for (std::uint32_t lanes = list.states[block].pushed; lanes != 0; lanes &= lanes - 1) {
      const auto lane = static_cast<std::uint32_t>(std::countr_zero(lanes));
      const Vec3 push = list.states[block].pushes[lane].xyz();
      if (push != Vec3{}) visit(list.blocks[block], lane, push);
    }
  }
}

// Mass splitting, among the pairs that a dry run has found to push.
void freeze(PairSet& pairs, const ContactSpace& space, std::vector<Float4>& frozen) {
  frozen = space.positions;
  for (Float4& point : frozen) point.w = 0;
  pairs.for_each_list(nullptr, [&](const auto& list) {
    for_each_push(list, [&](const auto& block, std::uint32_t lane, Vec3 /*push*/) {
      for (const auto& offsets : block.offsets)
        frozen[slot_at(offsets[lane])].w += space.positions[slot_at(offsets[lane])].w;
    });
  });
}

template <class Type>
void report(const PairList<Type>& list, const ContactSpace& space, float substep) {
  for_each_push(list, [&](const Block<Type>& block, std::uint32_t lane, Vec3 push) {
    const DVec3 impulse = widen(push) / double{substep};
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
  for_each_push(list, [&](const Block<Type>& block, std::uint32_t lane, Vec3 impulse) {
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

// The first corner of each element speaks for it. Returns whether any point is newly supported.
template <class Type>
bool lend_support(const ContactSpace& space, const Block<Type>& block, std::uint32_t lane, Vec3 push,
                  std::span<Vec3> supports) {
  const std::array ends = {slot_at(block.offsets[0][lane]), slot_at(block.offsets[Type::first_count][lane])};
  const bool first_is_under = supports[ends[0]] != Vec3{};
  if (first_is_under == (supports[ends[1]] != Vec3{})) return false;
  const std::uint32_t under = ends[first_is_under ? 0 : 1];
  const float lift = dot(supports[under], first_is_under ? -push : push);
  if (lift <= 0 || lift * lift < 0.25F * dot(push, push)) return false;
  const std::span corners(block.offsets);
  for (const auto& row : first_is_under ? corners.subspan(Type::first_count) : corners.first(Type::first_count)) {
    const std::uint32_t point = slot_at(row[lane]);
    if (supports[point] != Vec3{}) continue;
    supports[point] = supports[under];
    space.share_support(under, point);
  }
  return true;
}

}  // namespace

bool PairSolver::solve(const ContactJob& job, ContactSpace& space, PairSet& pairs, const ConstraintSettings& collision,
                       const ConstraintSettings& friction, bool with_colliders, bool only_troubled) {
  if (pairs.block_count() == 0) return false;
  const StepContext& context = job.context;
  const bool reports = std::ranges::any_of(job.island.actors, &Actor::report_contacts);
  const bool moves_bodies = with_colliders && !job.island.bodies.empty();
  PairSweep common = {space.positions.data(),
                      space.previous.data(),
                      nullptr,
                      nullptr,
                      space.cloth_points,
                      collision.relaxation,
                      share_solved(friction),
                      context.settings.depenetration_speed * context.substep,
                      false,
                      with_colliders ? data_or_null(space.turns) : nullptr,
                      only_troubled};
  std::atomic<bool> pushed = false;
  const auto sweep = [&]<class Type>(PairList<Type>& list) {
    PairSweep own = common;
    own.states = list.states.data();
    if (!context.kernels.pairs<Type>().solve(list.blocks, own) || own.dry) return;
    pushed.store(true, std::memory_order_relaxed);
    if (moves_bodies) note_pushes(context.kernels.pairs<Type>(), list, space);
    if (reports) report(list, space, context.substep);
  };
  for (int iteration = 0; iteration < collision.iterations; ++iteration) {
    if (collision.mode == SolveMode::parallel) {
      std::tie(common.frozen, common.dry) = std::pair(nullptr, true);
      pairs.for_each_list(job.workers, sweep);
      freeze(pairs, space, frozen_);
      std::tie(common.frozen, common.dry) = std::pair(frozen_.data(), false);
    }
    pairs.for_each_list(reports || moves_bodies ? nullptr : job.workers, sweep);
  }
  // More iterations are the game's own choice, and do not count against it.
  if (!only_troubled) job.meter.spend(pairs.block_count() * work::solved_block);
  return pushed;
}

void PairSolver::pass_on_support(const ContactJob& job, ContactSpace& space, PairSet& pairs) {
  constexpr int most_layers = 12;
  supports_.clear();
  for (const Actor* actor : job.island.actors) {
    for (const Float4& support : actor->supports) supports_.push_back(support.w > 0 ? support.xyz() : Vec3{});
    supports_.resize(supports_.size() + actor->positions.size() - actor->supports.size());
  }
  bool spread = true;
  for (int layer = 0; spread && layer < most_layers; ++layer) {
    spread = false;
    std::size_t count = 0;
    pairs.for_each_list(nullptr, [&]<class Type>(const PairList<Type>& list) {
      for_each_push(list, [&](const Block<Type>& block, std::uint32_t lane, Vec3 push) {
        ++count;
        spread = lend_support(space, block, lane, push, supports_) || spread;
      });
    });
    job.meter.spend(count * work::support);
  }
}

std::size_t PairSolver::check(const ContactJob& job, ContactSpace& space, PairSet& pairs) {
  std::atomic<std::size_t> breaches = 0;
  pairs.for_each_list(job.workers, [&]<class Type>(PairList<Type>& list) {
    const PairCheck found = job.context.kernels.pairs<Type>().check(
        list.blocks,
        {.positions = space.positions.data(), .previous = space.previous.data(), .states = list.states.data()});
    breaches += found.breaches;
    job.meter.spend(list.blocks.size() * work::checked_block + found.strides * work::stride +
                    (found.breaches != 0 ? found.troubled_blocks * work::solved_block : 0));
  });
  return breaches;
}

}  // namespace supple
