// Finds which elements of two clusters may meet during a step.
#ifndef SUPPLE_SWEPT_BOXES_H
#define SUPPLE_SWEPT_BOXES_H

#include <algorithm>
#include <bit>

#include "block.h"
#include "clusters.h"

namespace supple {

/// The boxes of eight elements at the start and at the end of their paths. In between, each lies in the blend of the
/// two.
struct alignas(32) SweptBoxes {
  /// Minimum x, y and z, then the same of the negated position, so that both kinds of bound are minima.
  std::array<std::array<float, block_lanes>, 6> from;
  std::array<std::array<float, block_lanes>, 6> to;
  /// `Elements::corners`, for telling neighbours.
  std::array<std::array<float, block_lanes>, 3> corners;
};

/// The same for one thing.
struct SweptBox {
  std::array<float, 6> from;
  std::array<float, 6> to;

  /// Two boxes that are apart on one side at both ends are so throughout.
  bool meets(const SweptBox& other, float margin) const {
    float apart = -3e38F;
    for (std::size_t side = 0; side < 6; ++side) {
      const std::size_t facing = (side + 3) % 6;
      apart = std::max(apart, std::min(from[side] + other.from[facing], to[side] + other.to[facing]));
    }
    return apart < margin;
  }
};

struct BoxKernels {
  void (*fit)(const Elements&, const Float4* from, const Float4* to, SweptBoxes& out);
  /// A bit for each element that may come within `margin` of the box.
  std::uint32_t (*meet_box)(const SweptBoxes&, const SweptBox&, float margin);
  /// A byte for each of the `chosen` of `a`, with a bit for each of `b` that may come within `margin` and shares no
  /// corner with it.
  std::uint64_t (*meet_all)(const SweptBoxes& a, std::uint32_t chosen, const SweptBoxes& b, float margin);
};

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

template <class R>
HWY_INLINE void fit_rows(const Float4* points, const std::uint32_t (&offsets)[3][block_lanes], std::uint32_t lane,
                         std::array<std::array<float, block_lanes>, 6>& rows) {
  using L = Lanes<R>;
  const V3<R> a = L::gather(points, &offsets[0][lane]).xyz;
  const V3<R> b = L::gather(points, &offsets[1][lane]).xyz;
  const V3<R> c = L::gather(points, &offsets[2][lane]).xyz;
  const R bounds[] = {min(a.x, min(b.x, c.x)),  min(a.y, min(b.y, c.y)),  min(a.z, min(b.z, c.z)),
                      -max(a.x, max(b.x, c.x)), -max(a.y, max(b.y, c.y)), -max(a.z, max(b.z, c.z))};
  for (std::size_t side = 0; side < 6; ++side) L::store(bounds[side], &rows[side][lane]);
}

template <class R>
void fit_boxes(const Elements& elements, const Float4* from, const Float4* to, SweptBoxes& out) {
  std::uint32_t offsets[3][block_lanes];
  for (std::size_t corner = 0; corner < 3; ++corner) {
    for (std::uint32_t lane = 0; lane < block_lanes; ++lane) {
      offsets[corner][lane] = offset_of(elements.corners[corner][lane]);
      out.corners[corner][lane] = static_cast<float>(static_cast<std::int32_t>(elements.corners[corner][lane]));
    }
  }
  for (std::uint32_t lane = 0; lane < block_lanes; lane += Lanes<R>::count) {
    fit_rows<R>(from, offsets, lane, out.from);
    fit_rows<R>(to, offsets, lane, out.to);
  }
}

/// `from` and `to` are the six bounds of the other box, `stride` floats apart.
template <class R>
HWY_INLINE R apart_from(const SweptBoxes& boxes, std::uint32_t lane, const float* from, const float* to,
                        std::size_t stride) {
  R apart(-3e38F);
  HWY_UNROLL(6)
  for (std::size_t side = 0; side < 6; ++side) {
    const std::size_t facing = (side + 3) % 6 * stride;
    apart = max(apart, min(Lanes<R>::load(&boxes.from[side][lane]) + R(from[facing]),
                           Lanes<R>::load(&boxes.to[side][lane]) + R(to[facing])));
  }
  return apart;
}

template <class R>
std::uint32_t meet_box(const SweptBoxes& boxes, const SweptBox& box, float margin) {
  std::uint32_t met = 0;
  for (std::uint32_t lane = 0; lane < block_lanes; lane += Lanes<R>::count) {
    met |= bits(apart_from<R>(boxes, lane, box.from.data(), box.to.data(), 1) < R(margin)) << lane;
  }
  return met;
}

template <class R>
std::uint64_t meet_all(const SweptBoxes& a, std::uint32_t chosen, const SweptBoxes& b, float margin) {
  const auto* const from = reinterpret_cast<const float*>(&a.from);
  const auto* const to = reinterpret_cast<const float*>(&a.to);
  std::uint64_t met = 0;
  for (; chosen != 0; chosen &= chosen - 1) {
    const auto one = static_cast<std::uint32_t>(std::countr_zero(chosen));
    for (std::uint32_t lane = 0; lane < block_lanes; lane += Lanes<R>::count) {
      R differ(1);
      HWY_UNROLL(9)
      for (std::size_t i = 0; i < 9; ++i)
        differ = min(differ, abs(Lanes<R>::load(&b.corners[i % 3][lane]) - R(a.corners[i / 3][one])));
      const R apart = apart_from<R>(b, lane, from + one, to + one, block_lanes);
      met |= std::uint64_t{bits(both(apart<R(margin), differ> R(0)))} << (one * block_lanes + lane);
    }
  }
  return met;
}

}  // namespace supple::HWY_NAMESPACE
#endif
