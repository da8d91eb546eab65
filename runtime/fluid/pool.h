// The fluids of one spacing in one part of the world. Their particles share a grid, and step together.
#pragma once

#include "membrane.h"
#include "neighbourhood.h"
#include "spout.h"

namespace supple {

/// What a pool meets in its island, besides colliders.
struct Surroundings {
  std::span<Body* const> bodies;
  BodySlots* slots = nullptr;
  std::span<Membrane> membranes;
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
  void run_substep(const StepContext& context, int index, const Surroundings& surroundings, Team* team);
  /// One of these ends a step: so that it can be taken again, or to keep it.
  void rewind();
  void finish_step(const StepContext& context, Team* team);
  void add_to(Hasher& hasher) const;

  Drops drops;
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

  void keep_start(Team* team);
  void sort(Team* team);
  void find_forces(const StepContext& context, Team* team);
  void keep_density(const StepContext& context, Team* team);
  void answer(const StepContext& context, const Surroundings& surroundings, Team* team);
  void age(const StepContext& context, std::uint32_t run);
  void renumber();
  void list_slots();
  void spread_colors(Team* team);

  const FluidKernels& kernels_;
  const std::vector<Drain>& drains_;
  Neighbourhood neighbourhood_;
  Room room_;
  DropState start_;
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
