// Contact of edges and triangles: between actors, within one, and with the corners and creases of colliders.
#pragma once

#include "common_motion.h"
#include "impact_zones.h"
#include "pair_solver.h"
#include "restraint.h"
#include "untangling.h"

namespace supple {

/// One for each island that needs it. It keeps its pairs from step to step.
class SurfaceContact {
 public:
  /// After the particles have met the colliders. If no surfaces crossed at the start of the substep, none cross at
  /// its end, unless held particles force them through. Cloth that colliders pinch sinks into them instead.
  void run(const StepContext& context, Island& island, int substep, WorkerGroup* workers);
  double last_used() const { return last_used_; }

 private:
  friend struct Saved;
  enum class Outcome { clear, pinched, out_of_work, blown_up };

  void begin_step(const StepContext& context);
  Outcome resolve(const ContactJob& job, bool jumped);
  /// Finds the pairs of points that have left their paths. Nothing if that went well.
  std::optional<Outcome> catch_up(const ContactJob& job, bool may_repack);
  /// In earnest, it takes one full sequential pass whatever the settings, since surfaces are about to cross.
  bool solve(const ContactJob& job, bool in_earnest);
  /// With `move_bodies`, dynamic ones then answer. Returns whether any did.
  bool meet_colliders_again(const ContactJob& job, bool move_bodies);
  void store(const ContactJob& job);
  void reload(const ContactJob& job);
  Outcome clear_everything(const ContactJob& job);
  Outcome clear_cloth(const ContactJob& job);
  void move_as_one(const ContactJob& job);
  bool goes_without(const StepContext& context) const;

  ContactSpace space_;
  PairFinder pairs_;
  Untangler untangler_;
  bool may_be_tangled_ = true;
  bool has_buried_ = false;
  double last_used_ = 0;
  Restraint restraint_;
  bool must_restart_ = false;
  std::int64_t work_left_ = 0;  // In this step.
  bool was_pinched_ = false;    // Likewise.

  bool has_searched_ = false;  // In this step.
  bool bodies_moved_ = false;  // Since the particles last met them all.
  PairSolver solver_;
  ImpactZones zones_;
  CommonMotion common_;
};

}  // namespace supple
