// The C API: actors.
#include "values.h"

using namespace supple;
using namespace supple::c;

supple_status supple_actor_add(supple_world world, const supple_actor_definition* definition, supple_actor* actor) {
  return in_world(world, {definition, actor}, [&](const InWorld& w) -> Outcome {
    const auto asset = find<plugin::Asset>(definition->asset.object);
    SUPPLE_TRY(asset);
    return w.added(
        w.solver().add_actor((*asset)->cooked(), {in(w.space, definition->pose), in(w.space, definition->velocity),
                                                  or_default(definition->filter), definition->report_contacts != 0}),
        actor, &Solver::remove_actor);
  });
}

supple_status supple_actor_remove(supple_world world, supple_actor actor) {
  return in_world(world, {}, [&](const InWorld& w) { return w.solver().remove_actor(cpp(actor)); });
}

supple_status supple_actor_set_paused(supple_world world, supple_actor actor, int paused) {
  return in_world(world, {}, [&](const InWorld& w) { return w.solver().set_paused(cpp(actor), paused != 0); });
}

supple_status supple_actor_teleport(supple_world world, supple_actor actor, supple_pose from, supple_pose to) {
  return in_world(
      world, {}, [&](const InWorld& w) { return w.solver().teleport(cpp(actor), in(w.space, from), in(w.space, to)); });
}

supple_status supple_actor_get_properties(supple_world world, supple_actor actor, supple_settings into) {
  return in_world(world, {}, [&](const InWorld& w) { return give_settings(w.reading().properties(cpp(actor)), into); });
}

supple_status supple_actor_set_properties(supple_world world, supple_actor actor, supple_settings properties) {
  return with_settings<ActorProperties>(
      world, properties, [&](Solver& solver, const auto& value) { return solver.set_properties(cpp(actor), value); });
}

supple_status supple_actor_get_filter(supple_world world, supple_actor actor, supple_filter* filter) {
  return in_world(world, {filter}, [&](const InWorld& w) {
    return give_value(w.reading().filter(cpp(actor)), filter, [](Filter f) { return supple_filter{f.layers, f.mask}; });
  });
}

supple_status supple_actor_set_filter(supple_world world, supple_actor actor, supple_filter filter) {
  return in_world(world, {}, [&](const InWorld& w) {
    return w.solver().set_filter(cpp(actor), {filter.layers, filter.mask});
  });
}

supple_status supple_actor_get_detail(supple_world world, supple_actor actor, supple_settings into) {
  return in_world(world, {}, [&](const InWorld& w) { return give_settings(w.reading().detail(cpp(actor)), into); });
}

supple_status supple_actor_set_detail(supple_world world, supple_actor actor, supple_settings detail) {
  return with_settings<Detail>(world, detail,
                               [&](Solver& solver, const auto& value) { return solver.set_detail(cpp(actor), value); });
}

supple_status supple_actor_get_state(supple_world world, supple_actor actor, supple_actor_state* state) {
  return in_world(world, {state}, [&](const InWorld& w) {
    return give_value(w.reading().actor_state(cpp(actor)), state, [](const ActorState& s) {
      return supple_actor_state{s.paused ? 1 : 0, s.asleep ? 1 : 0, s.recoveries};
    });
  });
}

supple_status supple_actor_add_velocity(supple_world world, supple_actor actor, supple_vec3 change) {
  return in_world(world, {},
                  [&](const InWorld& w) { return w.solver().add_velocity(cpp(actor), in(w.space, change)); });
}

supple_status supple_actor_get_particle(supple_world world, supple_actor actor, uint32_t index,
                                        supple_particle* particle) {
  return in_world(world, {particle}, [&](const InWorld& w) {
    return give_value(w.reading().particle(cpp(actor), index), particle, [&](const Particle& p) {
      return supple_particle{out_in(w.space, p.position), out_in(w.space, p.velocity), p.inverse_mass,
                             w.space.to_host(p.radius)};
    });
  });
}

supple_status supple_actor_set_particle(supple_world world, supple_actor actor, uint32_t index, supple_dvec3 position,
                                        supple_vec3 velocity) {
  return in_world(world, {}, [&](const InWorld& w) {
    return w.solver().set_particle(cpp(actor), index, in(w.space, position), in(w.space, velocity));
  });
}

supple_status supple_actor_get_positions(supple_world world, supple_actor actor, int moment, supple_dvec3* out,
                                         size_t capacity, size_t* count) {
  return in_world(world, {count}, [&](const InWorld& w) -> Outcome {
    const Result<Moment> when = moment_of(moment);
    SUPPLE_TRY(when);
    SUPPLE_TRY(w.reading().read_positions(cpp(actor), w.object.positions, *when));
    return give_all(w.space, w.object.positions, out, capacity, count);
  });
}

supple_status supple_actor_pose_skin(supple_world world, supple_actor actor, supple_pose root,
                                     const supple_matrix* joints, size_t count) {
  return in_world(world, {list(joints, count)}, [&](const InWorld& w) -> Outcome {
    SUPPLE_TRY(check_count(count));
    w.object.matrices.resize(count);
    for (std::size_t i = 0; i < count; ++i) w.object.matrices[i] = in(w.space, joints[i]);
    return w.solver().pose_skin(cpp(actor), in(w.space, root), w.object.matrices);
  });
}

supple_status supple_actor_pose_skin_points(supple_world world, supple_actor actor, supple_pose root,
                                            const supple_vec3* positions, const supple_vec3* normals, size_t count) {
  return in_world(world, {list(positions, count)}, [&](const InWorld& w) -> Outcome {
    SUPPLE_TRY(check_count(count));
    std::vector<Vec3>& points = w.object.points;
    points.clear();
    for (std::size_t i = 0; i < count; ++i) points.push_back(in(w.space, positions[i]));
    for (std::size_t i = 0; normals != nullptr && i < count; ++i)
      points.push_back(w.space.direction_from_host(cpp(normals[i])));
    return w.solver().pose_skin(cpp(actor), in(w.space, root), std::span(points).first(count),
                                std::span(points).subspan(count));
  });
}

supple_status supple_actor_pose_bones(supple_world world, supple_actor actor, const supple_pose* joints, size_t count) {
  return in_world(world, {list(joints, count)}, [&](const InWorld& w) -> Outcome {
    SUPPLE_TRY(check_count(count));
    w.object.poses.resize(count);
    for (std::size_t i = 0; i < count; ++i) w.object.poses[i] = in(w.space, joints[i]);
    return w.solver().pose_bones(cpp(actor), w.object.poses);
  });
}

supple_status supple_actor_get_bones(supple_world world, supple_actor actor, int moment, supple_pose* out,
                                     size_t capacity, size_t* count) {
  return in_world(world, {count}, [&](const InWorld& w) -> Outcome {
    const Result<Moment> when = moment_of(moment);
    SUPPLE_TRY(when);
    SUPPLE_TRY(w.reading().read_bones(cpp(actor), w.object.poses, *when));
    return give_all(w.space, w.object.poses, out, capacity, count);
  });
}

supple_status supple_get_recovered(supple_world world, supple_actor* out, size_t capacity, size_t* count) {
  return in_world(world, {count}, [&](const InWorld& w) -> Outcome {
    const std::span<const ActorId> actors = w.reading().recovered();
    return give_list(actors.size(), out, capacity, count, [&](std::size_t i) { return c_of(actors[i]); });
  });
}

supple_status supple_actor_set_culled(supple_world world, supple_actor actor, int culled) {
  return in_world(world, {}, [&](const InWorld& w) { return w.solver().set_culled(cpp(actor), culled != 0); });
}

supple_status supple_actor_set_wind_scale(supple_world world, supple_actor actor, float scale) {
  return in_world(world, {}, [&](const InWorld& w) { return w.solver().set_wind_scale(cpp(actor), scale); });
}

supple_status supple_actor_set_vehicle(supple_world world, supple_actor actor, const supple_pose* pose,
                                       float exposure) {
  return in_world(world, {}, [&](const InWorld& w) {
    return w.solver().set_vehicle(
        cpp(actor), pose != nullptr ? std::optional(Vehicle{in(w.space, *pose), exposure}) : std::nullopt);
  });
}

supple_status supple_actor_set_scale(supple_world world, supple_actor actor, float scale, supple_dvec3 about) {
  return in_world(world, {},
                  [&](const InWorld& w) { return w.solver().set_scale(cpp(actor), scale, in(w.space, about)); });
}

supple_status supple_actor_reset(supple_world world, supple_actor actor) {
  return in_world(world, {}, [&](const InWorld& w) { return w.solver().reset(cpp(actor)); });
}
