// Contact of edges and triangles: between actors, within one, and with the corners and creases of colliders.
#pragma once

#include "impact_zones.h"
#include "pair_list.h"

namespace supple {

/// One for each island that needs it. It keeps its pairs from step to step.
class SurfaceContact {
 public:
  /// After the particles have met the colliders. If no surfaces crossed at the start of the substep, none cross at
  /// its end, unless held particles or moving colliders force them through.
  void run(const StepContext& context, const Island& island, int substep);

 private:
  bool refresh_pairs(const StepContext& context, int substep);
  void solve(const StepContext& context);
  void solve(const StepContext& context, PairLists& lists, const ConstraintSettings& collision,
             const ConstraintSettings& friction);
  /// Runs the kernels with nothing to do, so that new pairs learn their sides.
  void measure(const StepContext& context, bool only_new);
  void meet_colliders_again(const StepContext& context, const Island& island, int substep);
  /// Calls `visit(points)` for each pair that comes too close during the substep. Returns how many.
  template <class Visit>
  std::size_t for_each_breach(const StepContext& context, Visit&& visit);
  void prevent_crossings(const StepContext& context, const Island& island, int substep);

  ContactSpace space_;
  ClusterSearch search_;
  PairFinder pairs_;
  ImpactZones zones_;
  std::vector<Float4> frozen_;
  bool may_be_tangled_ = true;
};

}  // namespace supple
