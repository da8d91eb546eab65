// Contact and friction between grains.
#ifndef SUPPLE_GRAINS_H
#define SUPPLE_GRAINS_H

#include "neighbours.h"

namespace supple {

/// The pairs that one grain solves. Each pair belongs to one of its two. Spare lanes name the grain itself.
struct alignas(32) Grips {
  static constexpr std::uint32_t most = 2 * block_lanes;

  std::array<std::uint32_t, most> offsets;
  /// Where the other was, from this one, when they last stuck. Without that memory a pile creeps until it is flat.
  std::array<std::array<float, most>, 3> anchors;
  std::array<float, most> distances;  ///< At which the two touch.
  std::uint32_t count;
  float friction;
};

struct GrainContacts {
  Float4* positions;
  Grips* grips;
  float relaxation;
};

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

// C = |r| − d ≥ 0. The slip since the two last stuck is undone, up to μ times the push, and the anchor is dragged by
// the rest (Cundall and Strack 1979). A grain's mass is split among the contacts that it solves at once.
template <class R>
HWY_INLINE void project_grain(const GrainContacts& job, std::uint32_t slot) {
  using L = Lanes<R>;
  Grips& grips = job.grips[slot];
  const Float4 own = job.positions[slot];
  const V3<R> centre = splat<R>(own.xyz());
  V4<R> others[Grips::most / L::count];
  Sum<R> touching;
  for_each_entry<R>(grips.count, [&](std::uint32_t part, std::uint32_t entry) {
    const V3<R> apart = (others[entry / L::count] = L::gather(job.positions, &grips.offsets[entry])).xyz - centre;
    const R distance = L::load(&grips.distances[entry]);
    touching.add(part, select(dot(apart, apart) < distance * distance, R(1), R(0)));
  });

  const R split = R(own.w * max(touching.value(), 1.0F));
  VectorSum<R> given;
  for_each_entry<R>(grips.count, [&](std::uint32_t part, std::uint32_t entry) {
    const V4<R>& other = others[entry / L::count];
    float* const anchor[] = {&grips.anchors[0][entry], &grips.anchors[1][entry], &grips.anchors[2][entry]};
    const V3<R> apart = other.xyz - centre;
    const R distance = sqrt(dot(apart, apart) + R(tiny));
    const V3<R> normal = apart * (R(1) / distance);
    const R depth = max(L::load(&grips.distances[entry]) - distance, R(0));
    const V3<R> moved = apart - V3<R>{L::load(anchor[0]), L::load(anchor[1]), L::load(anchor[2])};
    const V3<R> slip = moved - normal * dot(moved, normal);
    const V3<R> held = slip * min(depth * R(grips.friction) / sqrt(dot(slip, slip) + R(tiny)), R(1));
    L::store(apart.x - held.x, anchor[0]);
    L::store(apart.y - held.y, anchor[1]);
    L::store(apart.z - held.z, anchor[2]);
    const V3<R> impulse = (normal * depth - held) * (R(job.relaxation) / (split + other.w));
    L::scatter({other.xyz + impulse * other.w, other.w}, job.positions, &grips.offsets[entry]);
    given.add(part, impulse);
  });
  job.positions[slot] = own - with_w(given.value() * own.w, 0);
}

template <class R>
HWY_FLATTEN void project_grains(const GrainContacts& shared_job, SlotRange brick) {
  const GrainContacts job = shared_job;
  for (std::uint32_t slot = brick.first; slot < brick.end; ++slot) {
    if (job.grips[slot].count != 0) project_grain<R>(job, slot);
  }
}

}  // namespace supple::HWY_NAMESPACE
#endif
