// How two elements of surfaces lie to each other. The GPU shares these.
#ifndef SUPPLE_PAIR_GEOMETRY_H
#define SUPPLE_PAIR_GEOMETRY_H

#include "block.h"

namespace supple {

/// The first `First` slots are one element, and the rest are the other.
template <std::size_t First, std::size_t Second>
struct PairOf {
  static constexpr std::size_t first_count = First;
  static constexpr std::size_t arity = First + Second;
  enum Field : std::size_t { thickness, static_friction, dynamic_friction, epoch, field_count };
};

using PointTriangle = PairOf<1, 3>;
using EdgeEdge = PairOf<2, 2>;
using PointPoint = PairOf<1, 1>;
/// An edge that passes through a triangle.
using EdgeTriangle = PairOf<2, 3>;

/// Where two yielding surfaces meet, only points of cloth bear on triangles at the full thickness. The rest touch at
/// this share of it, so that layers which lie flat on each other have few pairs.
inline constexpr float core_share = 0.65F;
/// No pair may come closer than this share of its thickness, unless it starts so.
inline constexpr float least_clearance = 0.1F;
/// A pair closer than this has no side to stay on, m.
inline constexpr float coincident = 1e-7F;
/// Conservative advancement gives up after so many, and the pair counts as about to cross.
inline constexpr int most_strides = 10;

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

template <class R>
struct Stride {
  R distance;
  V3<R> normal;
  R until;  ///< The time up to which the pair surely stays `floor` apart. At most 1.
};

/// The fastest that a corner of one element moves against a corner of the other.
template <class Type, class R>
HWY_INLINE R closing_speed(const V3<R>* moves) {
  R squared(0);
  for (std::size_t i = 0; i < Type::first_count; ++i) {
    for (std::size_t j = Type::first_count; j < Type::arity; ++j)
      squared = max(squared, dot(moves[i] - moves[j], moves[i] - moves[j]));
  }
  return sqrt(squared);
}

// Conservative advancement (Mirtich 1996). The distance shrinks no faster than `speed`. Nor can the pair meet before a
// corner crosses the plane that parts it now, which is far later where it slides.
template <class Type, class R>
HWY_INLINE Stride<R> stride_from(const V3<R>* starts, const V3<R>* moves, R time, R floor, R speed) {
  V3<R> x[Type::arity];
  for (std::size_t i = 0; i < Type::arity; ++i) x[i] = starts[i] - starts[0] + (moves[i] - moves[0]) * time;
  const V3<R> apart = gap_of(Type(), x).apart;
  const R distance = sqrt(dot(apart, apart));
  const V3<R> normal = apart * (R(1) / (distance + R(tiny)));
  R parted(1);
  for (std::size_t i = 0; i < Type::first_count; ++i) {
    for (std::size_t j = Type::first_count; j < Type::arity; ++j)
      parted = min(parted, (dot(x[i] - x[j], normal) - floor) / max(dot(moves[j] - moves[i], normal), R(1e-15F)));
  }
  return {distance, normal, min(time + max(max(parted, (distance - floor) / (speed + R(1e-15F))), R(0)), R(1))};
}

// The ends lie on opposite sides of the triangle's plane, by more than rounding, and the line passes its three sides
// the same way round.
template <class R>
HWY_INLINE auto pierces(const V3<R>* x) {
  const V3<R> corners[] = {x[2] - x[0], x[3] - x[0], x[4] - x[0]};
  const V3<R> along = x[1] - x[0];
  const V3<R> normal = cross(x[3] - x[2], x[4] - x[2]);
  const R turns[] = {dot(along, cross(corners[0], corners[1])), dot(along, cross(corners[1], corners[2])),
                     dot(along, cross(corners[2], corners[0]))};
  const R start = dot(corners[0], normal);
  const R end = dot(corners[0] - along, normal);
  return both(min(max(start, end), -min(start, end)) > sqrt(dot(normal, normal)) * R(1e-6F),
              min(max(turns[0], max(turns[1], turns[2])), -min(turns[0], min(turns[1], turns[2]))) < R(tiny));
}

template <class R, std::size_t Arity>
struct Stencil {
  V3<R> x[Arity];
  R w[Arity];
};

template <class R, std::size_t Arity>
HWY_INLINE Stencil<R, Arity> gather_pair(const Float4* array,
                                         const std::array<std::array<std::uint32_t, block_lanes>, Arity>& offsets,
                                         std::uint32_t lane) {
  Stencil<R, Arity> stencil;
  HWY_UNROLL(5)
  for (std::size_t i = 0; i < Arity; ++i) {
    const V4<R> particle = Lanes<R>::gather(array, &offsets[i][lane]);
    stencil.x[i] = particle.xyz;
    stencil.w[i] = particle.w;
  }
  return stencil;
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
