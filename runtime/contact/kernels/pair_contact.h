// Contact between two elements of surfaces: the particle collision and particle friction constraints, and also the
// collision and friction of cloth with the corners and edges of colliders.
#ifndef SUPPLE_PAIR_CONTACT_H
#define SUPPLE_PAIR_CONTACT_H

#include "block.h"

namespace supple {

/// The first `First` slots are one element, and the rest are the other.
template <std::size_t First, std::size_t Second>
struct PairOf {
  static constexpr std::size_t first_count = First;
  static constexpr std::size_t arity = First + Second;
  enum Field : std::size_t { thickness, static_friction, dynamic_friction, field_count };
};

using PointTriangle = PairOf<1, 3>;
using EdgeEdge = PairOf<2, 2>;
using PointPoint = PairOf<1, 1>;

/// No pair may come closer than this share of its thickness, unless it starts so.
inline constexpr float least_clearance = 0.1F;
/// Two parts of one actor are kept no further apart than this share of their distance at rest.
inline constexpr float neighbour_clearance = 0.6F;
/// A pair closer than this has no side to stay on, m.
inline constexpr float coincident = 1e-7F;

/// What the solver last saw of a block of pairs.
struct alignas(32) PairState {
  /// A direction that parted the two at the start of the substep, or zero.
  Rows<3> parting;
  /// What the first element was given, as mass times metres.
  Rows<3> push;
};

struct PairSweep {
  Float4* positions;
  const Float4* previous;
  const Float4* frozen;  ///< As in `Sweep`.
  PairState* states;
  float relaxation;
  float friction_share;
  float escape;  ///< How far a pair that starts too close may part in a substep, m.
  bool dry;      ///< Fills the states, and moves nothing.
  /// By point: the rotation vector of its collider in this substep, which rubs on what is near. May be null.
  const Float4* turns = nullptr;
};

/// Where each particle is expected to be at the start and at the end of the step. `w` is how far its surface may
/// reach from that line: in `from` towards other bodies, and in `to` towards its own.
struct Paths {
  const Float4* from;
  const Float4* to;
  bool within_one_body;
  float elapsed;  ///< The share of the step that is over.
};

template <class Type>
struct PairKernels {
  void (*solve)(std::span<const Block<Type>>, const PairSweep&);
  /// Sets a bit for each pair that its parting direction cannot prove clear.
  void (*doubt)(std::span<const Block<Type>>, const PairSweep&, std::uint8_t* lanes);
  /// Sets a bit for each pair that may touch on its paths. These blocks may share particles, and need no fields.
  void (*sift)(std::span<const Block<Type>>, const Paths&, std::uint8_t* lanes);
  float (*distance)(const std::array<Vec3, Type::arity>& points);
  /// Of each point in the line between the closest points; negative for those of the second element.
  std::array<float, Type::arity> (*weights)(const std::array<Vec3, Type::arity>& points);
};

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

/// The line between the closest points of a pair: `apart` = Σ weight × position.
template <class R, std::size_t Arity>
struct Gap {
  V3<R> apart;
  R weights[Arity];
};

template <class R>
HWY_INLINE R unit_share(R along, R squared_length) {
  return clamp(along / (squared_length + R(tiny)), R(0), R(1));
}

template <class R>
HWY_INLINE Gap<R, 2> gap_of(PointPoint /*type*/, const V3<R>* x) {
  return {x[0] - x[1], {R(1), R(-1)}};
}

// The nearest of the three sides, unless the point lies over the face.
template <class R>
HWY_INLINE Gap<R, 4> gap_of(PointTriangle /*type*/, const V3<R>* x) {
  const V3<R> p = x[0] - x[1];
  const V3<R> b = x[2] - x[1];
  const V3<R> c = x[3] - x[1];
  const R bb = dot(b, b);
  const R bc = dot(b, c);
  const R cc = dot(c, c);
  const R pb = dot(p, b);
  const R pc = dot(p, c);
  const R on_b = unit_share(pb, bb);
  const R on_c = unit_share(pc, cc);
  const R on_far = unit_share(pc - pb - bc + bb, bb + cc - bc - bc);
  const V3<R> to_b = p - b * on_b;
  const V3<R> to_c = p - c * on_c;
  const V3<R> to_far = p - b * (R(1) - on_far) - c * on_far;
  const R least = min(dot(to_b, to_b), dot(to_c, to_c));
  const auto b_wins = dot(to_b, to_b) < dot(to_c, to_c);
  const auto far_wins = dot(to_far, to_far) < least;
  const R area = bb * cc - bc * bc;
  const R per_area = R(1) / max(area, R(tiny));
  const R face_u = (cc * pb - bc * pc) * per_area;
  const R face_v = (bb * pc - bc * pb) * per_area;
  const auto over = both(min(min(face_u, face_v), R(1) - face_u - face_v) > R(0), area > bb * cc * R(1e-5F));
  const R u = select(over, face_u, select(far_wins, R(1) - on_far, select(b_wins, on_b, R(0))));
  const R v = select(over, face_v, select(far_wins, on_far, select(b_wins, R(0), on_c)));
  return {p - b * u - c * v, {R(1), u + v - R(1), -u, -v}};
}

// Closest points of the two lines, then clamped to each segment in turn (Lumelsky 1985).
template <class R>
HWY_INLINE Gap<R, 4> gap_of(EdgeEdge /*type*/, const V3<R>* x) {
  const V3<R> a = x[1] - x[0];
  const V3<R> b = x[3] - x[2];
  const V3<R> r = x[0] - x[2];
  const R ab = dot(a, b);
  const V3<R> across = cross(a, b);
  const R first = unit_share(dot(cross(b, r), across), dot(across, across));
  const R t = unit_share(ab * first + dot(b, r), dot(b, b));
  const R s = unit_share(ab * t - dot(a, r), dot(a, a));
  return {r + a * s - b * t, {R(1) - s, s, t - R(1), -t}};
}

/// The least distance along `direction` from any corner of the second element to any of the first.
template <class Type, class R>
HWY_INLINE R clearance(const V3<R>* x, const V3<R>& direction) {
  R first(0);
  for (std::size_t i = 1; i < Type::first_count; ++i) first = min(first, dot(x[i] - x[0], direction));
  R second = dot(x[Type::first_count] - x[0], direction);
  for (std::size_t i = Type::first_count + 1; i < Type::arity; ++i) second = max(second, dot(x[i] - x[0], direction));
  return first - second;
}

template <class R, std::size_t Arity>
struct Stencil {
  V3<R> x[Arity];
  R w[Arity];
};

template <class R, class Type>
HWY_INLINE Stencil<R, Type::arity> gather_pair(const Float4* array, const Block<Type>& block, std::uint32_t lane) {
  Stencil<R, Type::arity> stencil;
  HWY_UNROLL(4)
  for (std::size_t i = 0; i < Type::arity; ++i) {
    const V4<R> particle = Lanes<R>::gather(array, &block.offsets[i][lane]);
    stencil.x[i] = particle.xyz;
    stencil.w[i] = particle.w;
  }
  return stencil;
}

// C = n · Σ bᵢ xᵢ − thickness ≥ 0, with n and b from the start of the substep, when the pair was known to be on the
// right sides. A pair that is too close parts gently, since all of its parting becomes velocity.
template <class R>
HWY_INLINE R pair_push(R short_by, R parting, const auto& sweep) {
  return (min(short_by, min(max(short_by, R(0)) * R(0.1F), R(sweep.escape))) - parting) * R(sweep.relaxation);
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
HWY_INLINE void solve_pair(const Block<Type>& block, std::uint32_t lane, PairState& state, const PairSweep& sweep) {
  using L = Lanes<R>;
  const auto before = gather_pair<R>(sweep.previous, block, lane);
  const auto gap = gap_of(Type(), before.x);
  const R distance = sqrt(dot(gap.apart, gap.apart));
  const V3<R> normal = gap.apart * (R(1) / (distance + R(tiny)));
  store_rows(select(clearance<Type>(before.x, normal) > distance * R(0.5F), normal, splat<R>({})), state.parting, lane);

  const auto seen = gather_pair<R>(sweep.frozen != nullptr ? sweep.frozen : sweep.positions, block, lane);
  V3<R> move = splat<R>({});
  R weight(0);
  HWY_UNROLL(4)
  for (std::size_t i = 0; i < Type::arity; ++i) {
    move = move + (seen.x[i] - before.x[i]) * gap.weights[i];
    weight = weight + seen.w[i] * gap.weights[i] * gap.weights[i];
  }
  const R short_by = L::load(&block.fields[Type::thickness][lane]) - distance;
  const R parting = dot(move, normal);
  const R push = pair_push(short_by, parting, sweep);
  const auto touches = both(both(push > R(0), distance > R(coincident)), weight > R(0));
  if (!any(touches)) return store_rows(splat<R>({}), state.push, lane);

  V3<R> slip = move - normal * parting;
  if (sweep.turns != nullptr) {
    const V3<R> turn = L::gather(sweep.turns, &block.offsets.front()[lane]).xyz +
                       L::gather(sweep.turns, &block.offsets.back()[lane]).xyz;
    slip = slip + cross(gap.apart, turn);
  }
  R liveliest(0);
  for (std::size_t i = 0; i < Type::arity; ++i) liveliest = max(liveliest, seen.w[i] * abs(gap.weights[i]));
  const V3<R> impulse =
      select(touches,
             pair_impulse(normal, push, slip, L::load(&block.fields[Type::static_friction][lane]),
                          L::load(&block.fields[Type::dynamic_friction][lane]), weight, liveliest, sweep),
             splat<R>({}));
  store_rows(impulse, state.push, lane);
  if (sweep.dry) return;
  HWY_UNROLL(4)
  for (std::size_t i = 0; i < Type::arity; ++i) {
    const V4<R> now = L::gather(sweep.positions, &block.offsets[i][lane]);
    L::scatter({select(touches, now.xyz + impulse * (gap.weights[i] * now.w), now.xyz), now.w}, sweep.positions,
               &block.offsets[i][lane]);
  }
}

template <class Type, class R>
void solve_pairs(std::span<const Block<Type>> blocks, const PairSweep& shared_sweep) {
  const PairSweep sweep = shared_sweep;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    for (std::uint32_t lane = 0; lane < block_lanes && !blocks[i].is_spare(lane); lane += Lanes<R>::count) {
      solve_pair<Type, R>(blocks[i], lane, sweep.states[i], sweep);
    }
  }
}

// Every corner moves in a straight line. If one direction parts the pair at both ends, it does so throughout.
template <class Type, class R>
void doubt_pairs(std::span<const Block<Type>> blocks, const PairSweep& sweep, std::uint8_t* lanes) {
  using L = Lanes<R>;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const PairState& state = sweep.states[i];
    std::uint32_t doubted = 0;
    for (std::uint32_t lane = 0; lane < block_lanes && !blocks[i].is_spare(lane); lane += L::count) {
      const V3<R> parting = load_rows<R>(state.parting, lane);
      const R least = L::load(&blocks[i].fields[Type::thickness][lane]) * R(least_clearance);
      doubted |= bits(clearance<Type>(gather_pair<R>(sweep.positions, blocks[i], lane).x, parting) < least) << lane;
    }
    lanes[i] = static_cast<std::uint8_t>(doubted);
  }
}

template <class Type, class R>
void sift_pairs(std::span<const Block<Type>> blocks, const Paths& paths, std::uint8_t* lanes) {
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    std::uint32_t kept = 0;
    for (std::uint32_t lane = 0; lane < block_lanes; lane += Lanes<R>::count) {
      auto now = gather_pair<R>(paths.from, blocks[i], lane);
      const auto end = gather_pair<R>(paths.to, blocks[i], lane);
      R halos[2] = {R(0), R(0)};
      HWY_UNROLL(4)
      for (std::size_t slot = 0; slot < Type::arity; ++slot) {
        now.x[slot] = now.x[slot] + (end.x[slot] - now.x[slot]) * R(paths.elapsed);
        R& halo = halos[slot < Type::first_count ? 0 : 1];
        halo = max(halo, paths.within_one_body ? end.w[slot] : now.w[slot]);
      }
      const V3<R> apart = gap_of(Type(), now.x).apart;
      const R reach = (halos[0] + halos[1]) * sqrt(dot(apart, apart)) + R(tiny);
      kept |= bits(min(clearance<Type>(now.x, apart), clearance<Type>(end.x, apart)) < reach) << lane;
    }
    lanes[i] = static_cast<std::uint8_t>(kept);
  }
}

template <class Type>
HWY_INLINE Gap<float, Type::arity> gap_between(const std::array<Vec3, Type::arity>& points) {
  V3<float> x[Type::arity];
  for (std::size_t i = 0; i < Type::arity; ++i) x[i] = splat<float>(points[i]);
  return gap_of(Type(), x);
}

template <class Type>
float pair_distance(const std::array<Vec3, Type::arity>& points) {
  const V3<float> apart = gap_between<Type>(points).apart;
  return sqrt(dot(apart, apart));
}

template <class Type>
std::array<float, Type::arity> pair_weights(const std::array<Vec3, Type::arity>& points) {
  return std::to_array(gap_between<Type>(points).weights);
}

}  // namespace supple::HWY_NAMESPACE
#endif
