// The bounds of clusters and of their elements, while every point moves in a straight line.
#ifndef SUPPLE_SWEPT_BOXES_H
#define SUPPLE_SWEPT_BOXES_H

#include <algorithm>

#include "block.h"
#include "clusters.h"

namespace supple {

/// A box at the start and at the end of a motion. In between, what it bounds lies in the blend of the two.
struct SweptBox {
  /// Minimum x, y and z, then the same of the negated position, so that both kinds of bound are minima.
  std::array<float, 6> from;
  std::array<float, 6> to;

  /// Two boxes that are apart on one side at both ends are so throughout.
  bool meets(const SweptBox& other, float margin) const {
    float apart = -3e38F;
    for (std::size_t side = 0; side < 3; ++side) {
      apart = std::max(apart, std::min(from[side] + other.from[side + 3], to[side] + other.to[side + 3]));
      apart = std::max(apart, std::min(from[side + 3] + other.from[side], to[side + 3] + other.to[side]));
    }
    return apart < margin;
  }
  /// How its middle moves.
  Vec3 drift() const {
    const auto along = [&](std::size_t axis) {
      return ((to[axis] - from[axis]) - (to[axis + 3] - from[axis + 3])) / 2;
    };
    return {along(0), along(1), along(2)};
  }
};

/// Eight of them.
struct alignas(32) SweptBoxes {
  Rows<6> from;
  Rows<6> to;
};

/// Of eight elements over the whole motion, as seen from their cluster, which drifts.
struct alignas(32) ElementBoxes {
  Rows<6> sides;
  Rows<3> corners;          ///< `Elements::corners`, for telling neighbours.
  std::uint32_t new_lanes;  ///< Those that have a corner whose `w` in `from` is positive.
};

/// It holds the normals of some triangles at both ends of their motion. The default holds every direction.
struct NormalCone {
  Vec3 axis;
  float cosine = -1;
  float sine = 0;
};

struct ClusterBounds {
  SweptBox box;
  // Of its points' `w`.
  float least_from;
  float most_from;
  float most_to;
};

struct BoxKernels {
  ClusterBounds (*bound)(std::span<const std::uint32_t> points, const Float4* from, const Float4* to);
  /// Of the elements that have a corner whose `w` in `from` is positive.
  SweptBox (*bound_new)(std::span<const Elements>, const Float4* from, const Float4* to);
  void (*fit)(std::span<const Elements>, const Float4* from, const Float4* to, Vec3 drift, ElementBoxes* out);
  NormalCone (*fit_cone)(std::span<const Elements> triangles, const Float4* from, const Float4* to);
  /// A bit for each of the eight that may come within `margin` of the box.
  std::uint32_t (*meet)(const SweptBoxes&, const SweptBox&, float margin);
};

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

inline ClusterBounds bound_points(std::span<const std::uint32_t> points, const Float4* from, const Float4* to) {
  Float4 lows[] = {from[points[0]], to[points[0]]};
  Float4 highs[] = {lows[0], lows[1]};
  for (const std::uint32_t point : points) {
    lows[0] = min(lows[0], from[point]);
    highs[0] = max(highs[0], from[point]);
    lows[1] = min(lows[1], to[point]);
    highs[1] = max(highs[1], to[point]);
  }
  return {{{lows[0].x, lows[0].y, lows[0].z, -highs[0].x, -highs[0].y, -highs[0].z},
           {lows[1].x, lows[1].y, lows[1].z, -highs[1].x, -highs[1].y, -highs[1].z}},
          lows[0].w,
          highs[0].w,
          highs[1].w};
}

HWY_INLINE std::array<std::array<std::uint32_t, block_lanes>, 3> offsets_of(const Elements& elements) {
  auto offsets = elements.corners;
  for (auto& row : offsets) {
    for (std::uint32_t& point : row) point = offset_of(point);
  }
  return offsets;
}

template <class R>
HWY_INLINE V3<R> lowest(const V3<R>* corners) {
  return min(corners[0], min(corners[1], corners[2]));
}
template <class R>
HWY_INLINE V3<R> highest(const V3<R>* corners) {
  return max(corners[0], max(corners[1], corners[2]));
}

template <class R>
void fit_boxes(std::span<const Elements> blocks, const Float4* from, const Float4* to, Vec3 drift, ElementBoxes* out) {
  for (const Elements& elements : blocks) {
    const auto offsets = offsets_of(elements);
    for (std::size_t corner = 0; corner < 3; ++corner) {
      for (std::uint32_t lane = 0; lane < block_lanes; ++lane)
        out->corners[corner][lane] = static_cast<float>(static_cast<std::int32_t>(elements.corners[corner][lane]));
    }
    std::uint32_t new_lanes = 0;
    for (std::uint32_t lane = 0; lane < block_lanes; lane += Lanes<R>::count) {
      const auto start = gather_pair<R>(from, offsets, lane);
      const auto end = gather_pair<R>(to, offsets, lane);
      store_rows(min(lowest(start.x), lowest(end.x) - splat<R>(drift)), out->sides, lane);
      store_rows(splat<R>({}) - max(highest(start.x), highest(end.x) - splat<R>(drift)), out->sides, lane, 3);
      new_lanes |= bits(max(start.w[0], max(start.w[1], start.w[2])) > R(0)) << lane;
    }
    (out++)->new_lanes = new_lanes;
  }
}

template <class R, class Mask>
HWY_INLINE void widen_box(const V3<R>* x, Mask counts, Rows<6>& rows, std::uint32_t lane) {
  const V3<R> low = load_rows<R>(rows, lane);
  const V3<R> high = load_rows<R>(rows, lane, 3);
  store_rows(select(counts, min(low, lowest(x)), low), rows, lane);
  store_rows(select(counts, min(high, splat<R>({}) - highest(x)), high), rows, lane, 3);
}

template <class R>
SweptBox bound_new(std::span<const Elements> blocks, const Float4* from, const Float4* to) {
  SweptBoxes all;
  for (Rows<6>* rows : {&all.from, &all.to}) {
    for (Row& row : *rows) row.fill(1e37F);
  }
  for (const Elements& elements : blocks) {
    const auto offsets = offsets_of(elements);
    for (std::uint32_t lane = 0; lane < block_lanes; lane += Lanes<R>::count) {
      const auto start = gather_pair<R>(from, offsets, lane);
      const auto is_new = max(start.w[0], max(start.w[1], start.w[2])) > R(0);
      if (!any(is_new)) continue;
      widen_box(start.x, is_new, all.from, lane);
      widen_box(gather_pair<R>(to, offsets, lane).x, is_new, all.to, lane);
    }
  }
  SweptBox box;
  for (std::size_t side = 0; side < 6; ++side) {
    box.from[side] = std::ranges::min(all.from[side]);
    box.to[side] = std::ranges::min(all.to[side]);
  }
  return box;
}

// Each lane has its own sums, so the order of adding is the same for any vector width.
template <class R>
NormalCone fit_cone(std::span<const Elements> triangles, const Float4* from, const Float4* to) {
  constexpr std::size_t most_blocks = 12;
  if (triangles.empty() || triangles.size() > most_blocks) return {};
  alignas(32) Rows<3> normals[2 * most_blocks];
  alignas(32) Rows<3> sums = {};
  std::size_t count = 0;
  for (const Elements& elements : triangles) {
    const auto offsets = offsets_of(elements);
    for (const Float4* points : {from, to}) {
      for (std::uint32_t lane = 0; lane < block_lanes; lane += Lanes<R>::count) {
        const auto t = gather_pair<R>(points, offsets, lane);
        const V3<R> across = cross(t.x[1] - t.x[0], t.x[2] - t.x[0]);
        const V3<R> normal = across * (R(1) / sqrt(dot(across, across) + R(tiny)));
        store_rows(normal, normals[count], lane);
        store_rows(load_rows<R>(sums, lane) + normal, sums, lane);
      }
      ++count;
    }
  }
  Vec3 axis;
  for (std::uint32_t lane = 0; lane < block_lanes; ++lane) axis += lane_of(sums, lane);
  axis = axis / (length(axis) + 1e-9F);
  alignas(32) Row cosines;
  for (std::uint32_t lane = 0; lane < block_lanes; lane += Lanes<R>::count) {
    R least(1);
    for (std::size_t i = 0; i < count; ++i) least = min(least, dot(load_rows<R>(normals[i], lane), splat<R>(axis)));
    store_row(least, cosines, lane);
  }
  float cosine = 1;
  for (const float one : cosines) cosine = min(cosine, one);
  return cosine > 0 ? NormalCone{axis, cosine, sqrt(1 - cosine * cosine)} : NormalCone{};
}

template <class R>
std::uint32_t meet_box(const SweptBoxes& boxes, const SweptBox& box, float margin) {
  std::uint32_t met = 0;
  for (std::uint32_t lane = 0; lane < block_lanes; lane += Lanes<R>::count) {
    R apart(-3e38F);
    HWY_UNROLL(6)
    for (std::size_t side = 0; side < 6; ++side) {
      const std::size_t facing = (side + 3) % 6;
      apart = max(apart, min(load_row<R>(boxes.from[side], lane) + R(box.from[facing]),
                             load_row<R>(boxes.to[side], lane) + R(box.to[facing])));
    }
    met |= bits(apart < R(margin)) << lane;
  }
  return met;
}

}  // namespace supple::HWY_NAMESPACE
#endif
