// The collision and friction constraints between particles and a plane.
#ifndef SUPPLE_PLANE_CONTACT_H
#define SUPPLE_PLANE_CONTACT_H

#include "block.h"

namespace supple {

struct ContactResponse {
  float static_friction;
  float dynamic_friction;
  float restitution;
  float bounce_threshold;  ///< An approach of less than this in a substep does not bounce, m.
  float escape;            ///< How far a particle that starts inside may leave in a substep, m.
  int collision_iterations;
  int friction_iterations;
  float collision_relaxation;
  float friction_relaxation;
};

struct PlaneContact {
  Float4* positions;
  Float4* previous;
  const float* radii;
  Vec3 normal;
  float height;  ///< Of the plane along its normal, from the origin of the actor.
  ContactResponse response;
};

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

/// The share of an error that is gone after some iterations, each of which removes `relaxation` of what is left.
HWY_INLINE float share_solved(int iterations, float relaxation) {
  float left = 1;
  for (int i = 0; i < iterations; ++i) left *= 1 - relaxation;
  return 1 - left;
}

// C = n · x − height − radius ≥ 0. Friction undoes the slip of this substep, up to μ times the push (Müller et al.
// 2020). Velocity comes from x − previous, so moving `previous` adds a bounce or takes an escape out of it.
template <>
struct Kernel<PlaneContact> {
  template <class R>
  static HWY_INLINE void apply(const PlaneContact& job, std::uint32_t slot) {
    using L = Lanes<R>;
    const ContactResponse& response = job.response;
    const V3<R> normal = splat<R>(job.normal);
    const V4<R> now = L::load(job.positions + slot);
    const R level = L::load(job.radii + slot) + R(job.height);
    const R gap = dot(now.xyz, normal) - level;
    if (!any(both(gap<R(0), now.w> R(0)))) return;

    const V4<R> before = L::load(job.previous + slot);
    const R first_gap = dot(before.xyz, normal) - level;
    const R sunk = min(first_gap, R(0));
    const R solved = R(share_solved(response.collision_iterations, response.collision_relaxation));
    const R push = max(sunk - gap, R(0)) * solved;
    const R escape = clamp(-(gap + push), R(0), R(response.escape));

    const R approach = first_gap - gap;
    const V3<R> slip = now.xyz - before.xyz + normal * approach;
    const R slip_length = sqrt(dot(slip, slip)) + R(1e-20F);
    const R held = select(slip_length < push * R(response.static_friction), R(1),
                          min(push * R(response.dynamic_friction) / slip_length, R(1))) *
                   R(share_solved(response.friction_iterations, response.friction_relaxation));
    const auto bounces = both(approach > R(response.bounce_threshold), R(response.restitution) > R(0));
    const R bounce = select(bounces, approach * R(1 + response.restitution) - push, R(0));

    const auto touches = both(gap<R(0), now.w> R(0));
    L::store({select(touches, now.xyz + normal * (push + escape) - slip * held, now.xyz), now.w}, job.positions + slot);
    L::store({select(touches, before.xyz + normal * (escape - bounce), before.xyz), before.w}, job.previous + slot);
  }
};

}  // namespace supple::HWY_NAMESPACE
#endif
