#include "pace.h"

namespace supple {

void Paces::reset(const SolverSettings& settings) {
  paces_.clear();
  paces_.push_back(std::make_unique<Pace>(Pace{0, settings, write_program(settings)}));
}

const Pace& Paces::find(int own_span, int substeps) {
  for (const auto& pace : paces_) {
    if (pace->own_span == own_span && pace->settings.substeps == substeps) return *pace;
  }
  SolverSettings settings = usual().settings;
  settings.substeps = substeps;
  if (own_span != 0)
    settings[ConstraintType::collision].enabled = settings[ConstraintType::particle_collision].enabled = false;
  return *paces_.emplace_back(std::make_unique<Pace>(Pace{own_span, settings, write_program(settings)}));
}

void Paces::trim() {
  constexpr std::size_t most_kept = 100;
  if (paces_.size() > most_kept) paces_.resize(1);
}

}  // namespace supple
