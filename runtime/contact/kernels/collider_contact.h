// The collision and friction constraints between particles and one collider.
#ifndef SUPPLE_COLLIDER_CONTACT_H
#define SUPPLE_COLLIDER_CONTACT_H

#include "block.h"
#include "primitives.h"

namespace supple {

/// x ↦ origin + axes · x
struct Affine {
  Vec3 origin;
  std::array<Vec3, 3> axes;
  bool only_shifts = false;  ///< The axes are X, Y and Z.
};

struct ContactResponse {
  float static_friction;
  float dynamic_friction;
  float restitution;
  float stick;             ///< How far stickiness can hold a particle back in a substep, m.
  float bounce_threshold;  ///< An approach of less than this in a substep does not bounce, m.
  float escape;            ///< How far a particle that starts inside may leave in a substep, m.
  float relaxation;
  float friction_share;  ///< Of the slip that friction could undo, the share that its iterations do.
};

/// Sums over particles. Each goes to the lane of its slot, so the order of adding is the same for any vector width.
struct ContactTally {
  enum Row : std::size_t { push_x, push_y, push_z, point_x, point_y, point_z, weight, row_count };
  std::array<std::array<float, block_lanes>, row_count> rows{};
};

/// Stands in for a complicated shape. Each particle keeps a ball, in the space of the shape, in which staying in front
/// of three planes keeps it clear. One that would leave its ball is given a new one.
struct PlaneCache {
  static constexpr std::size_t plane_count = 3;

  /// Indexed from the first slot of the tile. Centre and radius.
  Float4* balls;
  /// Normal and height.
  std::array<Float4*, plane_count> planes;
  void (*refresh)(const void* context, const PlaneCache& cache, std::uint32_t index, Vec3 from, Vec3 to, float radius);
  const void* context;
};

struct Body;

/// A particle stays in a dynamic body by up to this share of its radius. So all that a body pinches bear it, and none
/// slides out unloaded.
inline constexpr float body_slop = 0.05F;

/// What a dynamic body has done to a particle, about the actor's origin.
struct Push {
  std::uint32_t slot;
  Vec3 move;      ///< All that its velocity sees. For a held particle, what it would have been.
  float overlap;  ///< At the start of the substep.
  Vec3 normal;    ///< Away from the body.
  Vec3 point;     ///< Where the body feels it, as things stood at the start of the substep.
  Vec3 left_at;   ///< Where the particle was afterwards.
  /// How far the contact moved for each metre that this particle did, where it is one corner of an edge or a triangle.
  float leverage = 1;
  Body* body = nullptr;
  float friction = 0;
  float static_friction = 0;
  bool stuck = false;     ///< Friction has left it no slip.
  bool indirect = false;  ///< It came through an edge or a triangle, and has had no friction.
};

inline constexpr float escaping = 0;
inline constexpr float buried = 1;  ///< Escaping, with its centre under the surface.
inline constexpr float bouncing = 2;

struct ContactSweep {
  Float4* positions;
  const Float4* previous;
  /// Moves that velocity must not see, which are escapes, less those that only velocity must see, which are bounces.
  /// `w` says which, by the numbers above.
  Float4* kicks;
  /// In parallel mode corrections are added up here, with their number in `w`. Null in sequential mode.
  Float4* sums;
  const float* radii;
  std::uint32_t first_slot;
  ContactTally* tally;  ///< May be null.
  bool* kicked;
  /// Gains a dynamic body's pushes. Null for any other collider.
  std::vector<Push>* pushes;
  /// Where bodies are near, any other collider leaves its normal here at what it pushes, with one plus its friction.
  Float4* supports;
  Float4* support_moves;  ///< And how far it carries that particle in the substep. `w` is left alone.

  Affine to_shape;    ///< At the start of the substep.
  Affine from_shape;  ///< Directions only, at its end.
  bool moves;
  Affine carry;  ///< How far the collider carries a point in the substep.
  ContactResponse response;
  /// A particle that ends the substep outside this ball has not touched the shape.
  Vec3 centre;
  float reach;
  /// Within this of the shape, a particle closes only a share of its gap in a substep. It then bears most of a heavy
  /// body's load in place of its triangles, which would rock on a round one.
  float cushion = 0;
  float slop = 0;  ///< The share of its radius by which a particle is left inside.
};

template <class Field>
struct Touch {
  ContactSweep sweep;
  Field field;
};

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

template <class R>
HWY_INLINE V3<R> turn(const auto& map, const V3<R>& v) {
  if (map.only_shifts) return v;
  return splat<R>(map.axes[0]) * v.x + splat<R>(map.axes[1]) * v.y + splat<R>(map.axes[2]) * v.z;
}

/// A substep of some particles, as the collider sees it.
template <class R>
struct Passage {
  V4<R> now;
  V3<R> start;   ///< In the space of the shape.
  V3<R> wanted;  ///< The move, less what the collider would carry it by.
  V3<R> allowed;
  V3<R> kick;
  R kind;
  R radius;
  R overlap = R(0);
};

template <class R>
HWY_INLINE Passage<R> passage_at(const auto& sweep, auto slot) {
  using L = Lanes<R>;
  const V4<R> now = L::load(sweep.positions + slot);
  const V3<R> before = L::load(sweep.previous + slot).xyz;
  V3<R> move = now.xyz - before;
  if (sweep.moves) move = move - (splat<R>(sweep.carry.origin) + turn(sweep.carry, before));
  return {now,
          splat<R>(sweep.to_shape.origin) + turn(sweep.to_shape, before),
          move,
          move,
          splat<R>({}),
          R(0),
          L::load(sweep.radii + slot)};
}

// C = gap + n · move ≥ 0. The plane comes from where the particle started, so no speed gets it through. Friction
// undoes slip up to μ times the push (Müller et al. 2020).
template <class R>
HWY_INLINE void respond(Passage<R>& p, const V3<R>& normal, R first_gap, const auto& response) {
  const R approach = -dot(p.allowed, normal);
  const R gap = first_gap - approach;
  const R push = max(min(first_gap, R(0)) - gap, R(0)) * R(response.relaxation);
  const R escape = max(min(first_gap + R(response.escape), R(0)) - (gap + push), R(0));
  const R stick = select(first_gap < p.radius * R(0.1F), R(response.stick), R(0));
  const R pull = clamp(gap, R(0), stick);
  const R load = push + stick - pull;

  const V3<R> slip = p.allowed + normal * approach;
  const R slip_squared = dot(slip, slip);
  const R grip = load * R(response.static_friction);
  const auto slides = both(slip_squared > grip * grip, load > R(0));
  R held = select(grip > R(0), R(1), R(0));
  if (any(slides))
    held = select(slides, min(load * R(response.dynamic_friction) / sqrt(slip_squared + R(tiny)), R(1)), held);
  const auto bounces = both(both(approach > R(response.bounce_threshold), first_gap > R(-response.escape)),
                            push * R(response.restitution) > R(0));
  const R bounce = select(bounces, approach * R(1 + response.restitution) - push, R(0));
  p.allowed = p.allowed + normal * (push + escape - pull) - slip * (held * R(response.friction_share));
  p.kick = p.kick + normal * (escape - bounce);
  p.kind = max(p.kind, select(bounces, R(bouncing), select(first_gap < -p.radius, R(buried), R(escaping))));
}

template <class R>
HWY_INLINE void add_to_row(ContactTally& tally, std::size_t row, std::uint32_t lane, R value) {
  Lanes<R>::store(Lanes<R>::load(&tally.rows[row][lane]) + value, &tally.rows[row][lane]);
}

// A kick smaller than this comes from the rounding of a resting contact, m.
inline constexpr float rounding = 1e-6F;

template <class R>
HWY_INLINE void note_pushes(const ContactSweep& sweep, std::uint32_t slot, std::uint32_t lanes, const Passage<R>& p,
                            const V3<R>& normal) {
  Float4 moves[block_lanes];
  Float4 normals[block_lanes];
  Float4 places[block_lanes];
  const V3<R> change = p.allowed - p.wanted;
  Lanes<R>::store({change - p.kick, p.overlap}, moves);
  const V3<R> slip = p.allowed - normal * dot(p.allowed, normal);
  Lanes<R>::store({normal, dot(slip, slip) - dot(p.wanted, p.wanted) * R(1e-8F)}, normals);
  Lanes<R>::store({p.now.xyz + change, R(0)}, places);
  for (std::uint32_t lane = 0; lane < Lanes<R>::count; ++lane) {
    if ((lanes >> lane & 1) == 0) continue;
    sweep.pushes->push_back({slot + lane, moves[lane].xyz(), moves[lane].w, normals[lane].xyz(),
                             sweep.previous[slot + lane].xyz(), places[lane].xyz()});
    sweep.pushes->back().stuck = normals[lane].w <= 0;
  }
}

// Lanes that changed nothing are written back bit for bit, so skipping them gives the same result.
template <class R>
HWY_INLINE void commit(const ContactSweep& sweep, std::uint32_t slot, const Passage<R>& p, const V3<R>& normal) {
  using L = Lanes<R>;
  const V3<R> change = p.allowed - p.wanted;
  const R size = abs(change.x) + abs(change.y) + abs(change.z);
  // One that only overlaps may yet be pinched.
  if (sweep.pushes != nullptr && any(size + p.overlap > R(0)))
    note_pushes(sweep, slot, bits(size + p.overlap > R(0)), p, normal);
  const auto touches = both(size > R(0), p.now.w > R(0));
  if (!any(touches)) return;
  if (sweep.supports != nullptr) {
    const V4<R> old = L::load(sweep.supports + slot);
    L::store({select(touches, normal, old.xyz), select(touches, R(1 + sweep.response.dynamic_friction), old.w)},
             sweep.supports + slot);
    const V3<R> carried = p.now.xyz - L::load(sweep.previous + slot).xyz - p.wanted;
    const V4<R> known = L::load(sweep.support_moves + slot);
    L::store({select(touches, carried, known.xyz), known.w}, sweep.support_moves + slot);
  }
  if (sweep.sums != nullptr) {
    const V4<R> sum = L::load(sweep.sums + slot);
    L::store({select(touches, sum.xyz + change, sum.xyz), select(touches, sum.w + R(1), sum.w)}, sweep.sums + slot);
  } else {
    L::store({select(touches, p.now.xyz + change, p.now.xyz), p.now.w}, sweep.positions + slot);
  }
  if (const auto kicks = both(touches, dot(p.kick, p.kick) > R(rounding * rounding)); any(kicks)) {
    const V4<R> kick = L::load(sweep.kicks + slot);
    L::store({select(kicks, kick.xyz + p.kick, kick.xyz), select(kicks, max(kick.w, p.kind), kick.w)},
             sweep.kicks + slot);
    *sweep.kicked = true;
  }
  if (sweep.tally == nullptr) return;
  const R mass = select(touches, R(1) / max(p.now.w, R(1e-20F)), R(0));
  const V3<R> push = (change - p.kick) * mass;
  const R weight = size * mass;
  const R rows[] = {push.x, push.y, push.z, p.now.xyz.x * weight, p.now.xyz.y * weight, p.now.xyz.z * weight, weight};
  for (std::size_t row = 0; row < ContactTally::row_count; ++row)
    add_to_row(*sweep.tally, row, (slot - sweep.first_slot) % block_lanes, rows[row]);
}

template <class R>
HWY_INLINE auto may_touch(const Passage<R>& p, R first_gap) {
  const R clear = max(first_gap - p.radius * R(0.1F), R(0));
  return dot(p.allowed, p.allowed) + R(1e-30F) > clear * clear;
}

/// The gap that it is to respond to.
template <class R>
HWY_INLINE R eased(const ContactSweep& sweep, Passage<R>& p, R gap) {
  if (sweep.slop == 0) return gap;
  p.overlap = max(p.overlap, -gap);
  return gap + clamp(-gap, R(0), max(p.radius, R(0)) * R(sweep.slop)) - clamp(gap, R(0), R(sweep.cushion)) * R(0.9F);
}

template <class Field>
struct Kernel<Touch<Field>> {
  template <class R>
  static HWY_INLINE void apply(const Touch<Field>& job, std::uint32_t slot) {
    // A fast spin sweeps a shape's planes through distant particles, so each lane must heed its own answer.
    auto in_reach = R(0) < R(1);
    if constexpr (!std::is_same_v<Field, HalfSpace>) {
      const V3<R> away = Lanes<R>::load(job.sweep.positions + slot).xyz - splat<R>(job.sweep.centre);
      in_reach = dot(away, away) < R(job.sweep.reach * job.sweep.reach);
      if (!any(in_reach)) return;
    }
    Passage<R> p = passage_at<R>(job.sweep, slot);
    const Nearest<R> nearest = nearest_on(job.field, p.start);
    const R first_gap = eased(job.sweep, p, nearest.distance - p.radius);
    const auto near = both(in_reach, may_touch(p, first_gap));
    if (!any(near)) return;
    const V3<R> normal = turn(job.sweep.from_shape, nearest.normal);
    respond(p, normal, first_gap, job.sweep.response);
    p.allowed = select(near, p.allowed, p.wanted);
    p.overlap = select(near, p.overlap, R(0));
    commit(job.sweep, slot, p, normal);
  }
};

template <>
struct Kernel<Touch<PlaneCache>> {
  template <class R>
  static HWY_INLINE void refresh(const PlaneCache& cache, std::uint32_t index, std::uint32_t stale, const Passage<R>& p,
                                 const V3<R>& end) {
    Float4 from[block_lanes];
    Float4 to[block_lanes];
    Lanes<R>::store({p.start, p.radius}, from);
    Lanes<R>::store({end, R(0)}, to);
    for (std::uint32_t lane = 0; lane < Lanes<R>::count; ++lane) {
      if ((stale >> lane & 1) != 0)
        cache.refresh(cache.context, cache, index + lane, from[lane].xyz(), to[lane].xyz(), from[lane].w);
    }
  }

  template <class R>
  static HWY_INLINE void apply(const Touch<PlaneCache>& job, std::uint32_t slot) {
    using L = Lanes<R>;
    const PlaneCache& cache = job.field;
    const std::uint32_t index = slot - job.sweep.first_slot;
    Passage<R> p = passage_at<R>(job.sweep, slot);
    const R travel = sqrt(dot(p.wanted, p.wanted));
    const V4<R> ball = L::load(cache.balls + index);
    R room = ball.w - sqrt(dot(p.start - ball.xyz, p.start - ball.xyz));
    // Held particles matter only to a body, which they stop.
    if (const auto stale = both(travel > room, p.now.w > R(job.sweep.pushes != nullptr ? -1.0F : 0.0F)); any(stale)) {
      refresh(cache, index, bits(stale), p, p.start + turn(job.sweep.to_shape, p.wanted));
      room = select(stale, L::load(cache.balls + index).w, room);
    }

    Nearest<R> walls[PlaneCache::plane_count];
    for (std::size_t i = 0; i < PlaneCache::plane_count; ++i) {
      const V4<R> plane = L::load(cache.planes[i] + index);
      walls[i] = {turn(job.sweep.from_shape, plane.xyz),
                  eased(job.sweep, p, dot(plane.xyz, p.start) - plane.w - p.radius)};
      const auto near = may_touch(p, walls[i].distance);
      if (!any(near)) continue;
      Passage<R> stopped = p;
      respond(stopped, walls[i].normal, walls[i].distance, job.sweep.response);
      p.allowed = select(near, stopped.allowed, p.allowed);
      p.kick = select(near, stopped.kick, p.kick);
      p.kind = select(near, stopped.kind, p.kind);
    }
    // In a tight corner one plane pushes a particle through another. It stops short instead, and never leaves its ball.
    R share = min((room + R(job.sweep.response.escape)) / (sqrt(dot(p.allowed, p.allowed)) + R(1e-20F)), R(1));
    for (const Nearest<R>& wall : walls) {
      const R spare = max(wall.distance + p.radius * R(0.5F), p.radius * R(0.01F));
      share = min(share, spare / max(-dot(p.allowed, wall.normal), R(1e-20F)));
    }
    p.allowed = p.allowed * share;
    commit(job.sweep, slot, p, walls[0].normal);
  }
};

}  // namespace supple::HWY_NAMESPACE
#endif
