// The C API: fluids.
#include "values.h"

using namespace supple;
using namespace supple::c;

supple_status supple_fluid_fill(supple_world world, supple_actor actor, supple_vec3 corner, supple_vec3 opposite,
                                const supple_vec3* color, uint32_t* added) {
  return in_world(world, {}, [&](const InWorld& w) -> Outcome {
    const Box box = box_between(in(w.space, corner), in(w.space, opposite));
    const Fill region = {box.min, box.max, color != nullptr ? std::optional(cpp(*color)) : std::nullopt};
    return give_value(w.solver().fill(cpp(actor), region), added, std::identity());
  });
}

supple_status supple_emitter_add(supple_world world, supple_actor actor, supple_settings settings,
                                 supple_emitter* emitter) {
  return in_world(world, {emitter}, [&](const InWorld& w) -> Outcome {
    const Result<Emitter> value = settings_of<Emitter>(settings);
    SUPPLE_TRY(value);
    return w.added(w.solver().add_emitter(cpp(actor), *value), emitter, &Solver::remove_emitter);
  });
}

supple_status supple_emitter_set(supple_world world, supple_emitter emitter, supple_settings settings) {
  return with_settings<Emitter>(
      world, settings, [&](Solver& solver, const auto& value) { return solver.set_emitter(cpp(emitter), value); });
}

supple_status supple_emitter_burst(supple_world world, supple_emitter emitter, uint32_t particles) {
  return in_world(world, {}, [&](const InWorld& w) { return w.solver().burst(cpp(emitter), particles); });
}

supple_status supple_emitter_remove(supple_world world, supple_emitter emitter) {
  return in_world(world, {}, [&](const InWorld& w) { return w.solver().remove_emitter(cpp(emitter)); });
}

supple_status supple_drain_add(supple_world world, supple_placed_shape place, supple_drain* drain) {
  return in_world(world, {drain}, [&](const InWorld& w) -> Outcome {
    const Result<PlacedShape> placed = placed_shape_of(w.space, place);
    SUPPLE_TRY(placed);
    return w.added(w.solver().add_drain(*placed), drain, &Solver::remove_drain);
  });
}

supple_status supple_drain_set(supple_world world, supple_drain drain, supple_placed_shape place) {
  return in_world(world, {}, [&](const InWorld& w) -> Outcome {
    const Result<PlacedShape> placed = placed_shape_of(w.space, place);
    SUPPLE_TRY(placed);
    return w.solver().set_drain(cpp(drain), *placed);
  });
}

supple_status supple_drain_remove(supple_world world, supple_drain drain) {
  return in_world(world, {}, [&](const InWorld& w) { return w.solver().remove_drain(cpp(drain)); });
}
