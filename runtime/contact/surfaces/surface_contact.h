// Contact of edges and triangles: between actors, within one, and with the corners and creases of colliders.
#pragma once

#include "impact_zones.h"
#include "pair_list.h"

namespace supple {

/// One for each island that needs it. It keeps its pairs from step to step.
class SurfaceContact {
 public:
  /// After the particles have met the colliders. If no surfaces crossed at the start of the substep, none cross at
  /// its end, unless held particles force them through. Cloth that colliders pinch sinks into them instead.
  void run(const StepContext& context, Island& island, int substep);
  double last_used() const { return last_used_; }

 private:
  friend struct Saved;
  bool refresh_pairs(const StepContext& context, int substep);
  /// For a dry run.
  PairSweep sweep_for(const StepContext& context, PairState* states, float relaxation, float friction_share);
  /// In earnest, it takes one full sequential pass whatever the settings, since surfaces are about to cross.
  void solve(const StepContext& context, bool in_earnest);
  void solve(const StepContext& context, PairLists& lists, const ConstraintSettings& collision,
             const ConstraintSettings& friction);
  /// Runs the kernels with nothing to do, so that new pairs learn their sides.
  void measure_new(const StepContext& context);
  /// With `move_bodies`, dynamic ones then answer. Returns whether any did.
  bool meet_colliders_again(const StepContext& context, Island& island, int substep, bool move_bodies);
  /// Calls `visit(points)` for each pair that comes too close during the substep. Returns how many.
  template <class Visit>
  std::size_t for_each_breach(const StepContext& context, PairLists& lists, Visit&& visit);
  /// Finds the pairs of points that have been pushed off their paths.
  void catch_up(const StepContext& context, int substep);
  /// Returns false if it cannot be done, as when colliders pinch the cloth.
  bool clear_everything(const StepContext& context, Island& island, int substep);
  void clear_cloth(const StepContext& context, int substep);

  ContactSpace space_;
  ClusterSearch search_;
  PairFinder pairs_;
  ImpactZones zones_;
  std::vector<Float4> frozen_;
  bool may_be_tangled_ = true;
  bool among_bodies_ = false;
  double last_used_ = 0;
};

}  // namespace supple
