#include "budget.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace supple::plugin {
namespace {

// Of the solver's substeps, by level. At the last but one, a skin also takes every second step.
constexpr std::array<float, lowest_level> substep_shares = {1, 0.8F, 0.6F, 0.5F, 0.4F, 0.3F, 0.2F, 0.2F};
constexpr double period = 0.1;  // s
// What a step costs besides its substeps, counted in those.
constexpr double overhead = 1;
// It aims a little under, and leaves the levels alone while it is this near.
constexpr double aim = 0.97;
constexpr double tolerance = 0.04;

Detail detail_at(Detail own, std::uint32_t level, int substeps, bool has_skin) {
  if (level == 0) return own;
  const float share = substep_shares[std::min(level, lowest_level - 1)];
  own.substeps = std::min(own.substeps, std::max(static_cast<int>(std::lround(share * static_cast<float>(substeps))),
                                                 std::min(substeps, 2)));
  if (level >= lowest_level - 1 && has_skin) own.interval = std::max(own.interval, 2);
  own.simulated = own.simulated && level < lowest_level;
  return own;
}

double units_for(const Detail& detail, double particles, int substeps) {
  return particles * (detail.simulated ? (std::min(detail.substeps, substeps) + overhead) / detail.interval : 0.1);
}

}  // namespace

void Budget::set(std::optional<float> milliseconds) {
  milliseconds_ = milliseconds;
  has_lowered_ = true;
}

void Budget::spend(double milliseconds) {
  if (milliseconds >= 0 && std::isfinite(milliseconds)) spent_.push_back(milliseconds);
}

// Those that cost nothing as it is are left at their level.
void Budget::list_claims(Solver& solver, ComponentTable& components) {
  claims_.clear();
  const int substeps = solver.settings().substeps;
  for (Component& component : components.slots) {
    if (component.role != Role::actor) continue;
    const Result<Cooked> cooked = solver.cooked(component.parts.actor);
    if (!cooked || cooked->particle_count() == 0) continue;
    const bool has_skin = cooked->properties().constraints.skin.has_value();
    const Detail detail = *solver.detail(component.parts.actor);
    if (detail != detail_at(component.own_detail, component.level, substeps, has_skin)) {
      component.own_detail = detail;  // The game has given it another.
      component.level = 0;
    }
    const ActorState state = *solver.actor_state(component.parts.actor);
    const bool is_idle = state.paused || (state.asleep && component.level < lowest_level) || state.culled;
    if (!is_idle || !is_set())
      claims_.push_back({&component, static_cast<double>(cooked->particle_count()), has_skin, 0});
  }
}

// Each cut goes to the actor that has the most detail for its importance. None stops until no other cut is left.
void Budget::share_out(int substeps) {
  const auto units_at = [&](const Claim& claim, std::uint32_t level) {
    return units_for(detail_at(claim.actor->own_detail, level, substeps, claim.has_skin), claim.particles, substeps);
  };
  double in_use = 0;
  double wanted = 0;
  cuts_.clear();
  for (std::uint32_t i = 0; i < claims_.size(); ++i) {
    in_use += units_at(claims_[i], claims_[i].actor->level);
    wanted += units_at(claims_[i], 0);
    for (std::uint32_t level = 0; level < lowest_level; ++level)
      cuts_.push_back({level + 1 == lowest_level, claims_[i].actor->importance / substep_shares[level], i});
  }
  // The median, since the system may have taken the core away for one of them.
  const auto middle = spent_.begin() + std::ssize(spent_) / 2;
  std::ranges::nth_element(spent_, middle);
  const double measured = std::max(*middle, 1e-6) / std::max(in_use, 1.0);
  unit_cost_ = unit_cost_ > 0 ? unit_cost_ + (measured - unit_cost_) / 2 : measured;
  const double allowed = aim * double{*milliseconds_} / unit_cost_;
  if (std::abs(allowed - allowed_) > tolerance * allowed) allowed_ = allowed;
  std::ranges::sort(cuts_, [](const Cut& a, const Cut& b) { return a < b; });
  for (const Cut& cut : cuts_) {
    if (wanted <= allowed_) break;
    Claim& claim = claims_[cut.claim];
    wanted -= units_at(claim, claim.level) - units_at(claim, claim.level + 1);
    ++claim.level;
  }
}

void Budget::keep(Solver& solver, ComponentTable& components, double seconds) {
  waited_ += seconds;
  if (waited_ < period || (is_set() ? spent_.empty() : !has_lowered_)) return;
  waited_ = 0;
  const int substeps = solver.settings().substeps;
  list_claims(solver, components);
  if (is_set()) share_out(substeps);
  spent_.clear();
  has_lowered_ = false;
  for (const auto& [actor, particles, has_skin, level] : claims_) {
    if (level != actor->level) {
      actor->level = level > actor->level ? actor->level + 1 : actor->level - 1;
      static_cast<void>(
          solver.set_detail(actor->parts.actor, detail_at(actor->own_detail, actor->level, substeps, has_skin)));
    }
    has_lowered_ = has_lowered_ || actor->level != 0;
  }
}

}  // namespace supple::plugin
