// How many substeps an island takes in a step, and the passes that it runs for them.
#pragma once

#include <memory>
#include <vector>

#include "program.h"

namespace supple {

struct StepRate {
  /// For an actor that takes a long step of its own and touches nothing: how many of the solver's substeps that covers.
  /// Zero for any other.
  int own_span = 0;
  SolverSettings settings;  ///< With its own number of substeps.
  std::vector<Pass> program;
};

class StepRates {
 public:
  void reset(const SolverSettings& settings);
  /// That of a whole step, in full detail.
  const StepRate& usual() const { return *step_rates_[0]; }
  /// It holds until the next `reset` or `trim`.
  const StepRate& find(int own_span, int substeps);
  /// Forgets all but the usual one, if uneven frames have asked for too many.
  void trim();

 private:
  std::vector<std::unique_ptr<StepRate>> step_rates_;
};

}  // namespace supple
