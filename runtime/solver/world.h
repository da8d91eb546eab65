// Everything that a solver owns, and the step over all of it.
#pragma once

#include <vector>

#include "attachment.h"
#include "bundling.h"
#include "island.h"
#include "program.h"
#include "slot_map.h"
#include "team.h"

namespace supple {

class World {
 public:
  World(const Kernels& chosen, int threads, JobSystem jobs) : kernels(chosen), team(threads, jobs) {}

  const SolverSettings& settings() const { return settings_; }
  void set_settings(const SolverSettings& settings);
  double time() const { return time_; }

  /// Moving frames go `progress` of the way to their targets.
  void step(float progress);
  std::uint64_t hash() const;

  /// Call after an actor or a stitch comes or goes, or an actor is paused or resumed.
  void regroup() { islands_stale_ = true; }
  /// Call after a zone or a collider comes, goes or changes.
  void relist() { lists_stale_ = true; }
  void wake_all();

  Kernels kernels;
  Team team;
  SlotMap<ActorId, Actor> actors;
  SlotMap<AttachmentId, Attachment> attachments;
  SlotMap<StitchId, Sewing> sewings;
  SlotMap<ZoneId, ForceZone> zones;
  SlotMap<ColliderId, ColliderDefinition> colliders;

 private:
  void find_islands();
  void step_islands(const StepContext& context);

  SolverSettings settings_;
  std::vector<Pass> program_;
  double time_ = 0;
  bool islands_stale_ = false;
  bool lists_stale_ = false;
  std::vector<Island> islands_;
  std::vector<Island*> awake_;
  std::vector<std::span<Island* const>> groups_;
  std::vector<BundleScratch> scratch_;  // For each thread.
  std::vector<ForceZone> zone_list_;
  std::vector<ColliderDefinition> collider_list_;
};

}  // namespace supple
