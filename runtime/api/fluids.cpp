// The public solver: fluids, their fills and emitters, and drains.
#include "fluids.h"

#include "float_mode.h"
#include "pose.h"
#include "supple/geometry/triangle_mesh.h"

namespace supple {
namespace {

Result<Fluid*> fluid_of(const Actor* actor) {
  if (actor == nullptr) return stale("actor");
  if (actor->fluid == nullptr) return invalid("only a fluid has fills and emitters", "actor");
  return actor->fluid;
}

Result<std::uint32_t> slot_in_pool(const Fluid& fluid, std::uint32_t particle) {
  if (particle < fluid.slots.size()) return fluid.slots[particle];
  return invalid("there is no particle " + std::to_string(particle) + "; the fluid has " +
                     std::to_string(fluid.slots.size()) + " now",
                 "particles");
}

void wake_round(Simulation& world, const Fluid& fluid) {
  if (!fluid.pool->is_dry) world.finder.wake_in(fluid.pool->place, fluid.filter);
}

// Another actor, which a fill must keep out of.
class Obstacle {
 public:
  Obstacle(const Actor& actor, float spacing)
      : origin_(actor.origin),
        clearance_(actor.largest_radius + 0.4F * spacing),
        bounds_(grown(actor.bounds, clearance_)),
        solid_(actor.data().type == ActorType::softbody) {
    for (const Float4& position : actor.positions) mesh_.points.push_back(position.xyz());
    mesh_.triangles = actor.data().triangles;
    mesh_.index();
  }

  bool holds(DVec3 place) const {
    const Vec3 point = narrow(place - origin_);
    if (squared_distance(bounds_, point) > 0) return false;
    if (mesh_.nearest(point, clearance_)) return true;
    const std::optional<MeshPoint> exit = solid_ ? mesh_.cast(point, {0, 1, 0}, 3e38F) : std::nullopt;
    return exit && mesh_.normal(exit->triangle).y > 0;
  }

 private:
  DVec3 origin_;
  float clearance_;
  Box bounds_;
  bool solid_;
  TriangleMesh mesh_;
};

}  // namespace

void add_fluid(Simulation& world, Actor& actor, const ActorDefinition& definition) {
  actor.fluid = &world.fluids.add({.properties = *actor.properties.fluid,
                                   .filter = actor.filter,
                                   .pose = normalized(definition.pose),
                                   .velocity = definition.velocity});
  update_fluid(actor);
}

void remove_fluid(Simulation& world, Actor& actor) {
  wake_round(world, *actor.fluid);
  world.fluids.remove(*std::exchange(actor.fluid, nullptr));
}

void update_fluid(Actor& actor) {
  Fluid& fluid = *actor.fluid;
  fluid.properties = *actor.properties.fluid;
  fluid.material = actor.properties.material;
  fluid.density = actor.constraints().density;
  for (const std::uint32_t slot : fluid.slots) fluid.pool->particles.positions[slot].w = fluid.inverse_mass();
  fluid.pool->reserve(0);
  fluid.pool->disturb();
}

void push_fluid(Fluid& fluid, Vec3 change) {
  std::vector<Float4>& velocities = fluid.pool->particles.velocities;
  for (const std::uint32_t slot : fluid.slots) velocities[slot] = velocities[slot] + with_w(change, 0);
  fluid.pool->disturb();
}

Result<Particle> fluid_particle(const Fluid& fluid, std::uint32_t particle) {
  const Result<std::uint32_t> slot = slot_in_pool(fluid, particle);
  SUPPLE_TRY(slot);
  const FluidParticles& particles = fluid.pool->particles;
  return Particle{particles.origin + widen(particles.positions[*slot].xyz()), particles.velocities[*slot].xyz(),
                  fluid.inverse_mass(), particles.spacing / 2};
}

Status set_fluid_particle(Fluid& fluid, std::uint32_t particle, DVec3 position, Vec3 velocity) {
  const Result<std::uint32_t> slot = slot_in_pool(fluid, particle);
  SUPPLE_TRY(slot);
  const DVec3 offset = position - fluid.pool->particles.origin;
  SUPPLE_TRY(validate({"position", -size_limit, size_limit, "m from the rest of the actor"}, offset));
  SUPPLE_TRY(validate(velocity_field, velocity));
  fluid.pool->move_particle(*slot, narrow(offset), velocity);
  return {};
}

void read_fluid(const Fluid& fluid, float back, ParticlePositions& out) {
  const FluidParticles& particles = fluid.pool->particles;
  out.origin = particles.origin;
  out.spacing = particles.spacing;
  out.offsets.resize(fluid.slots.size());
  out.fluid.resize(fluid.slots.size());
  for (std::uint32_t slot = 0; slot < particles.count; ++slot) {
    const Tag& tag = particles.tags[slot];
    if (tag.fluid != fluid.index) continue;
    const Vec3 end = particles.positions[slot].xyz();
    out.offsets[tag.number] = end + (particles.starts[slot].xyz() - end) * back;
    out.fluid[tag.number] = {particles.velocities[slot].xyz(), particles.colors[slot].xyz(), tag.serial};
  }
  for (const auto& [point, start] : fluid.diffuse_particles)
    out.foam.emplace_back(point).offset += (start - point.offset) * back;
}

Result<std::uint32_t> Solver::fill(ActorId actor, const Fill& region) {
  const FloatMode mode;
  const Result<Fluid*> found = fluid_of(state_->actors.find(actor));
  SUPPLE_TRY(found);
  Fluid& fluid = **found;
  SUPPLE_TRY(count_cells(region, fluid.properties.spacing));
  read_back();
  state_->recall(*state_->actors.find(actor));
  std::vector<Obstacle> obstacles;
  state_->finder.for_each_in(WorldBox::of({region.min, region.max}, fluid.pose), [&](const Actor& other) {
    if (!other.state.paused && other.filter.meets(fluid.filter))
      obstacles.emplace_back(other, fluid.properties.spacing);
  });
  return state_->fluids.fill(fluid, region, state_->colliders, [&](DVec3 place) {
    return std::ranges::any_of(obstacles, [&](const Obstacle& obstacle) { return obstacle.holds(place); });
  });
}

Result<EmitterId> Solver::add_emitter(ActorId actor, const Emitter& emitter) {
  const FloatMode mode;
  const Result<Fluid*> fluid = fluid_of(state_->actors.find(actor));
  SUPPLE_TRY(fluid);
  state_->recall(*state_->actors.find(actor));
  return state_->fluids.add_emitter(**fluid, emitter);
}

Status Solver::set_emitter(EmitterId id, const Emitter& emitter) {
  const FloatMode mode;
  RunningEmitter* const running = state_->fluids.emitters.find(id);
  return running == nullptr ? stale("emitter") : running->set(emitter);
}

Status Solver::burst(EmitterId emitter, std::uint32_t particles) {
  RunningEmitter* const running = state_->fluids.emitters.find(emitter);
  if (running == nullptr) return stale("emitter");
  running->burst(particles);
  return {};
}

Status Solver::remove_emitter(EmitterId emitter) {
  if (state_->fluids.emitters.find(emitter) == nullptr) return stale("emitter");
  state_->fluids.remove_emitter(emitter);
  return {};
}

Result<DrainId> Solver::add_drain(const Drain& drain) {
  SUPPLE_TRY(validate(drain.pose));
  const DrainId id = state_->fluids.drains.add({});
  SUPPLE_TRY(set_drain(id, drain));
  return id;
}

Status Solver::set_drain(DrainId id, const Drain& drain) {
  Drain* const found = state_->fluids.drains.find(id);
  if (found == nullptr) return stale("drain");
  SUPPLE_TRY(validate(drain.pose));
  *found = {drain.shape, normalized(drain.pose)};
  state_->fluids.wake_in(bounds_of(found->shape.data(), found->pose), {~0U, ~0U});
  return {};
}

Result<Drain> Solver::drain(DrainId drain) const {
  const Drain* const found = state_->fluids.drains.find(drain);
  if (found == nullptr) return stale("drain");
  return *found;
}

Status Solver::remove_drain(DrainId drain) { return state_->fluids.drains.remove(drain) ? Status() : stale("drain"); }

}  // namespace supple
