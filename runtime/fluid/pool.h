// The fluids of one spacing in one part of the world. Their particles share a grid, and step together.
#pragma once

#include "membrane.h"
#include "neighbourhood.h"
#include "running_emitter.h"

namespace supple {

/// What a pool meets in its island, besides colliders.
struct Surroundings {
  std::span<Body* const> bodies;
  BodySlots* slots = nullptr;
  std::span<Membrane> membranes;
  bool is_grounded = false;  ///< Whether something that cannot be pushed holds or bears one of them.
};

class Pool {
 public:
  Pool(const FluidKernels& kernels, const std::vector<Drain>& drains, float spacing, DVec3 origin);

  void adopt(std::unique_ptr<Fluid> fluid);
  /// Takes a fluid out. Its particles go to `heir`, if there is one, by the motion that takes `from` to `to`.
  void hand_over(Fluid& fluid, Pool* heir, const Pose& from = {}, const Pose& to = {});
  /// Makes room for as many as its emitters may release, and `more` besides.
  void reserve(std::uint32_t more);
  /// About the origin. There must be room.
  void add(Fluid& fluid, Vec3 position, Vec3 velocity, std::optional<Vec3> color, float life);
  /// Its particles stay where they are in the world.
  void move_origin(DVec3 origin);
  /// Call after any change from outside.
  void disturb();
  /// Moves all of its particles by the rigid motion that takes `from` to `to`.
  void carry(const Pose& from, const Pose& to);
  /// Call when what it knows of the colliders near it is wrong.
  void forget_walls();
  Vec3 mean_velocity() const;
  void move_particle(std::uint32_t slot, Vec3 position, Vec3 velocity);
  void wake() {
    asleep = false;
    calm_time = 0;
  }
  /// Whether it may meet something in this step.
  bool reaches(const WorldBox& box, Filter filter) const;
  void fall_asleep();

  /// Sets `place` for the coming step.
  void plan(const StepContext& context);
  void begin_step(const StepContext& context);
  void run_substep(const StepContext& context, int index, const Surroundings& surroundings, WorkerGroup* workers);
  /// One of these ends a step: so that it can be taken again, or to keep it.
  void rewind();
  void finish_step(const StepContext& context, WorkerGroup* workers);
  void add_to(Hasher& hasher) const;

  // For a back end, which takes the place of `run_substep` and `finish_step`.

  /// By fluid, as `InnerTerms` and `DensityTerms` have them.
  std::span<const Float4> traits() const { return traits_; }
  std::span<const float> compliances() const { return compliances_; }
  int force_interval() const { return force_interval_; }
  int force_passes() const { return force_passes_; }
  float speed() const { return speed_; }
  bool has_mortals() const {
    return std::ranges::any_of(std::span(particles.tags).first(particles.count),
                               [](const Tag& tag) { return tag.life < for_ever; });
  }
  /// Whether `finish_step` may have to remove particles, or move the origin.
  bool needs_tending() const;
  /// `has_particles` says whether `particles` has been brought up to that step. Foam and colours need that.
  void take_step(const StepContext& context, const Motion& motion, bool has_particles);

  FluidParticles particles;
  Box bounds = empty_box;   ///< Of the particles' centres.
  WorldBox place;           ///< Where they are expected to stay in this step.
  bool is_dry = true;       ///< It has none, and will get none.
  std::uint64_t stamp = 0;  ///< The last search for islands that took it in.
  bool asleep = false;
  float calm_time = 0;
  bool blew_up = false;  ///< In the last step, which it has undone. Whoever reports that clears it.

 private:
  friend struct Saved;
  struct Run {
    RunMembranes membranes;
    Motion velocities;
    Motion motion;
    bool has_deaths = false;
    bool has_mortals = false;
  };

  void keep_start(WorkerGroup* workers);
  void sort(WorkerGroup* workers);
  void find_forces(const StepContext& context, WorkerGroup* workers);
  void keep_density(const StepContext& context, WorkerGroup* workers);
  void answer(const StepContext& context, const Surroundings& surroundings, WorkerGroup* workers);
  void age(const StepContext& context, std::uint32_t run);
  void renumber();
  void list_slots();
  void spread_colors(WorkerGroup* workers);

  const FluidKernels& kernels_;
  const std::vector<Drain>& drains_;
  Neighbourhood neighbourhood_;
  Room room_;
  FluidState start_;
  std::vector<RunWalls> walls_;  // By run.
  std::vector<Run> runs_;
  bool sorted_ = false;
  bool walls_inherit_ = false;
  float shear_ = 0;  // The most that two particles may have closed along an axis since the last sort.
  float speed_ = 0;  // The most along an axis.
  std::uint32_t steps_taken_ = 0;

  // By fluid, for this step.
  std::vector<Float4> traits_;
  std::vector<float> compliances_;
  std::vector<float> diffusions_;
  bool has_liquid_ = false;
  int force_interval_ = 1;  // Substeps from one finding of forces to the next...
  int force_passes_ = 1;    // ...and the passes that each takes.

  std::vector<std::optional<LoadSums>> body_sums_;  // By slot.
  std::vector<Screw> body_moves_;
  std::vector<std::uint32_t> numbers_;
};

}  // namespace supple
