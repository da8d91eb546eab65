// A rope's bend constraint: three particles keep the angle at the middle one.
#ifndef SUPPLE_ROPE_BEND_H
#define SUPPLE_ROPE_BEND_H

#include "bend.h"

namespace supple {

struct RopeBend {
  static constexpr std::size_t arity = 3;
  static constexpr std::size_t multiplier_count = 1;
  static constexpr bool spans_actors = false;
  enum Field : std::size_t { rest_chord, compliance_factor, field_count };
  using Uniforms = Bend::Uniforms;
};

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

// C = |t₂ − t₁| − rest for the unit directions of the two segments, which is the angle while that is small. Each end
// moves across its own segment only, so bending does not change a length.
template <>
struct Kernel<RopeBend> {
  template <class R, class M>
  static HWY_INLINE void project(const V4<R>* p, const R* fields, const auto& u, M& multipliers, Impulse<R>* out) {
    const V3<R> first = p[1].xyz - p[0].xyz;
    const V3<R> second = p[2].xyz - p[1].xyz;
    const R per_first = R(1) / sqrt(dot(first, first) + R(1e-14F));
    const R per_second = R(1) / sqrt(dot(second, second) + R(1e-14F));
    const V3<R> before = first * per_first;
    const V3<R> after = second * per_second;
    const V3<R> chord = after - before;
    const R size_of_chord = sqrt(dot(chord, chord) + R(1e-20F));
    const V3<R> way = chord * (R(1) / size_of_chord);
    const V3<R> a = (way - before * dot(before, way)) * per_first;
    const V3<R> c = (way - after * dot(after, way)) * per_second;
    const V3<R> b = a + c;

    const R weight = p[0].w * dot(a, a) + p[1].w * dot(b, b) + p[2].w * dot(c, c);
    const R compliance = fields[RopeBend::compliance_factor] * R(u.compliance);
    const R residual =
        multipliers.residual(size_of_chord - fields[RopeBend::rest_chord], compliance) * multipliers.relaxation;
    // Folded double, the gradient fades. The floor keeps the move to a share of a segment.
    const R steepest = (p[0].w + p[1].w) * per_first * per_first + (p[1].w + p[2].w) * per_second * per_second;
    const R size = residual / max(max(weight + compliance, abs(residual) * steepest), R(1e-20F));
    multipliers.subtract(size);
    out[0] = {a, -size};
    out[1] = {b, size};
    out[2] = {c, -size};
  }
};

}  // namespace supple::HWY_NAMESPACE
#endif
