// The skin constraint: a particle stays within a ball about its animated place, and outside another behind that.
#ifndef SUPPLE_SKIN_H
#define SUPPLE_SKIN_H

#include "block.h"

namespace supple {

struct SkinLimits {
  Float4* positions;
  /// Twelve rows of `stride` numbers: x, y and z of the animated places at the start of the step, of how they change in
  /// it, and of the same two for normals.
  const float* tracks;
  std::size_t stride;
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

/// Fills six of those rows, once a step.
struct SkinTracks {
  const Float4* from;
  const Float4* to;
  float* rows;
  std::size_t stride;
};

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

template <>
struct Kernel<SkinTracks> {
  template <class R>
  static HWY_INLINE void apply(const SkinTracks& job, std::uint32_t slot) {
    const V3<R> start = Lanes<R>::load(job.from + slot).xyz;
    const V3<R> change = Lanes<R>::load(job.to + slot).xyz - start;
    const R parts[] = {start.x, start.y, start.z, change.x, change.y, change.z};
    for (std::size_t row = 0; row < std::size(parts); ++row)
      Lanes<R>::store(parts[row], job.rows + row * job.stride + slot);
  }
};

// |x − p| ≤ d and |x − p + (b + r) n| ≥ r (Müller and Chentanez 2010). Where keeping one would break the other, the
// particle goes to the circle on which the two balls meet, so that both hold at once.
template <>
struct Kernel<SkinLimits> {
  template <class R>
  static HWY_INLINE V3<R> track(const auto& job, std::size_t row, auto slot) {
    const auto at = [&](std::size_t axis) {
      const auto start = job.tracks + (row + axis) * job.stride + slot;
      return Lanes<R>::load(start) + Lanes<R>::load(start + 3 * job.stride) * R(job.share);
    };
    return {at(0), at(1), at(2)};
  }

  template <class R>
  static HWY_INLINE V3<R> stopped(const auto& job, auto slot, const V3<R>& away, R reach) {
    const V3<R> leaning = track<R>(job, 6, slot);
    const R radius(job.backstop_radius);
    const R gap = Lanes<R>::load(job.backstop_factors + slot) * R(job.backstop);
    // Nothing that is in front of the plane which touches the ball can be in it.
    const R ahead = dot(away, leaning);
    const auto behind = ahead * abs(ahead) < -(gap * gap * dot(leaning, leaning));
    if (!any(behind)) return away;
    const V3<R> normal = leaning * (R(1) / sqrt(dot(leaning, leaning) + R(tiny)));
    const R depth = gap + radius;
    const V3<R> out = away + normal * depth;
    const R distance = sqrt(dot(out, out));
    const auto inside = both(behind, distance < radius);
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
  static HWY_INLINE void apply(const auto& job, auto slot) {
    using L = Lanes<R>;
    const V4<R> p = L::load(job.positions + slot);
    const V3<R> away = p.xyz - (track<R>(job, 0, slot) + splat<R>(job.shift));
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
