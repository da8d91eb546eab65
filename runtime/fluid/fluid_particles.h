// The particles of a pool, and the fluids that they belong to.
#pragma once

#include <limits>
#include <memory>
#include <vector>

#include "fluid_kernels.h"
#include "step_context.h"
#include "supple/solver.h"

namespace supple {

class Pool;
class RunningEmitter;

inline constexpr float for_ever = std::numeric_limits<float>::infinity();

/// A number from 0 to 1 that looks unrelated to those of other seeds.
inline float scatter(std::uint32_t seed, std::uint32_t salt) {
  std::uint64_t mixed = (std::uint64_t{salt} << 32 | seed) * 0x9e3779b97f4a7c15ULL;
  mixed = (mixed ^ mixed >> 32) * 0xd6e8feb86659fd93ULL;
  mixed = (mixed ^ mixed >> 32) * 0xd6e8feb86659fd93ULL;
  return static_cast<float>(mixed >> 40) * 0x1p-24F;
}

/// The same for each axis, from −1 to 1.
inline Vec3 scatter_in_cube(std::uint32_t seed, std::uint32_t salt) {
  return Vec3{scatter(seed, 3 * salt), scatter(seed, 3 * salt + 1), scatter(seed, 3 * salt + 2)} * 2 - Vec3{1, 1, 1};
}

/// An actor of the type `fluid`. Its particles are in a pool, which it may share.
struct Fluid {
  struct Census {
    std::uint32_t alive = 0;
    std::uint32_t born = 0;
  };
  struct DiffuseParticle {
    FoamPoint point;
    Vec3 start;  ///< Of the last step.
  };

  FluidProperties properties;
  Material material;
  std::optional<DensitySettings> density;
  Filter filter;
  Pose pose;      ///< Of the space that its fills and emitters are in.
  Vec3 velocity;  ///< Of what its fills add.
  bool paused = false;
  ActorId id;
  std::optional<Cooked> cooked;
  Detail detail;
  bool culled = false;
  bool resting = false;  ///< It is paused because it wants to rest, and not by the game.
  std::uint32_t recoveries = 0;

  Pool* pool = nullptr;
  std::uint32_t index = 0;  ///< In its pool.
  Census census;
  Census start_census;
  std::vector<std::uint32_t> slots;  ///< By number, between steps.
  std::vector<RunningEmitter*> emitters;
  std::vector<DiffuseParticle> diffuse_particles;
  float decay = 1;  ///< The share of its velocity that a particle keeps in a substep.

  bool wants_rest() const { return culled || !detail.simulated; }
  ActorProperties actor_properties() const {
    Constraints constraints = Constraints::none();
    constraints.density = density;
    return {material, constraints, {}, properties};
  }
  float inverse_mass() const {
    return 1 / (material.density * properties.spacing * properties.spacing * properties.spacing);
  }
};

/// What lasts from one step to the next, by slot.
struct FluidState {
  std::uint32_t count = 0;
  std::vector<Float4> positions;
  std::vector<Float4> velocities;
  std::vector<Float4> colors;
  std::vector<Tag> tags;
};

/// Slots follow the grid, so they change whenever the particles are sorted. Every array has a block to spare. The
/// kernels' jobs say what each keeps in `w`.
struct FluidParticles : FluidState {
  /// Work on each particle alone goes by runs of this many slots.
  static constexpr std::uint32_t run_length = 256;

  std::uint32_t run_count() const { return (count + run_length - 1) / run_length; }
  SlotRange run(std::uint32_t index) const { return {index * run_length, std::min((index + 1) * run_length, count)}; }
  const Fluid& fluid_in(std::uint32_t slot) const { return *fluids[tags[slot].fluid]; }

  float spacing = 0;
  DVec3 origin;  ///< Positions are about this.
  std::vector<std::unique_ptr<Fluid>> fluids;

  std::vector<Float4> starts;  ///< The positions at the start of the step.
  std::vector<Float4> accelerations;
  // These last for a substep.
  std::vector<Float4> previous;
  std::vector<Float4> walls;
  std::vector<float> multipliers;
  std::vector<float> least_multipliers;
};

/// The share of its slip that a liquid's particle on a wall loses in a substep, to the shear across half a spacing.
inline float wall_drag(const Fluid& fluid, float substep) {
  const float spacing = fluid.properties.spacing;
  const float rate = 2 * fluid.properties.viscosity / fluid.material.density * substep / (spacing * spacing);
  return rate / (1 + rate);
}

/// How far a particle that starts inside something may leave in a substep.
inline float escape_of(const StepContext& context, float spacing) {
  return std::min(context.settings.depenetration_speed * context.substep, spacing / 10);
}

inline ContactResponse response_between(const StepContext& context, const Fluid& fluid, const ContactMaterial& wall) {
  const ContactMaterial material = combined(fluid.material.contact, wall);
  return {.static_friction = *material.static_friction,
          .dynamic_friction = material.friction,
          .escape = escape_of(context, fluid.properties.spacing),
          .relaxation = 1,
          .friction_share = context.settings[ConstraintType::friction].enabled ? 1.0F : 0.0F};
}

}  // namespace supple
