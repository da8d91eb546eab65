// The bend constraint: two triangles keep the signed angle between them.
#ifndef SUPPLE_BEND_H
#define SUPPLE_BEND_H

#include "block.h"

namespace supple {

/// Slots: the two ends of the shared edge, then the far corner of each triangle.
struct Bend {
  static constexpr std::size_t arity = 4;
  static constexpr std::size_t multiplier_count = 1;
  static constexpr bool spans_actors = false;
  static constexpr bool staged = true;
  enum Field : std::size_t { rest_angle, compliance_factor, field_count };

  struct Uniforms {
    float compliance;  ///< Over the substep squared.
    float lag = 0;     ///< See stiffness_caps.h.
    bool operator==(const Uniforms&) const = default;
  };
};

/// Slows the turning of hinges, once in a step.
struct HingeDamping {
  const Float4* positions;
  Float4* velocities;
  float compliance;  ///< One over the plate's viscosity and the step.
};

/// The angle that the kernel measures, in radians: zero when flat.
float hinge_angle(const std::array<Vec3, 4>& points);

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

template <class R>
struct Hinge {
  struct Wing {
    V3<R> normal;
    R squared;  ///< Of the normal.
    R along;    ///< The far corner's place along the edge, times the edge's length.
  };

  R edge_length;
  Wing a;
  Wing b;
  /// In proportion to the sine of its angle over the edge's length, and to the cosine.
  R rise;
  R run;
};

template <class R>
HWY_INLINE Hinge<R> shape_of_hinge(const V3<R>& near, const V3<R>& far, const V3<R>& a, const V3<R>& b) {
  const V3<R> edge = far - near;
  const V3<R> wing_a = a - near;
  const V3<R> wing_b = b - near;
  const V3<R> normal_a = cross(edge, wing_a);
  const V3<R> normal_b = cross(wing_b, edge);
  return {sqrt(dot(edge, edge)),
          {normal_a, dot(normal_a, normal_a), dot(wing_a, edge)},
          {normal_b, dot(normal_b, normal_b), dot(wing_b, edge)},
          dot(normal_a, wing_b),
          dot(normal_a, normal_b)};
}

template <class R>
HWY_INLINE R angle_of(const Hinge<R>& hinge) {
  return angle_of(hinge.edge_length * hinge.rise, hinge.run);
}

template <class R>
HWY_INLINE R measure_hinge(const V4<R>* p) {
  return angle_of(shape_of_hinge(p[0].xyz, p[1].xyz, p[2].xyz, p[3].xyz));
}

// C = θ − θ₀. For a far corner ∇θ = |e| n / |n|², and the ends of the edge take the opposite by the lever rule
// (Bridson et al. 2003).
template <>
struct Kernel<Bend> {
  /// For each wing: |e| / |n|², and the share that the far end of the edge takes.
  template <class R>
  struct Levers {
    R scale_a;
    R scale_b;
    R share_a;
    R share_b;
  };

  template <class R>
  struct Slopes {
    V3<R> near_end;
    V3<R> far_end;
    V3<R> a;
    V3<R> b;
  };

  template <class R>
  static HWY_INLINE R error_of(R angle, R rest_angle) {
    const R error = angle - rest_angle;
    return error - select(error > R(pi), R(2 * pi), select(error < R(-pi), R(-2 * pi), R(0)));
  }

  // A triangle squashed to a line has no angle. The floor lets its gradient fade instead of growing without bound.
  template <class R>
  static HWY_INLINE Levers<R> levers_of(const Hinge<R>& h) {
    const R edge_squared = h.edge_length * h.edge_length + R(1e-18F);
    const R thinnest = edge_squared * edge_squared * R(1e-6F) + R(tiny);
    const R per_edge = R(1) / edge_squared;
    return {h.edge_length / max(h.a.squared, thinnest), h.edge_length / max(h.b.squared, thinnest),
            h.a.along * per_edge, h.b.along * per_edge};
  }

  template <class R>
  static HWY_INLINE Slopes<R> slopes_of(const Hinge<R>& h, const Levers<R>& levers) {
    const V3<R> a = h.a.normal * levers.scale_a;
    const V3<R> b = h.b.normal * levers.scale_b;
    const V3<R> far_end = a * levers.share_a + b * levers.share_b;
    return {a + b - far_end, far_end, a, b};
  }

  template <class R>
  static HWY_INLINE R weight_of(const Slopes<R>& s, R near_end, R far_end, R a, R b) {
    return near_end * dot(s.near_end, s.near_end) + far_end * dot(s.far_end, s.far_end) + a * dot(s.a, s.a) +
           b * dot(s.b, s.b);
  }

  // The gradient holds for small turns only, so one projection turns a hinge by at most a quarter of a radian.
  template <class R>
  static HWY_INLINE R size_of(R residual, R weight, R compliance, R lag) {
    const R least = weight * max(R(4) * abs(residual), R(1));
    return residual / max(max(weight + compliance - weight * lag, least), R(1e-20F));
  }

  // The impulse is along ∇θ, so it keeps momentum and spin, and only ever takes energy away.
  template <class R>
  static HWY_INLINE void damp(const V4<R>* p, V3<R>* v, R compliance) {
    const Hinge<R> h = shape_of_hinge(p[0].xyz, p[1].xyz, p[2].xyz, p[3].xyz);
    const Slopes<R> s = slopes_of(h, levers_of(h));
    const R rate = dot(s.near_end, v[0] - v[2]) + dot(s.far_end, v[1] - v[2]) - dot(s.b, v[3] - v[2]);
    const R size = rate / max(max(weight_of(s, p[0].w, p[1].w, p[2].w, p[3].w), compliance), R(1e-20F));
    v[0] = v[0] - s.near_end * (size * p[0].w);
    v[1] = v[1] - s.far_end * (size * p[1].w);
    v[2] = v[2] + s.a * (size * p[2].w);
    v[3] = v[3] + s.b * (size * p[3].w);
  }

  template <class R, class M>
  static HWY_INLINE void project(const V4<R>* p, const R* fields, const auto& u, M& multipliers, Impulse<R>* out) {
    const Hinge<R> h = shape_of_hinge(p[0].xyz, p[1].xyz, p[2].xyz, p[3].xyz);
    const R error = error_of(angle_of(h), fields[Bend::rest_angle]);
    const Slopes<R> s = slopes_of(h, levers_of(h));
    const R compliance = fields[Bend::compliance_factor] * R(u.compliance);
    const R size = size_of(multipliers.residual(error, compliance) * multipliers.relaxation,
                           weight_of(s, p[0].w, p[1].w, p[2].w, p[3].w), compliance, R(u.lag));
    multipliers.subtract(size);
    out[0] = {s.near_end, size};
    out[1] = {s.far_end, size};
    out[2] = {s.a, -size};
    out[3] = {s.b, -size};
  }
};

template <class R>
void damp_hinges(std::span<const Block<Bend>> blocks, const HingeDamping& shared_job) {
  using L = Lanes<R>;
  const HingeDamping job = shared_job;
  for (const Block<Bend>& block : blocks) {
    for (std::uint32_t lane = 0; lane < block_lanes && !block.is_spare(lane); lane += L::count) {
      V4<R> particles[Bend::arity];
      V3<R> velocities[Bend::arity];
      for (std::size_t i = 0; i < Bend::arity; ++i) {
        particles[i] = L::gather(job.positions, &block.offsets[i][lane]);
        velocities[i] = L::gather(job.velocities, &block.offsets[i][lane]).xyz;
      }
      Kernel<Bend>::damp(particles, velocities,
                         L::load(&block.fields[Bend::compliance_factor][lane]) * R(job.compliance));
      for (std::size_t i = 0; i < Bend::arity; ++i)
        L::scatter({velocities[i], R(0)}, job.velocities, &block.offsets[i][lane]);
    }
  }
}

}  // namespace supple::HWY_NAMESPACE
#endif
