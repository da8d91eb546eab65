#include "hysteresis.h"

#include <algorithm>

namespace supple {
namespace {

// Shares of the load.
constexpr float sinking_loss = 0.06F;
constexpr float rolling_loss = 0.06F;
constexpr float swinging_loss = 0.003F;
// Below these it fades, so that it holds nothing up: m/s, m/s and rad/s.
constexpr float least_sinking = 0.02F;
constexpr float least_swinging = 0.005F;
constexpr float least_rolling = 0.002F;

}  // namespace

void Hysteresis::add(Vec3 load, Vec3 bearer_velocity) {
  load_ += load;
  bearer_velocity_ = bearer_velocity;
}

bool Hysteresis::set(const Body& body, const BodySlots& slots, const Screw& move, float substep) {
  const float load = length(load_);
  if (!(load > 1e-15F)) return false;
  // In the middle of a substep even a body at rest has a velocity.
  const Vec3 velocity = slots.last_velocity(body.slot).linear - bearer_velocity_;
  const auto against = [&](Vec3 v, float loss, float least) {
    return v * -std::min(loss * load / std::max(length(v), least), substep / (8 * body.inverse_mass));
  };
  resistance_ = against(load_ * (dot(velocity, load_) / (load * load)), sinking_loss, least_sinking) +
                against(velocity, swinging_loss, least_swinging);
  turn_ = slots.velocity(body.slot).angular * substep;
  rolling_drag_ = rolling_loss * load * body.reach / std::max(length(turn_ + move.angular), least_rolling * substep);
  return true;
}

void Hysteresis::add_to(std::array<std::array<double, 6>, 6>& matrix, std::array<double, 6>& right) const {
  for (int i = 0; i < 3; ++i) {
    const auto row = static_cast<std::size_t>(i);
    right[row] += double{resistance_[i]};
    matrix[3 + row][3 + row] += double{rolling_drag_};
    right[3 + row] -= double{rolling_drag_ * turn_[i]};
  }
}

}  // namespace supple
