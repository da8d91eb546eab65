#include "program.h"

#include <algorithm>

#include "actor_passes.h"
#include "island_passes.h"
#include "multilevel.h"
#include "schedule.h"

namespace supple {
namespace {

int count_rounds(const SolverSettings& settings) {
  int rounds = 1;
  const auto count = [&](ConstraintType type) {
    if (settings[type].enabled) rounds = std::max(rounds, settings[type].iterations);
  };
  ConstraintTypes::for_each([&](auto type) {
    if (runs_in(type, Stage::internal) || runs_in(type, Stage::inflate)) count(type.type);
  });
  count(ConstraintType::stitch);
  count(ConstraintType::pin);
  return rounds;
}

void write_round(Schedule& s) {
  using enum ConstraintType;
  s.open(Stage::internal);
  s.open(Stage::inflate);
  s.open(Stage::attach);
  s.as(stitch, StepPart::stitch).add(Operation::stitch, island_pass::stitch);
  s.as(pin, StepPart::pin).add(Scope::island, Operation::pin, actor_pass::pin);
  s.as(pin, StepPart::pin, body_mask).add(Operation::pin_bodies, island_pass::pin_bodies);
}

void write_substep(Schedule& s) {
  constexpr ConstraintType collision = ConstraintType::collision;
  s.open(Stage::predict);
  s.always(StepPart::bodies, body_mask).add(Operation::move_bodies, island_pass::move_bodies);
  s.always(StepPart::integration).add(Scope::tiles, Operation::integrate, actor_pass::integrate);
  s.always(StepPart::integration, rest_length_mask)
      .add(Scope::island, Operation::update_rest_lengths, actor_pass::update_rest_lengths);

  s.round = s.rounds - 1;
  s.open(Stage::coarse);
  s.as(ConstraintType::multilevel, StepPart::multilevel).add(Operation::solve_levels, multilevel::solve_levels);
  s.add(Scope::tiles, Operation::follow_levels, multilevel::follow_levels);

  for (s.round = 0; s.round < s.rounds; ++s.round) write_round(s);
  s.round = s.rounds - 1;
  s.open(Stage::direct);

  s.open(Stage::collide);
  s.as(collision, StepPart::collision).add(Scope::tiles, Operation::contact, actor_pass::contact);
  s.always(StepPart::bodies, body_mask).add(Operation::push_bodies, island_pass::push_bodies);
  s.as(collision, StepPart::collision, body_mask)
      .add(Scope::tiles, Operation::contact_again, actor_pass::contact_again);
  s.always(StepPart::particle_collision, surface_mask).add(Operation::surface_contact, island_pass::surface_contact);
  s.always(StepPart::fluid, fluid_mask).add(Operation::flow, island_pass::flow);
  s.always(StepPart::bodies, body_mask).add(Operation::settle_bodies, island_pass::settle_bodies);

  s.open(Stage::finish);
  s.as(collision, StepPart::collision).add(Scope::tiles, Operation::kick, actor_pass::kick);
}

}  // namespace

std::vector<Pass> write_program(const SolverSettings& settings) {
  Schedule s(settings);
  s.open(Stage::begin);
  s.always(StepPart::integration).add(Scope::tiles, Operation::begin, actor_pass::begin);
  s.open(Stage::air);
  s.rounds = count_rounds(settings);
  for (; s.substep < settings.substeps; ++s.substep) write_substep(s);
  s.open(Stage::end);
  s.always(StepPart::integration).add(Scope::tiles, Operation::correct, actor_pass::correct);
  s.add(Scope::tiles, Operation::measure, actor_pass::measure);
  return std::move(s.passes);
}

}  // namespace supple
