// The public solver: stepping somewhere other than on the CPU.
#include "solver_state.h"

namespace supple {

Offload* Backend::offload_of(const Solver& solver) const {
  return solver.state_->backend.get() == this ? solver.state_->offload.get() : nullptr;
}

void Solver::set_backend(std::shared_ptr<Backend> backend) {
  if (backend == state_->backend) return;
  state_->actors.for_each([&](ActorId /*id*/, Actor& actor) { state_->recall(actor); });
  state_->recall_pools();
  state_->offload = backend ? backend->serve(*state_) : nullptr;
  state_->backend = std::move(backend);
}

Result<Whereabouts> Solver::whereabouts(ActorId actor) const {
  const Actor* found = state_->actors.find(actor);
  const Fluid* fluid = state_->fluids.find(actor);
  if (found == nullptr && fluid == nullptr) return stale("actor");
  if (!state_->offload) return Whereabouts{};
  return found != nullptr ? state_->offload->whereabouts(*found) : state_->offload->whereabouts(*fluid->pool);
}

void Solver::read_back() const {
  if (state_->offload) state_->offload->read_back();
}

}  // namespace supple
