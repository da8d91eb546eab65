// The public solver: making one, its settings, and time.
#include <algorithm>
#include <thread>

#include "solver_state.h"
#include "spelling.h"

namespace supple {

std::vector<std::string_view> supported_isas() {
  std::vector<std::string_view> names;
  for (const Kernels& kernels : supported_kernels()) names.push_back(kernels.isa);
  return names;
}

Result<Solver> Solver::create(const SolverDefinition& definition) {
  constexpr int most_threads = 256;
  SUPPLE_TRY(validate(definition.settings));
  SUPPLE_TRY(validate({"threads", 0, most_threads, "0 is one for each core"}, definition.threads));
  if ((definition.jobs.start == nullptr) != (definition.jobs.wait == nullptr)) {
    return invalid("a job system needs both start and wait", "jobs");
  }
  const std::vector<Kernels> all = supported_kernels();
  const auto chosen = std::find_if(all.begin(), all.end(), [&](const Kernels& kernels) {
    return definition.isa == "auto" || definition.isa == kernels.isa;
  });
  if (chosen == all.end()) {
    std::string names = "auto";
    for (const Kernels& kernels : all) names += ", " + std::string(kernels.isa);
    return Error{ErrorCode::unsupported,
                 "no instruction set " + in_quotes(definition.isa) + " here; choose from " + names, "isa"};
  }
  const int cores = std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, most_threads);
  auto state = std::make_unique<State>(*chosen, definition.threads == 0 ? cores : definition.threads, definition.jobs);
  state->set_tag(definition.handle_tag ? *definition.handle_tag : new_handle_tag());
  state->set_settings(definition.settings);
  return Solver(std::move(state));
}

Solver::Solver(std::unique_ptr<State> state) : state_(std::move(state)) {}
Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;
Solver::~Solver() = default;

const SolverSettings& Solver::settings() const { return state_->settings(); }
std::string_view Solver::isa() const { return state_->kernels.isa; }
int Solver::threads() const { return state_->workers.size(); }
FrameTime Solver::last_frame() const { return state_->last_frame; }
double Solver::lag() const { return state_->unspent_time; }
double Solver::time() const { return state_->time(); }
std::span<const ActorId> Solver::recovered() const { return state_->recovered; }

Faults Solver::faults() const { return state_->faults; }

std::uint64_t Solver::hash() const {
  read_back();
  return state_->hash();
}

void Solver::set_profile(StepProfile* profile) { state_->profile = profile; }

Status Solver::set_settings(const SolverSettings& settings) {
  SUPPLE_TRY(validate(settings));
  // Whether a constraint is enabled decides which particles a skin holds.
  if (!std::ranges::equal(settings.constraints, this->settings().constraints, {}, &ConstraintSettings::enabled,
                          &ConstraintSettings::enabled)) {
    state_->actors.for_each([&](ActorId /*id*/, Actor& actor) { state_->recall(actor); });
    state_->recall_pools();
  }
  state_->set_settings(settings);
  return {};
}

void Solver::step() {
  state_->log.clear();
  state_->recovered.clear();
  state_->step();
}

int Solver::advance(double seconds) {
  state_->log.clear();
  state_->recovered.clear();
  if (seconds > 0 && std::isfinite(seconds)) return state_->advance(seconds);
  state_->last_frame.simulated = state_->last_frame.dropped = 0;
  return 0;
}

}  // namespace supple
