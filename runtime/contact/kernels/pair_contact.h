// Contact between two elements of surfaces: the particle collision and particle friction constraints, and also the
// collision and friction of cloth with the corners and edges of colliders.
#ifndef SUPPLE_PAIR_CONTACT_H
#define SUPPLE_PAIR_CONTACT_H

#include <bit>

#include "block.h"

namespace supple {

/// Two parts of one actor are kept no further apart than this share of their distance at rest.
inline constexpr float neighbour_clearance = 0.6F;

/// What the solver last saw of a block of pairs.
struct alignas(32) PairState {
  /// A direction that parted the two at the start of the substep, or zero.
  Rows<3> parting;
  /// What the first element was given, as mass times metres. Only the lanes in `pushed` are set.
  std::array<Float4, block_lanes> pushes;
  // A bit for each lane.
  std::uint32_t outdated;
  std::uint32_t pushed;
  std::uint32_t breached;
  bool is_troubled;  ///< In this substep, a check has had to follow one of its pairs.
};

struct PairSweep {
  Float4* positions;
  /// `w` is the epoch in which the point's path was laid. A pair that is older than one of its points is outdated.
  const Float4* previous;
  const Float4* frozen;  ///< As in `Sweep`.
  PairState* states;
  std::uint32_t movable;  ///< Points from this one on are never written.
  float relaxation;
  float friction_share;
  float escape;  ///< How far a pair that starts too close may part in a substep, m.
  bool dry;      ///< Fills the states, and moves nothing.
  /// By point: the rotation vector of its collider in this substep, which rubs on what is near. May be null.
  const Float4* turns = nullptr;
  bool only_troubled = false;
};

struct PairCheck {
  std::uint32_t breaches = 0;
  std::uint32_t strides = 0;  ///< Of whole blocks.
  std::uint32_t troubled_blocks = 0;
};

template <class Type>
struct PairKernels {
  /// Returns whether any pair pushed.
  bool (*solve)(std::span<const Block<Type>>, const PairSweep&);
  /// Marks each pair that may come too close during the substep.
  PairCheck (*check)(std::span<const Block<Type>>, const PairSweep&);
  void (*mark_outdated)(std::span<const Block<Type>>, const Float4* previous, PairState*);
  float (*distance)(const std::array<Vec3, Type::arity>& points);
  /// Of each point in the line between the closest points; negative for those of the second element.
  std::array<float, Type::arity> (*weights)(const std::array<Vec3, Type::arity>& points);
};

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

template <class R>
inline constexpr std::uint32_t every_lane = (1U << Lanes<R>::count) - 1;

// C = n · Σ bᵢ xᵢ − thickness ≥ 0, with n and b from the start of the substep, when the pair was known to be on the
// right sides. A pair that is too close parts gently, since all of its parting becomes velocity, and
// harder the closer it is, so that layers under a load do not close up.
template <class R>
HWY_INLINE R pair_push(R short_by, R thickness, R parting, const auto& sweep) {
  const R depth = max(short_by, R(0)) / (thickness + R(tiny));
  const R firmly = min(depth * depth * depth * thickness * R(0.7F), R(sweep.escape) * R(0.6F));
  const R gently = max(max(short_by, R(0)) * R(0.1F), firmly);
  return (min(short_by, min(gently, R(sweep.escape))) - parting) * R(sweep.relaxation);
}

// Friction is as against a collider. Where the closest point is all but held, the free corners would have to move a
// long way for little. None moves more than about three times the push: `liveliest` is the greatest w |b|.
template <class R>
HWY_INLINE V3<R> pair_impulse(const V3<R>& normal, R push, const V3<R>& slip, R static_friction, R dynamic_friction,
                              R weight, R liveliest, const auto& sweep) {
  const R slip_length = sqrt(dot(slip, slip)) + R(1e-20F);
  const R held = select(slip_length < push * static_friction, R(1), min(push * dynamic_friction / slip_length, R(1)));
  const R divisor = max(weight, liveliest * R(0.3F)) + R(tiny);
  return (normal * push - slip * (held * R(sweep.friction_share))) * (R(1) / divisor);
}

template <class Type, class R>
HWY_INLINE auto is_outdated(const Block<Type>& block, std::uint32_t lane, const Stencil<R, Type::arity>& before) {
  R newest = before.w[0];
  for (std::size_t i = 1; i < Type::arity; ++i) newest = max(newest, before.w[i]);
  return newest > Lanes<R>::load(&block.fields[Type::epoch][lane]);
}

template <class Type, class R>
void mark_outdated(std::span<const Block<Type>> blocks, const Float4* previous, PairState* states) {
  for (const Block<Type>& block : blocks) {
    std::uint32_t lanes = 0;
    for (std::uint32_t lane = 0; lane < block_lanes; lane += Lanes<R>::count)
      lanes |= bits(is_outdated(block, lane, gather_pair<R>(previous, block.offsets, lane))) << lane;
    (states++)->outdated = lanes;
  }
}

/// A block of pairs at the start of the substep.
template <class Type>
struct alignas(32) PairGaps {
  Rows<Type::arity> weights;
  Rows<3> normals;
  Row distances;
};

// Returns the lanes that have to push.
template <class Type, class R>
HWY_INLINE std::uint32_t measure_pairs(const Block<Type>& block, std::uint32_t lane, PairState& state,
                                       const PairSweep& sweep, PairGaps<Type>& gaps) {
  const auto before = gather_pair<R>(sweep.previous, block.offsets, lane);
  const std::uint32_t outdated = bits(is_outdated(block, lane, before));
  state.outdated |= outdated << lane;
  if (outdated == every_lane<R>) return 0;
  const auto gap = gap_of(Type(), before.x);
  const R distance = sqrt(dot(gap.apart, gap.apart));
  const V3<R> normal = gap.apart * (R(1) / (distance + R(tiny)));
  store_rows(select(clearance<Type>(before.x, normal) > distance * R(0.5F), normal, splat<R>({})), state.parting, lane);
  store_rows(normal, gaps.normals, lane);
  store_row(distance, gaps.distances, lane);

  const auto seen = gather_pair<R>(sweep.frozen != nullptr ? sweep.frozen : sweep.positions, block.offsets, lane);
  V3<R> move = splat<R>({});
  HWY_UNROLL(4)
  for (std::size_t i = 0; i < Type::arity; ++i) {
    move = move + (seen.x[i] - before.x[i]) * gap.weights[i];
    store_row(gap.weights[i], gaps.weights[i], lane);
  }
  const R thickness = load_row<R>(block.fields[Type::thickness], lane);
  const R push = pair_push(thickness - distance, thickness, dot(move, normal), sweep);
  return bits(both(push > R(0), distance > R(coincident))) & ~outdated;
}

template <class Type>
HWY_INLINE void push_pair(const Block<Type>& block, std::uint32_t lane, PairState& state, const PairSweep& sweep,
                          const PairGaps<Type>& gaps) {
  const Float4* const seen = sweep.frozen != nullptr ? sweep.frozen : sweep.positions;
  Float4 sum = {};
  float weight = 0;
  float liveliest = 0;
  HWY_UNROLL(4)
  for (std::size_t i = 0; i < Type::arity; ++i) {
    const float share = gaps.weights[i][lane];
    const Float4 point = *at_offset(seen, block.offsets[i][lane]);
    sum = sum + (point - *at_offset(sweep.previous, block.offsets[i][lane])) * Float4{share, share, share, share};
    weight += point.w * share * share;
    liveliest = max(liveliest, point.w * abs(share));
  }
  const V3<float> move = splat<float>(sum.xyz());
  const V3<float> normal = load_rows<float>(gaps.normals, lane);
  const float parting = dot(move, normal);
  const float thickness = block.fields[Type::thickness][lane];
  const float push = pair_push(thickness - gaps.distances[lane], thickness, parting, sweep);
  if (!(push > 0 && weight > 0)) return;
  V3<float> slip = move - normal * parting;
  if (sweep.turns != nullptr) {
    const Float4 turn =
        *at_offset(sweep.turns, block.offsets.front()[lane]) + *at_offset(sweep.turns, block.offsets.back()[lane]);
    slip = slip + cross(normal * gaps.distances[lane], splat<float>(turn.xyz()));
  }
  const V3<float> size = pair_impulse(normal, push, slip, block.fields[Type::static_friction][lane],
                                      block.fields[Type::dynamic_friction][lane], weight, liveliest, sweep);
  const Float4 impulse = state.pushes[lane] = {size.x, size.y, size.z, 0};
  state.pushed |= 1U << lane;
  HWY_UNROLL(4)
  for (std::size_t i = 0; i < Type::arity; ++i) {
    if (sweep.dry || block.offsets[i][lane] >= offset_of(sweep.movable)) continue;
    Float4& point = *at_offset(sweep.positions, block.offsets[i][lane]);
    const float share = gaps.weights[i][lane] * point.w;
    point = point + impulse * Float4{share, share, share, share};
  }
}

// Vectors find the few pairs that push, and those then go one by one. So the pairs of a block may share points, and
// need no colouring. Several blocks are measured first, since their work then overlaps.
template <class Type, class R>
bool solve_pairs(std::span<const Block<Type>> blocks, const PairSweep& shared_sweep) {
  constexpr std::size_t group_size = 64 / block_lanes;
  const PairSweep sweep = shared_sweep;
  bool any_pushed = false;
  for (std::size_t first = 0; first < blocks.size(); first += group_size) {
    PairGaps<Type> gaps[group_size];
    std::uint64_t pushing = 0;
    for (std::size_t i = 0; i < std::min(group_size, blocks.size() - first); ++i) {
      PairState& state = sweep.states[first + i];
      state.pushed = 0;
      if (sweep.only_troubled && !state.is_troubled) continue;
      state.outdated = 0;
      std::uint32_t lanes = 0;
      for (std::uint32_t lane = 0; lane < block_lanes; lane += Lanes<R>::count)
        lanes |= measure_pairs<Type, R>(blocks[first + i], lane, state, sweep, gaps[i]) << lane;
      state.is_troubled = sweep.only_troubled;
      pushing |= std::uint64_t{lanes} << block_lanes * i;
    }
    any_pushed = any_pushed || pushing != 0;
    for (; pushing != 0; pushing &= pushing - 1) {
      const auto bit = static_cast<std::uint32_t>(std::countr_zero(pushing));
      const std::size_t index = first + bit / block_lanes;
      push_pair(blocks[index], bit % block_lanes, sweep.states[index], sweep, gaps[bit / block_lanes]);
    }
  }
  return any_pushed;
}

// Returns the lanes, of those in `doubted`, that come too close or cannot be shown not to.
template <class Type, class R>
HWY_INLINE std::uint32_t advance_pair(const Block<Type>& block, std::uint32_t lane, const PairSweep& sweep,
                                      const Stencil<R, Type::arity>& after, std::uint32_t doubted, int& strides) {
  const auto before = gather_pair<R>(sweep.previous, block.offsets, lane);
  V3<R> moves[Type::arity];
  for (std::size_t i = 0; i < Type::arity; ++i) moves[i] = after.x[i] - before.x[i];
  const R speed = closing_speed<Type>(moves);
  // Those that move as one, but for rounding, are clear.
  doubted &= bits(speed > R(2e-6F)) & ~bits(is_outdated(block, lane, before));
  R least = Lanes<R>::load(&block.fields[Type::thickness][lane]) * R(least_clearance);
  R time(0);
  std::uint32_t breached = 0;
  for (int count = 1; doubted != 0 && count <= most_strides; ++count) {
    const Stride<R> stride = stride_from<Type>(before.x, moves, time, least * R(0.5F), speed);
    if (count == 1) {
      doubted &= bits(stride.distance > R(coincident));
      least = min(least, stride.distance * R(0.99F));
    }
    breached |= doubted & bits(stride.distance < least);
    doubted &= ~breached & bits(time < R(1));
    time = stride.until;
    doubted &= bits(time < R(1)) | bits(clearance<Type>(after.x, stride.normal) < least);
    strides = std::max(strides, count);
  }
  return breached | doubted;
}

// Every corner moves in a straight line. If one direction parts the pair at both ends, it does so throughout.
template <class Type, class R>
PairCheck check_pairs(std::span<const Block<Type>> blocks, const PairSweep& shared_sweep) {
  const PairSweep sweep = shared_sweep;
  PairCheck result;
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    const Block<Type>& block = blocks[index];
    PairState& state = sweep.states[index];
    std::uint32_t breached = 0;
    int strides = 0;
    for (std::uint32_t lane = 0; lane < block_lanes; lane += Lanes<R>::count) {
      const std::uint32_t current = ~state.outdated >> lane & every_lane<R>;
      if (current == 0) continue;
      const auto after = gather_pair<R>(sweep.positions, block.offsets, lane);
      const R least = Lanes<R>::load(&block.fields[Type::thickness][lane]) * R(least_clearance);
      const std::uint32_t doubted = current & bits(clearance<Type>(after.x, load_rows<R>(state.parting, lane)) < least);
      if (doubted != 0) breached |= advance_pair(block, lane, sweep, after, doubted, strides) << lane;
    }
    state.breached = breached;
    state.is_troubled = state.is_troubled || strides != 0;
    result.troubled_blocks += state.is_troubled ? 1 : 0;
    result.breaches += static_cast<std::uint32_t>(std::popcount(breached));
    result.strides += static_cast<std::uint32_t>(strides);
  }
  return result;
}

}  // namespace supple::HWY_NAMESPACE
#endif
