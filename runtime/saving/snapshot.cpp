// Saving a solver, and restoring it.
#include "snapshot.h"

#include "solver_state.h"

namespace supple {

Snapshot::Snapshot() = default;
Snapshot::Snapshot(Snapshot&& other) noexcept = default;
Snapshot& Snapshot::operator=(Snapshot&& other) noexcept = default;
Snapshot::~Snapshot() = default;

// If memory runs out, the snapshot is left empty.
void Solver::save(Snapshot& into) const {
  read_back();
  std::unique_ptr<Snapshot::Contents> contents = std::move(into.contents_);
  if (!contents) contents = std::make_unique<Snapshot::Contents>(state_->kernels);
  copy_world(*state_, contents->world, contents->world.fluids, contents->relocations);
  drop_what_is_stale(contents->world);
  contents->has_components = false;
  into.contents_ = std::move(contents);
}

// It fills a second world and then changes places with it, so running out of memory changes nothing.
Status Solver::restore(const Snapshot& snapshot) {
  if (snapshot.empty()) return invalid("nothing has been saved into this snapshot", "snapshot");
  std::shared_ptr<WorldCopy> standby = std::move(state_->standby);
  if (!standby) standby = std::make_shared<WorldCopy>(state_->kernels);
  copy_world(snapshot.contents_->world, standby->world, state_->fluids, standby->relocations);
  if (state_->offload) state_->offload->forget(nullptr);
  go_live(standby->world, *state_);
  state_->standby = std::move(standby);
  return {};
}

}  // namespace supple
