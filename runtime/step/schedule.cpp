#include "schedule.h"

#include <algorithm>
#include <utility>

#include "actor_passes.h"

namespace supple {
namespace {

constexpr std::array scopes = {Scope::tiles, Scope::seams, Scope::island};

}  // namespace

void Schedule::add(const Owner& owner, Scope scope, Operation operation, ActorPass on_actor, IslandPass on_island) {
  add_waiting();
  Iteration iteration;
  if (owner.type) {
    const int first_round = rounds - settings[*owner.type].iterations;
    if (!settings[*owner.type].enabled || round < first_round) return;
    iteration = {round == first_round, round + 1 == rounds};
  }
  passes.push_back({scope, stage_, operation, iteration, owner.needs, substep, owner.type.value_or(ConstraintType{}),
                    owner.part, on_actor, on_island});
}

void Schedule::add_batch(const BatchPasses& batch) {
  if (settings[*batch.owner.type].mode == SolveMode::parallel)
    add(batch.owner, Scope::tiles, Operation::freeze, batch.freeze, nullptr);
  for (const Scope scope : scopes) add(batch.owner, scope, Operation::project, batch.project, nullptr);
}

void Schedule::add_waiting() {
  const std::vector<BatchPasses> batches = std::exchange(waiting_, {});
  const auto is_parallel = [&](const BatchPasses& b) { return settings[*b.owner.type].mode == SolveMode::parallel; };
  if (std::ranges::any_of(batches, is_parallel)) {
    for (const BatchPasses& batch : batches) add_batch(batch);
    return;
  }
  for (const Scope scope : scopes) {
    for (const BatchPasses& batch : batches) add(batch.owner, scope, Operation::project, batch.project, nullptr);
  }
}

void Schedule::add_normals() {
  add(Scope::tiles, Operation::clear_normals, actor_pass::clear_normals);
  for (const Scope scope : scopes) add(scope, Operation::sum_normals, actor_pass::sum_normals);
}

Schedule& Schedule::as(ConstraintType type, StepPart part, TypeMask also) {
  owner_ = {type, part, mask_of(type) | also};
  return *this;
}

Schedule& Schedule::always(StepPart part, TypeMask needs) {
  owner_ = {{}, part, needs};
  return *this;
}

void Schedule::open(Stage next) {
  struct Entry {
    int softness;
    ConstraintType type;
    StepPart part;
    void (*schedule)(Schedule&);
  };
  stage_ = next;
  std::array<Entry, constraint_type_count> entries{};
  std::size_t count = 0;
  ConstraintTypes::for_each([&]<class Type>(Type type) {
    if constexpr (!Type::stages.empty()) {
      if (runs_in(type, next)) entries[count++] = {Type::softness, Type::type, Type::part, Type::schedule};
    }
  });
  const std::span<Entry> chosen = std::span(entries).first(count);
  std::ranges::sort(chosen, std::greater(), [](const Entry& entry) { return std::pair(entry.softness, entry.type); });
  for (const Entry& entry : chosen) entry.schedule(as(entry.type, entry.part));
  add_waiting();
}

}  // namespace supple
