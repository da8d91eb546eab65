// Collects the passes of a step, as its stages and the constraint types add them.
#pragma once

#include <optional>
#include <vector>

#include "program.h"

namespace supple {

class Schedule {
 public:
  explicit Schedule(const SolverSettings& given) : settings(given) {}

  // For a constraint type. Its passes are left out if it is not enabled. One with fewer iterations than the others
  // joins in for the last rounds.

  Stage stage() const { return stage_; }
  bool is_last_substep() const { return substep + 1 == settings.substeps; }
  void add(Scope scope, Operation operation, ActorPass run) { add(owner_, scope, operation, run, nullptr); }
  void add(Operation operation, IslandPass run) { add(owner_, Scope::island, operation, nullptr, run); }
  /// On every patch. `freeze` comes first, in parallel mode.
  void add_batch(ActorPass freeze, ActorPass project) { add_batch({owner_, freeze, project}); }
  /// For a batch that a `Sheet` has packed. Those of neighbouring types take each tile and seam together.
  void add_sheet_batch(ActorPass freeze, ActorPass project) { waiting_.push_back({owner_, freeze, project}); }
  /// Fills each actor's `normals`.
  void add_normals();

  // For `write_program`.

  /// Starts a stage, with the passes of the types that run in it.
  void open(Stage next);
  /// What is added next belongs to this type, and is only for actors that have `also` too.
  Schedule& as(ConstraintType type, StepPart part, TypeMask also = 0);
  /// The same for what no settings govern.
  Schedule& always(StepPart part, TypeMask needs = 0);

  const SolverSettings& settings;
  std::vector<Pass> passes;
  int substep = 0;
  int round = 0;
  int rounds = 1;

 private:
  struct Owner {
    std::optional<ConstraintType> type;
    StepPart part = {};
    TypeMask needs = 0;
  };
  struct BatchPasses {
    Owner owner;
    ActorPass freeze;
    ActorPass project;
  };

  void add(const Owner& owner, Scope scope, Operation operation, ActorPass on_actor, IslandPass on_island);
  void add_batch(const BatchPasses& batch);
  void add_waiting();

  Stage stage_ = Stage::begin;
  Owner owner_;
  std::vector<BatchPasses> waiting_;
};

}  // namespace supple
