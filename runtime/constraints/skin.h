// The skin constraint: a particle stays within a ball about its animated place, and outside another behind that.
#ifndef SUPPLE_SKIN_H
#define SUPPLE_SKIN_H

#include "block.h"

namespace supple {

struct SkinLimits {
  Float4* positions;
  /// The animated places and normals at the start and the end of the step.
  std::array<const Float4*, 2> points;
  std::array<const Float4*, 2> normals;
  float share;  ///< Of the step, at the end of this substep.
  Vec3 shift;   ///< From the points' origin to the actor's, then.
  const float* distance_factors;
  const float* backstop_factors;  ///< Null if there is no backstop.
  const float* compliance_factors;
  float max_distance;
  float backstop;
  float backstop_radius;
  float compliance;  ///< Over the substep squared.
  float relaxation;
};

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

// |x − p| ≤ d and |x − p + (b + r) n| ≥ r (Müller and Chentanez 2010). Where keeping one would break the other, the
// particle goes to the circle on which the two balls meet, so that both hold at once.
template <>
struct Kernel<SkinLimits> {
  template <class R>
  static HWY_INLINE V3<R> between(const std::array<const Float4*, 2>& ends, std::uint32_t slot, float share) {
    const V3<R> from = Lanes<R>::load(ends[0] + slot).xyz;
    return from + (Lanes<R>::load(ends[1] + slot).xyz - from) * R(share);
  }

  template <class R>
  static HWY_INLINE V3<R> stopped(const SkinLimits& job, std::uint32_t slot, const V3<R>& away, R reach) {
    const V3<R> leaning = between<R>(job.normals, slot, job.share);
    const R radius(job.backstop_radius);
    const R gap = Lanes<R>::load(job.backstop_factors + slot) * R(job.backstop);
    // Nothing that is in front of the plane through its place can be in the ball.
    const R ahead = dot(away, leaning);
    if (!any(ahead < R(0))) return away;
    const V3<R> normal = leaning * (R(1) / sqrt(dot(leaning, leaning) + R(tiny)));
    const R depth = gap + radius;
    const V3<R> out = away + normal * depth;
    const R distance = sqrt(dot(out, out));
    const auto inside = both(ahead < R(0), distance < radius);
    V3<R> clear = away + out * ((radius - distance) / max(distance, R(1e-12F)));
    if (const auto far = both(inside, dot(clear, clear) > reach * reach); any(far)) {
      const R height = (gap * (radius + depth) + reach * reach) / (depth * R(-2));
      const V3<R> aside = away - normal * dot(away, normal);
      const R width = sqrt(max(reach * reach - height * height, R(0)) / (dot(aside, aside) + R(1e-20F)));
      clear = select(far, normal * height + aside * width, clear);
    }
    return select(inside, clear, away);
  }

  template <class R>
  static HWY_INLINE void apply(const SkinLimits& job, std::uint32_t slot) {
    using L = Lanes<R>;
    const V4<R> p = L::load(job.positions + slot);
    const V3<R> away = p.xyz - (between<R>(job.points, slot, job.share) + splat<R>(job.shift));
    const R reach = L::load(job.distance_factors + slot) * R(job.max_distance);
    const R squared = dot(away, away);
    V3<R> allowed = away;
    if (const auto far = squared > reach * reach; any(far))
      allowed = select(far, away * (reach / sqrt(squared + R(tiny))), away);
    if (job.backstop_factors != nullptr) allowed = stopped(job, slot, allowed, reach);
    const V3<R> move = allowed - away;
    const auto moves = both(dot(move, move) > R(0), p.w > R(0));
    if (!any(moves)) return;
    const R share =
        p.w * R(job.relaxation) / (p.w + L::load(job.compliance_factors + slot) * R(job.compliance) + R(tiny));
    L::store({select(moves, p.xyz + move * share, p.xyz), p.w}, job.positions + slot);
  }
};

}  // namespace supple::HWY_NAMESPACE
#endif
