// Wind and force zones, sampled at each particle once a step.
#ifndef SUPPLE_FORCES_H
#define SUPPLE_FORCES_H

#include "block.h"

namespace supple {

/// Three travelling waves, each of which blows along its own direction.
struct Gusts {
  struct Wave {
    Vec3 per_metre;  ///< Cycles.
    float phase;     ///< Cycles, at the origin of the actor.
    Vec3 velocity;
  };

  const Float4* positions;
  Float4* air;
  std::array<Wave, 3> waves;
};

/// Adds one zone to `field`. Its direction is `along + outward × r̂ + round × (axis × r)̂`.
struct ZoneField {
  const Float4* positions;
  Float4* field;
  Vec3 centre;
  Vec3 axis;
  float along;
  float outward;
  float round;
  float radius;
  float per_fade;  ///< One over the width of the rim in which it fades.
};

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

template <>
struct Kernel<Gusts> {
  template <class R>
  static HWY_INLINE void apply(const auto& job, auto slot) {
    using L = Lanes<R>;
    const V3<R> position = L::load(job.positions + slot).xyz;
    V4<R> air = L::load(job.air + slot);
    for (const auto& wave : job.waves) {
      const R cycles = dot(position, splat<R>(wave.per_metre)) + R(wave.phase);
      // A triangle wave from −1 to 1, smoothed into something close to a cosine.
      const R ramp = abs((cycles - floor(cycles)) * R(4) - R(2)) - R(1);
      air.xyz = air.xyz + splat<R>(wave.velocity) * (ramp * (R(1.5F) - R(0.5F) * ramp * ramp));
    }
    L::store(air, job.air + slot);
  }
};

template <>
struct Kernel<ZoneField> {
  template <class R>
  static HWY_INLINE void apply(const auto& job, auto slot) {
    using L = Lanes<R>;
    const V3<R> away = L::load(job.positions + slot).xyz - splat<R>(job.centre);
    const R distance = sqrt(dot(away, away) + R(tiny));
    const V3<R> swirl = cross(splat<R>(job.axis), away);
    const V3<R> push = splat<R>(job.axis) * R(job.along) + away * (R(job.outward) / distance) +
                       swirl * (R(job.round) / sqrt(dot(swirl, swirl) + R(tiny)));
    const R share = clamp((R(job.radius) - distance) * R(job.per_fade), R(0), R(1));
    const V4<R> field = L::load(job.field + slot);
    L::store({field.xyz + push * share, field.w}, job.field + slot);
  }
};

}  // namespace supple::HWY_NAMESPACE
#endif
