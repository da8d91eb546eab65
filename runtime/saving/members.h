// Every member of everything that is cooked or saved. A struct that gains one does not compile until it is listed here.
//
// A record has three lists:
//   stored   What a later step or call can tell from another value. It is copied, and written under its name, so a
//            name must never change or come to mean something else. A file that lacks it leaves the default.
//            Whatever it must satisfy goes into a file called check_*.cpp.
//   derived  Follows from what is stored. It is copied, and made again when bytes are read.
//   scratch  Written before it is read in every step, or set by linking.cpp. It is neither copied nor written, and
//            after a restore holds whatever it held in some other world.
#pragma once

#include "records.h"
#include "stored_prefab.h"
#include "surface_contact.h"
#include "world.h"

namespace supple {

/// What a pool's particles have, without the room that its arrays have to spare.
struct StoredDrops {
  std::vector<Float4> positions;
  std::vector<Float4> velocities;
  std::vector<Float4> colors;
  std::vector<Float4> starts;
  std::vector<Float4> accelerations;
  std::vector<Tag> tags;
  std::vector<std::uint8_t> neighbour_counts;
  std::vector<std::uint32_t> neighbours;  ///< Slots, list after list.
};

/// The friend of every class that has state.
struct Saved {
  // Small values.

  template <class T>
  SUPPLE_PACKED(Vector3<T>, x, y, z);
  template <class Kind>
  SUPPLE_PACKED(Handle<Kind>, index, generation);
  SUPPLE_PACKED(Vec2, x, y);
  SUPPLE_PACKED(Quat, x, y, z, w);
  SUPPLE_PACKED(Float4, x, y, z, w);
  SUPPLE_PACKED(Pose, position, rotation);
  SUPPLE_PACKED(Transform, axes, origin);
  SUPPLE_PACKED(Box, min, max);
  SUPPLE_PACKED(WorldBox, min, max);
  SUPPLE_PACKED(Range, min, max);
  SUPPLE_PACKED(SlotRange, first, end);
  SUPPLE_PACKED(Screw, linear, angular);
  SUPPLE_PACKED(BodyImpulse, linear, angular);
  SUPPLE_PACKED(Filter, layers, mask);
  SUPPLE_PACKED(Thing, actor, collider, member);
  SUPPLE_PACKED(Influences, indices, weights);

  // Containers.

  template <class Item>
  SUPPLE_VALUE(Buckets<Item>, starts_, items_);
  template <class... Types>
  SUPPLE_VALUE(SlotMap<Types...>, slots_, free_, first_generation_);
  template <class Item>
  SUPPLE_PACKED(MapSlot<Item>, item, generation);
  SUPPLE_RECORD(KeyTable, (keys_), (places_), ());

  // Settings.

  SUPPLE_VALUE(ContactMaterial, friction, static_friction, restitution, stickiness, rolling_friction);
  SUPPLE_VALUE(Material, density, radius, damping, contact, self_collision, collision, tear_force);
  SUPPLE_VALUE(Elasticity, youngs_modulus, poisson_ratio);
  SUPPLE_VALUE(Plasticity, yield, creep, recovery);
  SUPPLE_VALUE(DistanceSettings, stiffness, compliance, compression);
  SUPPLE_VALUE(BendSettings, stiffness, compliance, plasticity);
  SUPPLE_VALUE(TetherSettings, group, stretch, compliance);
  SUPPLE_VALUE(VolumeSettings, pressure, compliance);
  SUPPLE_VALUE(AerodynamicSettings, drag, lift);
  SUPPLE_VALUE(StretchShearSettings, stretch, shear);
  SUPPLE_VALUE(BendTwistSettings, bend, twist, plasticity);
  SUPPLE_VALUE(ChainSettings, most_iterations);
  SUPPLE_VALUE(Denting, yield, creep, recovery, limit);
  SUPPLE_VALUE(ShapeMatchingSettings, stiffness, compliance, poisson_ratio, damping, plasticity);
  SUPPLE_VALUE(SkinSettings, max_distance, backstop, compliance, backstop_radius, group, linear_inertia,
               angular_inertia, teleport_distance, teleport_angle);
  SUPPLE_VALUE(DensitySettings, compliance);
  SUPPLE_VALUE(Constraints, distance, bend, tether, volume, aerodynamic, stretch_shear, bend_twist, chain,
               shape_matching, skin, density);
  SUPPLE_VALUE(FluidProperties, spacing, viscosity, surface_tension, vorticity, granular, color, opacity, diffusion,
               foam, foam_lifetime, capacity);
  SUPPLE_VALUE(ActorProperties, material, constraints, elasticity, fluid);
  SUPPLE_VALUE(TubeSettings, sides, section, smoothing, caps, uv_length);
  SUPPLE_VALUE(ConstraintSettings, enabled, iterations, mode, relaxation);
  SUPPLE_VALUE(Wind, velocity, gust, gust_period, gust_size);
  SUPPLE_VALUE(SolverSettings, rate, substeps, max_catch_up, gravity, wind, air_density, sleep, sleep_speed, sleep_time,
               depenetration_speed, constraints);
  SUPPLE_VALUE(Detail, substeps, interval, simulated, fade);
  SUPPLE_VALUE(ForceZone, type, effect, position, direction, radius, strength, falloff);
  SUPPLE_VALUE(BodyProperties, mass, density, centre_of_mass, inertia, damping, spin_damping, gravity_scale,
               inertia_axes, lock_position, lock_rotation, drag);
  SUPPLE_VALUE(Motor, speed, target, max_force, compliance);
  SUPPLE_VALUE(JointSettings, length, range, swing, twist, motor, compliance, angular_compliance, damping,
               angular_damping, breaking_force, breaking_torque, collide);
  SUPPLE_VALUE(Emitter, shape, position, rotation, direction, radius, size, speed, rate, burst, interval, start,
               duration, lifetime, color, volume);

  // Cooked data.

  template <class Type>
  SUPPLE_PACKED(Block<Type>, offsets, fields);
  template <class Type>
  SUPPLE_VALUE(Batch<Type>, blocks, patch_starts, degrees, opens_colour);
  SUPPLE_VALUE(TetherSet::Layer, anchor_offsets, lengths);
  SUPPLE_VALUE(TetherSet, anchors, layers);
  SUPPLE_PACKED(Elements, corners, count);
  SUPPLE_PACKED(Cluster, starts, first_member, end_member);
  SUPPLE_VALUE(Clusters, list, elements, members);
  SUPPLE_PACKED(SurfaceLayout::Vertex, particle, smooth_group, uv, handedness);
  SUPPLE_VALUE(SurfaceLayout, vertices, indices, tangent_mixes, vertex_at_corner, corner_at_index, smooth_group_count,
               colors);
  SUPPLE_PACKED(Drive::Driver, particle, to_frame);
  SUPPLE_PACKED(Drive::Spoke, particle, mix);
  SUPPLE_VALUE(Drive, drivers, spokes, influences, blends);
  SUPPLE_PACKED(Surface::Vertex, position, normal, tangent, handedness, uv);
  SUPPLE_VALUE(SkinLayout, joints, vertices, influences, blends, particles, rotation, distance_factors,
               backstop_factors, compliance_factors);
  SUPPLE_PACKED(Link, frame, twist, kink, radius, color, from, length, u, density, stretch_compliance, bend_compliance,
                tear_force, direction, steered, yielded, wanted_curvature, wanted_edge);
  SUPPLE_VALUE(CookedData::NamedGroup, name, particles);
  SUPPLE_VALUE(CookedData::Piece, first_tile, end_tile, rest_volume, rest_area, torn);
  SUPPLE_VALUE(CookedData, type, source, properties, scale, bounds, repairs, particle_at_vertex, vertex_at_particle,
               slot_of_particle, particle_in_slot, groups, rest, start_pose, areas, masses, radius_factors,
               tear_factors, triangles, tile_starts, distance, bend, faces, tethers, pieces, clusters, spacings,
               longest_edge, surface, drive, skin, shapes, links, kinks, rod, inverse_gyrations, unrolled, spacing,
               has_colors, tube, instance_scale, mirrored);

  // Shapes and colliders.

  SUPPLE_RECORD(TriangleMesh, (points, triangles), (tree), ());
  SUPPLE_VALUE(DistanceField, corner_, cell_, counts_, values_);
  SUPPLE_VALUE(Solid::Grid, columns, rows, spacing);
  SUPPLE_RECORD(Solid, (mesh, field, grid), (sharp_sides, fans, polyhedron), ());
  SUPPLE_PACKED(RoundedBox, half, radius);
  SUPPLE_PACKED(Cylinder, radius, half_length);
  SUPPLE_VALUE(Part, kind, pose, bounds, box, cylinder, solid);
  SUPPLE_VALUE(ShapeData, parts, bounds);
  SUPPLE_VALUE(PlacedShape, shape, pose);
  SUPPLE_VALUE(ColliderDefinition, pose, material, shape, filter, trigger);
  SUPPLE_RECORD(LevelData, (colliders), (grid, bounds, trigger_count), ());
  SUPPLE_RECORD(FoundCollider, (thing, kinematic), (), (definition, start, family, body));
  SUPPLE_VALUE(ColliderWorld::Change, id, place, filter, solid, travel);
  SUPPLE_RECORD(ColliderWorld::Extra,
                (bounds, kinematic, active, start, target, late, velocity, spin, aggregate, body, is_aggregate,
                 self_collision, members, bodies, level),
                (leaf, stale), ());
  SUPPLE_VALUE(ColliderWorld::Entry, definition, extra);
  SUPPLE_RECORD(ColliderWorld, (entries_, active_, changes_), (grid_, tree_, leaves_, count_, trigger_count_),
                (stale_aggregates_));

  // Bodies.

  SUPPLE_PACKED(Manifold::Impulses, friction, roll, twist, normal);
  SUPPLE_RECORD(Manifold, (other, part, other_part, footprint, count, normal, impulses, burden, relieved_for, spacer),
                (), (partner, lane, spacer_seen));
  SUPPLE_PACKED(Footprint::Point, place, height);
  SUPPLE_VALUE(Footprint, points, found_at, margin);
  SUPPLE_RECORD(Mirror,
                (drift, received, acceleration_, last_seen_, owed_, lead_, ahead_, mending_, elapsed_, last_pose_,
                 still_),
                (), (tally_));
  SUPPLE_RECORD(Body,
                (ball_radius, frame, reach, thickness, report_contacts, asleep, velocity, inverse_mass, inverse_moments,
                 mass_frame, properties, place, overrun, neighbours, manifolds, footprints, joints, attachments,
                 calm_time, recoveries, force, forced_at, mirror, seen, next, load),
                (id, listed, listed_at, family), (slot, stamp, island, collider, touches));
  SUPPLE_VALUE(JointState, broken, force, torque, position);
  SUPPLE_RECORD(Joint,
                (type, settings, ends, bodies, frames, fixed_pose, first_length, limits, swing_limit, state, position,
                 swing, impulses, swing_directions),
                (index), ());
  SUPPLE_VALUE(BodyWorld::Forced, body, in_frame, over_time);
  SUPPLE_RECORD(BodyWorld, (joints, anchored_, forced_, frame_time_), (count_, awake_, sorted_), (colliders_, found_));

  // Fluids. The arrays by slot are scratch here, since `StoredDrops` and copying.cpp take only the part that is in use.

  SUPPLE_PACKED(Tag, fluid, number, serial, life);
  SUPPLE_VALUE(StoredDrops, positions, velocities, colors, starts, accelerations, tags, neighbour_counts, neighbours);
  SUPPLE_PACKED(FoamPoint, offset, velocity, life, kind);
  SUPPLE_PACKED(Fluid::Speck, point, start);
  SUPPLE_VALUE(Fluid::Census, alive, born);
  SUPPLE_RECORD(Fluid,
                (properties, material, density, filter, pose, velocity, paused, pool, census, spouts, specks, decay),
                (index, slots), (start_census));
  SUPPLE_RECORD(DropState, (count), (), (positions, velocities, colors, tags));
  SUPPLE_HEIR(Drops, DropState, (spacing, origin, fluids),
              (starts, accelerations, previous, walls, multipliers, least_multipliers));
  SUPPLE_RECORD(PointGrid, (bricks_, starts_, order_), (per_cell_), (sorted_, cursors_, own_keys_));
  SUPPLE_PACKED(Grips::List, first, count, friction);
  SUPPLE_VALUE(Grips, lists, offsets, anchors, distances);
  SUPPLE_RECORD(Neighbourhood, (grid_, grips_), (colours_),
                (spares, keys_, spare_tags_, offsets_, counts_, memories_, memory_starts_));
  SUPPLE_RECORD(FoundPart, (collider, index), (), (bounds));
  SUPPLE_HEIR(RunWalls::Wall, FoundPart, (cache), (active, sweep));
  SUPPLE_VALUE(RunWalls::List, walls, caches, particles);
  SUPPLE_RECORD(RunWalls, (now_, before_), (), (searched_, aimed_, loads_, load_count_, pushes_));
  SUPPLE_RECORD(Pool,
                (drops, bounds, place, is_dry, asleep, calm_time, neighbourhood_, walls_, sorted_, walls_inherit_,
                 shear_, speed_, steps_taken_),
                (blew_up),
                (stamp, kernels_, drains_, room_, start_, runs_, traits_, compliances_, diffusions_, has_liquid_,
                 force_interval_, force_passes_, body_sums_, body_moves_, numbers_));
  SUPPLE_VALUE(Spout::Progress, age, next_release, bursts, owed, due, next_site);
  SUPPLE_RECORD(Spout, (fluid, emitter_, progress_), (sites_, site_bounds_, rotation_), (start_));
  SUPPLE_RECORD(FluidWorld, (emitters, drains, pools_, paused_), (), (kernels_, drain_list_));

  // What contact keeps from step to step.

  SUPPLE_HEIR(NearPart, FoundPart, (cache), (tally, stuck_in));
  SUPPLE_RECORD(TileContacts, (swept, near, kicked), (), (searched, spare, pushes));
  SUPPLE_RECORD(ContactBody,
                (thing, revision, part, filter, material, has_surface, meets_itself, points, clusters, collider, region,
                 last_pose, frames),
                (), (actor));
  SUPPLE_RECORD(ContactSpace,
                (origin, bodies, clusters, cloth_points, positions, previous, turns, rest, radii, self_radii, slacks,
                 flags),
                (), (wanted_));
  SUPPLE_PACKED(SweptBox, from, to);
  SUPPLE_RECORD(ClusterSearch::State, (box, reach, halo, self_halo, body, changed), (), (fitted));
  SUPPLE_RECORD(ClusterSearch,
                (from_, to_, disturbed_, strayings_, slacks_, epochs_, epoch_, any_disturbed_, last_time_, states_), (),
                (boxes_, new_lanes_, near_lanes_, body_boxes_, rivals_, chosen_, chosen_boxes_, centres_, tree_,
                 meetings_));
  template <class Type>
  SUPPLE_PACKED(ListedPair<Type>, slots, fields, epoch);
  template <class Type>
  SUPPLE_RECORD(PairList<Type>, (pairs, tidy_size, tidy_epoch, age, packed, blocks), (),
                (first_new_block, states, lanes));
  SUPPLE_VALUE(PairLists, lists);
  SUPPLE_RECORD(PairFinder, (with_cloth, with_colliders), (), (packer_));
  SUPPLE_RECORD(SurfaceContact, (space_, search_, pairs_, may_be_tangled_, last_used_), (),
                (zones_, frozen_, among_bodies_));

  // Actors.

  SUPPLE_VALUE(RunningWinch, slot, wanted_speed, length, acceleration, max_force, speed, room_in, room_out, last_fed);
  SUPPLE_PACKED(Grip::Key, slot, feature, other, member, part);
  SUPPLE_PACKED(Grip, key, load, slip);
  SUPPLE_VALUE(StrandMotion, orientations, spins, tensions, grips, winches, last_velocities, last_spins, stretch_lags);
  SUPPLE_PACKED(Strand::Head, slot, frame);
  SUPPLE_HEIR(Strand, StrandMotion, (heads, start, reshaping, late, root_holds, mean_tensions),
              (start_links, first_node, predicted, frozen, multipliers));
  SUPPLE_VALUE(Softbody, orientations, start_orientations, aligned, dented, healing);
  SUPPLE_VALUE(SkinPose, root, points, normals);
  SUPPLE_VALUE(Drift, velocity, turn, seconds);
  SUPPLE_VALUE(MovingFrame, from, pose, target, late, exposure, drift, last_drift, boarded, restarts, jumped, early,
               left_at);
  SUPPLE_RECORD(Skin,
                (from, to, wanted, root_before, posed, awaits_pose, rested_root, late, pending, moving, left_behind,
                 travel, strained, drift, last_drift, rebased, held, held_for, level, paused_by_game, waited,
                 waited_substeps, due, leftovers, fade_left, fading_in),
                (), (limbs, tracks, rows));
  SUPPLE_VALUE(Distance::Uniforms, compliance, shortest);
  SUPPLE_VALUE(RodElement::Uniforms, stretch, shear, bend, twist, stretch_share, bend_share, turned);
  // Tensions are measured between steps, with these three.
  SUPPLE_RECORD(ActorUniforms, (decay, distance, rod), (), (aerodynamic, tether, bend, shape));
  SUPPLE_VALUE(ActorState, paused, asleep, recoveries, culled, resting);
  SUPPLE_VALUE(Actor::Exemption, collider, slots, radii);
  SUPPLE_VALUE(Actor::Piece, target, multiplier, start_target);
  SUPPLE_RECORD(Actor,
                (cooked, properties, filter, report_contacts, revision, kin, state, calm_time, attachments, sewings,
                 uniforms, strand, softbody, skin, frame, detail, wind_scale, rejoining, fluid, wetness, tears, origin,
                 bounds, travel, speed_given, reach, place, berth, alone, positions, velocities, starts, radii,
                 largest_radius, guard_radii, contacts, kicks, exemptions, exemptions_stale, leaving, surface_contact,
                 own_tethers, tethers_stale, pieces, bearer_velocity),
                (id, holds, has_let_go),
                (stamp, island, listed_at, masked_radii, sits_out, types, tension_scratch, previous, start_velocities,
                 motions, accelerations, air, plates, normals, frozen, distance_multipliers, bend_multipliers, supports,
                 support_moves, claims, touches, anchors, tether_multipliers, piece_sums, inflations, own_data_));
  SUPPLE_VALUE(AttachmentState, broken, force);
  SUPPLE_RECORD(Attachment,
                (actor, slots, exact, compliance, slides, jammed, flow, collider, body, exempt, state, pose, target,
                 late, left_at, still_at_, gripping_, breaking_force_, centre_, offsets_, turns_, next_, group),
                (handle_index, blocks_, multipliers_), (pull_));
  SUPPLE_PACKED(Sewing::Member, side, slot, degree);
  SUPPLE_RECORD(Sewing, (actors, groups, closed, compliance, closing_speed_, widest_gap_, blocks_, members_),
                (index, multipliers_), ());

  // Prefabs.

  SUPPLE_VALUE(ActorDefinition, pose, velocity, filter, report_contacts, wind_scale);
  SUPPLE_VALUE(Fill, min, max, color);
  SUPPLE_VALUE(JointCapsule, joint, a, b, radius);
  SUPPLE_VALUE(JointDefinition, type, a, b, anchor, axis, anchor_b, settings);
  SUPPLE_VALUE(Scene::Body, name, collider, velocity, spin, color, dynamic);
  SUPPLE_VALUE(StoredPrefab::Pin, group, compliance, breaking_force, body, slides);
  SUPPLE_VALUE(StoredPrefab::Actor, name, cooked, definition, pins, character, detail, fills, emitters);
  SUPPLE_VALUE(StoredPrefab::Stitch, name, actors, groups, compliance, closing_speed);
  SUPPLE_VALUE(StoredPrefab::Joint, name, bodies, definition);
  SUPPLE_VALUE(StoredPrefab::Character, name, collider, capsules);
  SUPPLE_VALUE(StoredPrefab, actors, stitches, bodies, joints, zones, zone_names, characters, drains);

  // The world.

  SUPPLE_VALUE(TearEvent, actor, position, force);
  SUPPLE_VALUE(ContactEvent, phase, trigger, a, b, impulse, point);
  SUPPLE_RECORD(EventLog, (standing_, events_, tears_, cuts_), (),
                (actors_, finder_, colliders_, suspects_, found_, torn_, actor_shape_));
  SUPPLE_RECORD(IslandFinder, (order_, sorted_), (grid_, has_gaps_),
                (actors_, bodies_, fluids_, islands_, island_count_, open_island_, found_, found_bodies_, found_pools_,
                 keyed_bodies_, stamp_));
  SUPPLE_VALUE(FrameTime, simulated, dropped, seconds);
  SUPPLE_VALUE(World::Leap, thing, stride, seconds);
  SUPPLE_RECORD(World,
                (actors, skinned, attachments, sewings, zones, colliders, bodies, fluids, finder, log, recovered,
                 unspent_time, drawn_share, last_frame, leaps, settings_, time_, last_step_),
                (),
                (kernels, team, overlaps, faults, profile, backend, offload, paces_, lone_, benched_, zones_stale_,
                 zone_index_, stride_, tended_stale_, tended_, large_, small_, groups_, scratch_));

  /// How many values each enumeration has. They are stored as numbers, so new ones go at the end.
  template <class Enum>
  static constexpr std::size_t value_count(Enum value) {
    return names_of(value).size();
  }
  static constexpr std::size_t value_count(PartKind /*type*/) { return 7; }
  static constexpr std::size_t value_count(FoamKind /*type*/) { return 3; }
  static constexpr std::size_t value_count(EventPhase /*type*/) { return 3; }
  static constexpr std::size_t value_count(Skin::Level /*type*/) { return 3; }

  /// What plain pointers may point at.
  using Targets = std::tuple<Actor, Attachment, Sewing, Body, Joint, Spout, Fluid, Pool>;
  /// What is immutable, and is written once however many share it.
  using Shared = std::tuple<CookedData, Solid, ShapeData, LevelData>;

  /// One to copy or read into. A pool is made for use in `home`.
  template <class T>
  static T blank(FluidWorld* home) {
    if constexpr (std::is_same_v<T, Pool>) {
      return Pool(home->kernels_, home->drain_list_, 0, {});
    } else if constexpr (std::is_same_v<T, Actor>) {
      return Actor(blank<Cooked>(home));
    } else if constexpr (std::is_same_v<T, Cooked> || std::is_same_v<T, Level>) {
      return T(std::make_shared<std::remove_cvref_t<decltype(std::declval<T>().data())>>());
    } else {
      return T();
    }
  }

  /// Some records store one more member, which is made for the purpose. `unpack` takes it once the rest have been read,
  /// checks the record, and makes what is derived.
  static StoredDrops pack(const Pool& pool);
  static bool pack(const Solid& solid) { return !solid.polyhedron.points.empty(); }
  static Status unpack(StoredDrops stored, Pool& pool);
  static Status unpack(bool is_hull, Solid& solid);

  struct Containers;
  struct Copying;
  struct Linking;
  struct ShapeCheck;
  struct ContactCheck;
  struct ActorCheck;
  struct BodyCheck;
  struct FluidCheck;
};

template <class T>
concept Record = requires {
  Saved::members(Of<T>());
};

template <Record T>
inline constexpr auto members_of = Saved::members(Of<T>());

/// Its place in a tuple, or the tuple's size.
template <class T, class... Types>
constexpr std::uint32_t place_among(Of<std::tuple<Types...>> /*list*/) {
  std::uint32_t place = 0;
  static_cast<void>(((std::is_same_v<T, Types> || (++place, false)) || ...));
  return place;
}

template <class T>
concept Target = (place_among<T>(Of<Saved::Targets>()) != std::tuple_size_v<Saved::Targets>);

/// Whether its bytes in memory are those in a file: numbers, with nothing between them.
template <class T>
constexpr bool is_flat() {
  if constexpr (is_array<T>) {
    return std::tuple_size_v<T> != 0 && is_flat<typename T::value_type>();
  } else if constexpr (Record<T>) {
    if constexpr (members_of<T>.is_packed) {
      std::size_t size = 0;
      bool flat = true;
      members_of<T>.stored.for_each([&]<class M>(const M& /*member*/) {
        size += sizeof(typename M::Type);
        flat = flat && is_flat<typename M::Type>();
      });
      return flat && size == sizeof(T);
    }
    return false;
  } else {
    return (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) || std::is_same_v<T, std::byte>;
  }
}

}  // namespace supple
