#include "step_rate.h"

namespace supple {

void StepRates::reset(const SolverSettings& settings) {
  step_rates_.clear();
  step_rates_.push_back(std::make_unique<StepRate>(StepRate{0, settings, write_program(settings)}));
}

const StepRate& StepRates::find(int own_span, int substeps) {
  for (const auto& step_rate : step_rates_) {
    if (step_rate->own_span == own_span && step_rate->settings.substeps == substeps) return *step_rate;
  }
  SolverSettings settings = usual().settings;
  settings.substeps = substeps;
  if (own_span != 0)
    settings[ConstraintType::collision].enabled = settings[ConstraintType::particle_collision].enabled = false;
  return *step_rates_.emplace_back(std::make_unique<StepRate>(StepRate{own_span, settings, write_program(settings)}));
}

void StepRates::trim() {
  constexpr std::size_t most_kept = 100;
  if (step_rates_.size() > most_kept) step_rates_.resize(1);
}

}  // namespace supple
