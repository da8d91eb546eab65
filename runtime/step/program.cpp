#include "program.h"

#include <algorithm>
#include <array>
#include <span>
#include <tuple>

namespace supple {
namespace {

using enum ConstraintType;

class Writer {
 public:
  explicit Writer(const SolverSettings& settings) : settings_(settings) {}

  std::vector<Pass> write() {
    add(Scope::island, Operation::place_anchors, tether);
    always(Operation::begin);
    normals(aerodynamic);
    add(Scope::tiles, Operation::prepare_plates, aerodynamic);
    for (const ConstraintType type :
         {tether, bend, distance, stretch_shear, bend_twist, shape_matching, volume, stitch, pin}) {
      if (settings_[type].enabled) rounds_ = std::max(rounds_, settings_[type].iterations);
    }
    for (substep_ = 0; substep_ < settings_.substeps; ++substep_) {
      with_bodies(Scope::island, Operation::move_bodies);
      always(Operation::integrate);
      passes_.push_back({Scope::island, Operation::update_rest_lengths, rest_length_mask, substep_, {}});
      for (round_ = 0; round_ < rounds_; ++round_) write_round();
      round_ = rounds_ - 1;
      passes_.push_back({Scope::island, Operation::chain, mask_of(chain), substep_, {}});
      if (substep_ + 1 < settings_.substeps) add(Scope::island, Operation::place_anchors, tether);
      add(Scope::tiles, Operation::contact, collision);
      with_bodies(Scope::island, Operation::push_bodies);
      add(Scope::tiles, Operation::contact_again, collision, body_mask);
      passes_.push_back({Scope::island, Operation::surface_contact, surface_mask, substep_, {}});
      passes_.push_back({Scope::island, Operation::flow, fluid_mask, substep_, {}});
      with_bodies(Scope::island, Operation::settle_bodies);
      add(Scope::tiles, Operation::skin, skin);  // Last, so that nothing can push a particle past its limits.
      add(Scope::tiles, Operation::kick, collision);
    }
    always(Operation::correct);
    always(Operation::measure);
    return std::move(passes_);
  }

 private:
  // Later passes win, so the order runs from soft to hard.
  void write_round() {
    const std::size_t first = passes_.size();
    write_internal();
    for (Pass& pass : std::span(passes_).subspan(first)) pass.internal = true;
    normals(volume);
    add(Scope::tiles, Operation::sum_volume, volume);
    add(Scope::island, Operation::solve_volume, volume);
    add(Scope::tiles, Operation::inflate, volume);
    add(Scope::island, Operation::stitch, stitch);
    add(Scope::island, Operation::pin, pin);
    add(Scope::island, Operation::pin_bodies, pin, body_mask);
  }

  void write_internal() {
    add(Scope::tiles, Operation::tether, tether);
    if (settings_[bend].mode == SolveMode::sequential && settings_[distance].mode == SolveMode::sequential) {
      for (const Scope scope : scopes) {
        add(scope, Operation::bend, bend);
        add(scope, Operation::distance, distance);
      }
    } else {
      batch(Operation::freeze_for_bend, Operation::bend, bend);
      batch(Operation::freeze_for_distance, Operation::distance, distance);
    }
    if (rod_is_one_sweep(settings_)) {
      batch(Operation::freeze_for_rod, Operation::rod, stretch_shear);
    } else {
      batch(Operation::freeze_for_rod, Operation::stretch_shear, stretch_shear);
      batch(Operation::freeze_for_rod, Operation::bend_twist, bend_twist);
    }
    batch(Operation::freeze_for_shapes, Operation::shape_matching, shape_matching);
  }

  void batch(Operation freeze, Operation project, ConstraintType type) {
    if (settings_[type].mode == SolveMode::parallel) add(Scope::tiles, freeze, type);
    for (const Scope scope : scopes) add(scope, project, type);
  }

  void normals(ConstraintType type) {
    add(Scope::tiles, Operation::clear_normals, type);
    for (const Scope scope : scopes) add(scope, Operation::sum_normals, type);
  }

  void always(Operation operation) { passes_.push_back({Scope::tiles, operation, 0, substep_, {}}); }

  void with_bodies(Scope scope, Operation operation) { passes_.push_back({scope, operation, body_mask, substep_, {}}); }

  // A type with fewer iterations than the others joins in for the last rounds.
  void add(Scope scope, Operation operation, ConstraintType type, TypeMask also = 0) {
    const int first_round = rounds_ - settings_[type].iterations;
    if (!settings_[type].enabled || round_ < first_round) return;
    passes_.push_back(
        {scope, operation, mask_of(type) | also, substep_, {round_ == first_round, round_ + 1 == rounds_}});
  }

  static constexpr std::array scopes = {Scope::tiles, Scope::seams, Scope::island};
  const SolverSettings& settings_;
  std::vector<Pass> passes_;
  int substep_ = 0;
  int round_ = 0;
  int rounds_ = 1;
};

}  // namespace

bool rod_is_one_sweep(const SolverSettings& settings) {
  const auto terms = [&](ConstraintType type) {
    return std::tuple(settings[type].enabled, settings[type].iterations, settings[type].mode,
                      settings[type].relaxation);
  };
  return terms(stretch_shear) == terms(bend_twist);
}

std::vector<Pass> write_program(const SolverSettings& settings) { return Writer(settings).write(); }

}  // namespace supple
