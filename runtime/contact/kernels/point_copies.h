// Takes particles from an actor's own frame to that of its island, and changes back.
#ifndef SUPPLE_POINT_COPIES_H
#define SUPPLE_POINT_COPIES_H

#include "block.h"

namespace supple {

struct PointCopy {
  Float4* particles;
  Float4* points;
  Float4 shift;  ///< From a particle to its point.
  std::uint32_t count;
};

struct CopyKernels {
  void (*load)(const PointCopy&, bool keeps_w);
  /// As a change, so that a particle that nothing touched keeps its bits. Returns whether any moved.
  bool (*store)(const PointCopy&);
};

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

template <class R>
HWY_INLINE std::uint32_t load_points_from(const PointCopy job, bool keeps_w, std::uint32_t first) {
  using L = Lanes<R>;
  const auto shift = L::repeat(job.shift);
  const auto taken = L::repeat({1, 1, 1, 0});
  const auto kept = L::repeat({0, 0, 0, 1});
  for (; first + L::packed_count <= job.count; first += L::packed_count) {
    const auto point = L::load_packed(job.particles + first) + shift;
    L::store_packed(keeps_w ? point * taken + L::load_packed(job.points + first) * kept : point, job.points + first);
  }
  return first;
}

template <class R>
void load_points(const PointCopy& job, bool keeps_w) {
  load_points_from<float>(job, keeps_w, load_points_from<R>(job, keeps_w, 0));
}

template <class R>
HWY_INLINE bool store_points_from(const PointCopy job, std::uint32_t& first) {
  using L = Lanes<R>;
  const auto shift = L::repeat(job.shift);
  auto most = L::repeat({});
  for (; first + L::packed_count <= job.count; first += L::packed_count) {
    const auto particle = L::load_packed(job.particles + first);
    const auto change = L::load_packed(job.points + first) - (particle + shift);
    most = max(most, change * change);
    L::store_packed(particle + change, job.particles + first);
  }
  Float4 parts[L::packed_count];
  L::store_packed(most, parts);
  bool moved = false;
  for (const Float4& part : parts) moved = moved || part.x + part.y + part.z > 0;
  return moved;
}

template <class R>
bool store_points(const PointCopy& job) {
  std::uint32_t first = 0;
  const bool moved = store_points_from<R>(job, first);
  return store_points_from<float>(job, first) || moved;
}

}  // namespace supple::HWY_NAMESPACE
#endif
