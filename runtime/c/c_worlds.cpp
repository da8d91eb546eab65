// The C API: worlds, their time and their snapshots.
#include "values.h"

using namespace supple;
using namespace supple::c;

namespace {

supple_space space_for_c(const plugin::Space& space) {
  return {space.units_per_metre,
          {c_of(space.axes[0]), c_of(space.axes[1]), c_of(space.axes[2])},
          space.clockwise ? 1 : 0,
          space.v_down ? 1 : 0};
}

plugin::HostObjects objects_of(const supple_world_definition& definition) {
  plugin::HostObjects objects;
  if (const auto read = definition.read_object) {
    objects.read = [read](void* user, plugin::ObjectState& state) {
      supple_object_state plain = c_of(state);
      read(user, &plain);
      state = cpp(plain);
    };
  }
  if (const auto write = definition.write_object) {
    objects.write = [write](void* user, const plugin::ObjectState& state) {
      const supple_object_state plain = c_of(state);
      write(user, &plain);
    };
  }
  if (const auto push = definition.push_object) {
    objects.push = [push](void* user, const BodyImpulse& impulse) {
      const supple_impulse plain = {c_of(impulse.linear), c_of(impulse.angular)};
      push(user, &plain);
    };
  }
  return objects;
}

}  // namespace

supple_space supple_space_default(void) { return space_for_c({}); }
supple_space supple_space_unreal(void) { return space_for_c(plugin::Space::unreal()); }
supple_space supple_space_unity(void) { return space_for_c(plugin::Space::unity()); }
supple_space supple_space_z_up(void) { return space_for_c(plugin::Space::z_up()); }

supple_status supple_world_create(supple_module* module, const supple_world_definition* definition,
                                  supple_world* world) {
  return pure(module, {world}, [&]() -> Outcome {
    const supple_world_definition d = definition != nullptr ? *definition : supple_world_definition{};
    const supple_space s = d.space != nullptr ? *d.space : supple_space_default();
    const Result<SolverSettings> settings = settings_of<SolverSettings>(d.settings);
    SUPPLE_TRY(settings);
    Result<plugin::World> made = plugin::World::create(
        module->module,
        {{s.units_per_metre, {cpp(s.axes[0]), cpp(s.axes[1]), cpp(s.axes[2])}, s.clockwise != 0, s.v_down != 0},
         *settings,
         d.threads,
         d.isa != nullptr ? d.isa : "auto",
         d.background != 0,
         objects_of(d)});
    SUPPLE_TRY(made);
    return give<WorldObject>(module, WorldObject{*std::move(made)}, world);
  });
}

supple_status supple_before_physics(supple_world world, double seconds) {
  return in_world(world, {}, [&](const InWorld& w) { return w.world.before_physics(seconds); });
}

supple_status supple_after_physics(supple_world world) {
  return in_world(world, {}, [&](const InWorld& w) {
    w.world.after_physics();
    return Outcome();
  });
}

supple_status supple_step(supple_world world) {
  return in_world(world, {}, [&](const InWorld& w) {
    w.solver().step();
    return Outcome();
  });
}

supple_status supple_advance(supple_world world, double seconds, int32_t* steps) {
  return in_world(world, {}, [&](const InWorld& w) -> Outcome {
    SUPPLE_TRY(validate({"seconds", 0, 1e300, "of the frame"}, seconds));
    return give_value<int>(w.solver().advance(seconds), steps, std::identity());
  });
}

supple_status supple_world_get_info(supple_world world, supple_world_info* info) {
  return in_world(world, {info}, [&](const InWorld& w) {
    *info = {w.reading().time(), w.reading().threads(), w.reading().isa().data()};
    return Outcome();
  });
}

supple_status supple_world_hash(supple_world world, uint64_t* hash) {
  return in_world(world, {hash}, [&](const InWorld& w) {
    *hash = w.reading().hash();
    return Outcome();
  });
}

supple_status supple_world_get_settings(supple_world world, supple_settings into) {
  return in_world(world, {},
                  [&](const InWorld& w) { return give_settings<SolverSettings>(w.reading().settings(), into); });
}

supple_status supple_world_set_settings(supple_world world, supple_settings settings) {
  return with_settings<SolverSettings>(world, settings,
                                       [&](Solver& solver, const auto& value) { return solver.set_settings(value); });
}

supple_status supple_world_draw(supple_world world, uint32_t flags,
                                void (*line)(supple_dvec3 from, supple_dvec3 to, supple_vec3 color, void* user),
                                void* user) {
  return in_world(world, {line != nullptr ? "" : nullptr}, [&](const InWorld& w) {
    const auto has = [&](std::uint32_t flag) { return (flags & flag) != 0; };
    w.world.draw({[line, user](DVec3 from, DVec3 to, Vec3 color) { line(c_of(from), c_of(to), c_of(color), user); },
                  has(SUPPLE_DRAW_SURFACES), has(SUPPLE_DRAW_PARTICLES), has(SUPPLE_DRAW_COLLIDERS),
                  has(SUPPLE_DRAW_ATTACHMENTS), has(SUPPLE_DRAW_ZONES), has(SUPPLE_DRAW_CONTACTS)});
    return Outcome();
  });
}

supple_status supple_snapshot_create(supple_module* module, supple_snapshot* snapshot) {
  return pure(module, {snapshot}, [&] { return give<Snapshot>(module, Snapshot(), snapshot); });
}

supple_status supple_world_save(supple_world world, supple_snapshot into) {
  return in_world(world, {}, [&](const InWorld& w) -> Outcome {
    const auto found = find<Snapshot>(into.object);
    SUPPLE_TRY(found);
    w.world.save(**found);
    return {};
  });
}

supple_status supple_world_restore(supple_world world, supple_snapshot snapshot) {
  return in_world(world, {}, [&](const InWorld& w) -> Outcome {
    const auto found = find<Snapshot>(snapshot.object);
    SUPPLE_TRY(found);
    return w.world.restore(**found);
  });
}

supple_status supple_snapshot_get_bytes(supple_snapshot snapshot, void* out, size_t capacity, size_t* count) {
  return with<Snapshot>(snapshot.object, {count}, [&](const Snapshot& value) -> Outcome {
    if (value.empty()) return invalid("nothing has been saved into this snapshot");
    return give_bytes(snapshot_bytes(value), out, capacity, count);
  });
}

supple_status supple_snapshot_read(supple_module* module, const void* bytes, size_t size, const char* name,
                                   supple_snapshot* snapshot) {
  return pure(module, {list(bytes, size), name, snapshot}, [&] {
    return give(module, read_snapshot({static_cast<const std::byte*>(bytes), size}, name), snapshot);
  });
}

supple_status supple_world_get_frame_time(supple_world world, double* simulated, double* dropped) {
  return in_world(world, {}, [&](const InWorld& w) {
    if (simulated != nullptr) *simulated = w.reading().last_frame().simulated;
    if (dropped != nullptr) *dropped = w.reading().last_frame().dropped;
    return Outcome();
  });
}

supple_status supple_world_get_faults(supple_world world, uint64_t* energy_gains, uint64_t* missed_contacts,
                                      supple_dvec3* place) {
  return in_world(world, {}, [&](const InWorld& w) {
    const Faults faults = w.reading().faults();
    if (energy_gains != nullptr) *energy_gains = faults.energy_gains;
    if (missed_contacts != nullptr) *missed_contacts = faults.missed_contacts;
    if (place != nullptr) *place = out_in(w.space, faults.place);
    return Outcome();
  });
}

supple_status supple_world_set_budget(supple_world world, float milliseconds) {
  return in_world(world, {}, [&](const InWorld& w) { return w.world.set_budget(unless_zero(milliseconds)); });
}

supple_status supple_to_metres(supple_world world, supple_dvec3 in_units, supple_dvec3* in_metres) {
  return in_space(world, {in_metres}, [&](const plugin::Space& space) {
    *in_metres = c_of(in(space, in_units));
    return Outcome();
  });
}

supple_status supple_from_metres(supple_world world, supple_dvec3 in_metres, supple_dvec3* in_units) {
  return in_space(world, {in_units}, [&](const plugin::Space& space) {
    *in_units = out_in(space, cpp(in_metres));
    return Outcome();
  });
}

supple_status supple_length_to_metres(supple_world world, float in_units, float* in_metres) {
  return in_space(world, {in_metres}, [&](const plugin::Space& space) {
    *in_metres = space.from_host(in_units);
    return Outcome();
  });
}

supple_status supple_length_from_metres(supple_world world, float in_metres, float* in_units) {
  return in_space(world, {in_units}, [&](const plugin::Space& space) {
    *in_units = space.to_host(in_metres);
    return Outcome();
  });
}
