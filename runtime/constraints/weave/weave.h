// The weave constraint: a triangle's warp and weft keep their lengths, and stay square to each other.
#ifndef SUPPLE_WEAVE_H
#define SUPPLE_WEAVE_H

#include "block.h"

namespace supple {

/// For corners a, b and c, a unit of the warp is now (b − a) `warp_b` + (c − a) `warp_c`, and likewise the weft.
struct Weave {
  static constexpr std::size_t arity = 3;
  static constexpr std::size_t multiplier_count = 3;  ///< Of shear, the warp and the weft.
  static constexpr bool spans_actors = false;
  enum Field : std::size_t { warp_b, warp_c, weft_b, weft_c, compliance_factor, field_count };

  /// The share of its length that a thread can lose by buckling.
  static constexpr float most_crush = 0.2F;
  /// The threads jam when the cosine of the angle between them reaches this.
  static constexpr float most_shear = 0.7F;

  struct Uniforms {
    // Compliances over the substep squared.
    float warp = 0;
    float weft = 0;
    float shear = 0;
    float lag = 0;           ///< See stiffness_caps.h.
    float buckling = 1e20F;  ///< The most of a multiplier that pushes.
    float limit = 1e6F;      ///< Of a thread's strain.
    bool operator==(const Uniforms&) const = default;
  };
};

/// In the rest shape, at unit length.
inline Vec3 warp_of(const Constraint<Weave>& triangle, std::span<const Vec3> rest) {
  const auto [a, b, c] = triangle.slots;
  return normalized((rest[b] - rest[a]) * triangle.fields[Weave::warp_b] +
                    (rest[c] - rest[a]) * triangle.fields[Weave::warp_c]);
}

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

// With u and v for a unit of the warp and of the weft as they are now, C = u · v, |u| − 1 and |v| − 1 (Baraff and
// Witkin 1998). They are solved in that order, each for what the last has left. All three gradients are taken at the
// start, so together they make no torque.
template <>
struct Kernel<Weave> {
  // −Δλ. Past `low` and `high` the constraint is rigid.
  template <class R, class M>
  static HWY_INLINE R pull(R error, R weight, R compliance, R least, R low, R high, M& multipliers, std::size_t row) {
    const R wanted =
        multipliers.residual(error, compliance, row) * multipliers.relaxation / max(weight + compliance, R(1e-20F));
    R size = max(wanted, multipliers.values[row] - least);
    const R left = error - size * weight;
    const R excess = left - clamp(left, low, high);
    const auto is_past = both(abs(excess) > R(0), weight > R(1e-20F));
    if (any(is_past)) size = select(is_past, size + excess / weight, size);
    multipliers.subtract(size, row);
    return size;
  }

  template <class R, class M>
  static HWY_INLINE void project(const V4<R>* p, const R* fields, const auto& s, M& multipliers, Impulse<R>* out) {
    const R warps[] = {-(fields[Weave::warp_b] + fields[Weave::warp_c]), fields[Weave::warp_b], fields[Weave::warp_c]};
    const R wefts[] = {-(fields[Weave::weft_b] + fields[Weave::weft_c]), fields[Weave::weft_b], fields[Weave::weft_c]};
    const V3<R> to_b = p[1].xyz - p[0].xyz;
    const V3<R> to_c = p[2].xyz - p[0].xyz;
    const V3<R> u = to_b * warps[1] + to_c * warps[2];
    const V3<R> v = to_b * wefts[1] + to_c * wefts[2];
    const auto weight_of = [&](const R* a, const R* b) {
      return p[0].w * a[0] * b[0] + p[1].w * a[1] * b[1] + p[2].w * a[2] * b[2];
    };
    const R weight_u = weight_of(warps, warps);
    const R weight_v = weight_of(wefts, wefts);
    const R coupling = weight_of(warps, wefts);
    const auto softness = [&](const auto& compliance, R weight) {
      return max(fields[Weave::compliance_factor] * R(compliance) - weight * R(s.lag), R(0));
    };

    const R uu = dot(u, u) + R(1e-12F);
    const R vv = dot(v, v) + R(1e-12F);
    const R uv = dot(u, v);
    const R length_u = sqrt(uu);
    const R length_v = sqrt(vv);
    const R lengths = length_u * length_v;
    const R per_lengths = R(1) / lengths;
    const R per_u = length_v * per_lengths;
    const R per_v = length_u * per_lengths;
    const R shear_on_u = weight_u * uv + coupling * uu;
    const R shear_on_v = weight_v * uv + coupling * vv;
    const R weight_s = weight_u * vv + weight_v * uu + R(2) * coupling * uv;
    const R jam = lengths * R(Weave::most_shear);
    const R shear = pull(uv, weight_s, softness(s.shear, weight_s), R(1e20F), -jam, jam, multipliers, 0);
    const auto pull_thread = [&](R length, R weight, const auto& compliance, std::size_t row) {
      return pull(length - R(1), weight, softness(compliance, weight), R(s.buckling), R(-Weave::most_crush), R(s.limit),
                  multipliers, row);
    };
    const R warp = pull_thread(length_u - shear * shear_on_u * per_u, weight_u, s.warp, 1) * per_u;
    const R weft =
        pull_thread(length_v - (shear * shear_on_v + warp * coupling * uv) * per_v, weight_v, s.weft, 2) * per_v;

    const V3<R> stress_u = u * warp + v * shear;
    const V3<R> stress_v = v * weft + u * shear;
    for (std::size_t i = 0; i < Weave::arity; ++i) out[i] = {stress_u * warps[i] + stress_v * wefts[i], R(-1)};
  }
};

}  // namespace supple::HWY_NAMESPACE
#endif
