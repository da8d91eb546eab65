// The aerodynamic constraint: each particle is a small flat plate, or a short cylinder, in moving air.
#ifndef SUPPLE_AERODYNAMIC_H
#define SUPPLE_AERODYNAMIC_H

#include "block.h"

namespace supple {

/// Turns summed normals into unit normals, with the plate's area over its mass in `w`. Runs once a step.
struct PreparePlates {
  const Float4* positions;
  const float* areas;
  const Float4* normals;
  Float4* plates;
};

struct Aerodynamic {
  struct Uniforms {
    float drag;            ///< ½ ρ C_d × the time to cover.
    float lift;            ///< ½ ρ C_l × the same.
    bool slender = false;  ///< A plate's normal is then the axis of a cylinder.
    bool operator==(const Uniforms&) const = default;
  };

  Float4* velocities;
  const Float4* plates;
  const Float4* air;  ///< The velocity of the air at each particle.
  Uniforms uniforms;
};

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

template <>
struct Kernel<PreparePlates> {
  template <class R>
  static HWY_INLINE void apply(const auto& job, auto slot) {
    using L = Lanes<R>;
    const V3<R> sum = L::load(job.normals + slot).xyz;
    const R area_over_mass = L::load(job.areas + slot) * L::load(job.positions + slot).w;
    L::store({sum * (R(1) / sqrt(dot(sum, sum) + R(tiny))), area_over_mass}, job.plates + slot);
  }
};

// With u the velocity through the air and θ its angle to the normal, drag is ½ ρ C_d A u² cos θ against u, and lift
// is ½ ρ C_l A u² cos θ sin θ across it. Both are taken implicitly, so no wind and no mass can make |u| grow.
template <>
struct Kernel<Aerodynamic> {
  template <class R>
  static HWY_INLINE V3<R> slowed(const V3<R>& velocity, const V4<R>& plate, const V3<R>& air, const auto& u) {
    const V3<R> flow = velocity - air;
    if (u.slender) {
      // Only the flow across a cylinder drags it (Hoerner 1965).
      const V3<R> across = flow - plate.xyz * dot(flow, plate.xyz);
      const R rate = R(u.drag) * plate.w * sqrt(dot(across, across));
      return velocity - across * (rate / (R(1) + rate));
    }
    const R speed_squared = dot(flow, flow) + R(tiny);
    const R head_on = dot(flow, plate.xyz);
    const R cosine_squared = head_on * head_on / speed_squared;

    const R lift_rate = R(u.lift) * plate.w * sqrt(speed_squared);
    const R turn = lift_rate / (R(1) + lift_rate);
    const V3<R> turned = flow - (plate.xyz * head_on - flow * cosine_squared) * turn;
    // Turning along a straight line lengthens the flow, by at most this share.
    const R gain = R(0.5F) * turn * turn * cosine_squared * (R(1) - cosine_squared);
    const R kept = R(1) / (R(1) + gain + R(u.drag) * plate.w * abs(head_on));
    return velocity + (turned * kept - flow);
  }

  template <class R>
  static HWY_INLINE void apply(const Aerodynamic& job, std::uint32_t slot) {
    using L = Lanes<R>;
    const V3<R> velocity = L::load(job.velocities + slot).xyz;
    L::store({slowed(velocity, L::load(job.plates + slot), L::load(job.air + slot).xyz, job.uniforms), R(0)},
             job.velocities + slot);
  }
};

}  // namespace supple::HWY_NAMESPACE
#endif
