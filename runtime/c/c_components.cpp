// The C API: components.
#include "values.h"

using namespace supple;
using namespace supple::c;

namespace {

plugin::Binding binding_of(const supple_binding& binding, const supple_pose& offset = {}) {
  return {cpp(binding.transform), binding.user, cpp(offset)};
}

}  // namespace

supple_status supple_component_add_actor(supple_world world, const supple_actor_definition* definition,
                                         supple_component wearer, supple_binding binding, supple_component* component) {
  return in_world(world, {definition, component}, [&](const InWorld& w) -> Outcome {
    const auto asset = find<plugin::Asset>(definition->asset.object);
    SUPPLE_TRY(asset);
    const plugin::ActorComponent actor = {**asset, cpp(wearer), cpp(definition->velocity),
                                          or_default(definition->filter), definition->report_contacts != 0};
    return w.added(w.world.add_actor(actor, binding_of(binding, definition->pose)), component, &plugin::World::remove);
  });
}

supple_status supple_component_add_collider(supple_world world, const supple_collider_definition* definition,
                                            supple_binding binding, supple_component* component) {
  return in_world(world, {definition, component}, [&](const InWorld& w) -> Outcome {
    const auto collider = collider_of(*definition);
    SUPPLE_TRY(collider);
    return w.added(w.world.add_collider(*collider, binding_of(binding, definition->pose)), component,
                   &plugin::World::remove);
  });
}

supple_status supple_component_add_attachment(supple_world world, supple_component actor, supple_component carrier,
                                              const supple_attachment_definition* definition, supple_binding binding,
                                              supple_component* component) {
  return in_world(world, {definition, component}, [&](const InWorld& w) -> Outcome {
    auto hold = attachment_of(w.space, *definition);
    SUPPLE_TRY(hold);
    hold->actor = cpp(actor);
    hold->collider = cpp(carrier);
    return w.added(w.world.add_attachment(*hold, binding_of(binding, definition->pose)), component,
                   &plugin::World::remove);
  });
}

supple_status supple_component_add_zone(supple_world world, supple_settings zone, supple_binding binding,
                                        supple_component* component) {
  return in_world(world, {component}, [&](const InWorld& w) -> Outcome {
    const Result<ForceZone> value = settings_of<ForceZone>(zone);
    SUPPLE_TRY(value);
    return w.added(w.world.add_zone(*value, binding_of(binding)), component, &plugin::World::remove);
  });
}

supple_status supple_component_add_figure(supple_world world, const supple_capsule* capsules, size_t count,
                                          supple_settings material, supple_filter filter, supple_binding binding,
                                          supple_component* component) {
  return in_world(world, {list(capsules, count), component}, [&](const InWorld& w) -> Outcome {
    SUPPLE_TRY(check_count(count));
    const Result<ContactMaterial> surface = settings_of<ContactMaterial>(material);
    SUPPLE_TRY(surface);
    plugin::FigureComponent figure = {{}, *surface, or_default(filter)};
    for (const supple_capsule& capsule : std::span(capsules, count))
      figure.capsules.push_back({capsule.joint, cpp(capsule.a), cpp(capsule.b), capsule.radius});
    return w.added(w.world.add_figure(figure, binding_of(binding)), component, &plugin::World::remove);
  });
}

supple_status supple_component_remove(supple_world world, supple_component component) {
  return in_world(world, {}, [&](const InWorld& w) { return w.world.remove(cpp(component)); });
}

supple_status supple_component_move(supple_world world, supple_component component, supple_object_state state) {
  return in_world(world, {}, [&](const InWorld& w) { return w.world.move(cpp(component), cpp(state)); });
}

supple_status supple_component_teleport(supple_world world, supple_component component, supple_pose transform) {
  return in_world(world, {}, [&](const InWorld& w) { return w.world.teleport(cpp(component), cpp(transform)); });
}

supple_status supple_component_pose(supple_world world, supple_component component, const supple_matrix* joints,
                                    size_t count) {
  return in_world(world, {list(joints, count)}, [&](const InWorld& w) -> Outcome {
    SUPPLE_TRY(check_count(count));
    w.object.matrices.resize(count);
    for (std::size_t i = 0; i < count; ++i) w.object.matrices[i] = cpp(joints[i]);
    return w.world.pose(cpp(component), w.object.matrices);
  });
}

supple_status supple_component_set_zone(supple_world world, supple_component component, supple_settings zone) {
  return in_world(world, {}, [&](const InWorld& w) -> Outcome {
    const Result<ForceZone> value = settings_of<ForceZone>(zone);
    SUPPLE_TRY(value);
    return w.world.set_zone(cpp(component), *value);
  });
}

supple_status supple_component_set_user(supple_world world, supple_component component, void* user) {
  return in_world(world, {}, [&](const InWorld& w) { return w.world.set_user(cpp(component), user); });
}

supple_status supple_component_get_state(supple_world world, supple_component component, supple_object_state* state) {
  return in_world(world, {state}, [&](const InWorld& w) {
    return give_value(w.world.state(cpp(component)), state, [](const plugin::ObjectState& s) { return c_of(s); });
  });
}

supple_status supple_component_get_parts(supple_world world, supple_component component,
                                         supple_component_parts* parts) {
  return in_world(world, {parts}, [&](const InWorld& w) {
    return give_value(w.world.parts(cpp(component)), parts, [&](const plugin::ComponentParts& p) {
      return supple_component_parts{c_of(p.actor),
                                    c_of(p.collider),
                                    {p.attachment.index, p.attachment.generation},
                                    {p.zone.index, p.zone.generation},
                                    {p.aggregate.index, p.aggregate.generation},
                                    *w.world.user(cpp(component))};
    });
  });
}

supple_status supple_component_write_surface(supple_world world, supple_component component, const supple_pose* frame,
                                             const supple_buffers* buffers, supple_surface_info* info) {
  return in_world(world, {info}, [&](const InWorld& w) {
    return give_surface(w.world.write_surface(cpp(component), buffers_of(buffers),
                                              frame != nullptr ? std::optional(cpp(*frame)) : std::nullopt),
                        buffers, info);
  });
}

supple_status supple_component_add_vehicle(supple_world world, float exposure, supple_binding binding,
                                           supple_component* component) {
  return in_world(world, {component}, [&](const InWorld& w) {
    return w.added(w.world.add_vehicle({exposure}, binding_of(binding)), component, &plugin::World::remove);
  });
}

supple_status supple_component_add_rope(supple_world world, const supple_rope_definition* definition,
                                        supple_rope* rope) {
  return in_world(world, {definition, rope}, [&](const InWorld& w) -> Outcome {
    const auto end_of = [](const supple_rope_end& end) {
      return plugin::RopeComponent::End{binding_of(end.binding, {c_of(widen(cpp(end.offset))), {}}), cpp(end.carrier),
                                        end.loose != 0};
    };
    RopeShape shape = {unless_zero(definition->length), unless_zero(definition->spacing)};
    if (definition->properties.object.module != nullptr) {
      const Result<ActorProperties> properties = settings_of<ActorProperties>(definition->properties);
      SUPPLE_TRY(properties);
      shape.properties = *properties;
    }
    const auto added =
        w.world.add_rope({end_of(definition->from), end_of(definition->to), shape, or_default(definition->filter)});
    SUPPLE_TRY(added);
    SUPPLE_TRY(w.added(Result<plugin::ComponentId>(added->rope), &rope->rope, &plugin::World::remove));
    *rope = {rope->rope, c_of(added->from), c_of(added->to)};
    return {};
  });
}

supple_status supple_component_reset(supple_world world, supple_component component) {
  return in_world(world, {}, [&](const InWorld& w) { return w.world.reset(cpp(component)); });
}

supple_status supple_component_set_scale(supple_world world, supple_component component, float scale, int mirrored) {
  return in_world(world, {}, [&](const InWorld& w) { return w.world.set_scale(cpp(component), scale, mirrored != 0); });
}

supple_status supple_component_ride(supple_world world, supple_component component, supple_component vehicle) {
  return in_world(world, {}, [&](const InWorld& w) { return w.world.ride(cpp(component), cpp(vehicle)); });
}

supple_status supple_component_set_culled(supple_world world, supple_component component, int culled) {
  return in_world(world, {}, [&](const InWorld& w) { return w.world.set_culled(cpp(component), culled != 0); });
}

supple_status supple_component_set_wind_scale(supple_world world, supple_component component, float scale) {
  return in_world(world, {}, [&](const InWorld& w) { return w.world.set_wind_scale(cpp(component), scale); });
}

supple_status supple_component_set_importance(supple_world world, supple_component component, float importance) {
  return in_world(world, {}, [&](const InWorld& w) { return w.world.set_importance(cpp(component), importance); });
}

supple_status supple_component_set_teleport_limits(supple_world world, supple_component component, float distance,
                                                   float degrees) {
  return in_world(world, {}, [&](const InWorld& w) {
    return w.world.set_teleport_limits(cpp(component), unless_zero(distance), unless_zero(degrees));
  });
}
