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

bool Hysteresis::set(const Screw& velocity, const Screw& move, float reach, float substep) {
  const float load = length(load_);
  if (!(load > 1e-20F)) return false;
  load_ = load_ / load;
  stride_ = Screw{velocity.linear - bearer_velocity_, velocity.angular} * substep;
  sinking_drag_ =
      sinking_loss * load / std::max(std::abs(dot(stride_.linear + move.linear, load_)), least_sinking * substep);
  swinging_drag_ = swinging_loss * load / std::max(length(stride_.linear + move.linear), least_swinging * substep);
  rolling_drag_ =
      rolling_loss * load * reach / std::max(length(stride_.angular + move.angular), least_rolling * substep);
  return true;
}

void Hysteresis::add_to(std::array<std::array<double, 6>, 6>& matrix, std::array<double, 6>& right) const {
  for (int i = 0; i < 3; ++i) {
    const auto row = static_cast<std::size_t>(i);
    for (int j = 0; j <= i; ++j)
      matrix[row][static_cast<std::size_t>(j)] += double{sinking_drag_ * load_[i] * load_[j]};
    right[row] -= double{sinking_drag_ * load_[i] * dot(stride_.linear, load_)};
    matrix[row][row] += double{swinging_drag_};
    right[row] -= double{swinging_drag_ * stride_.linear[i]};
    matrix[3 + row][3 + row] += double{rolling_drag_};
    right[3 + row] -= double{rolling_drag_ * stride_.angular[i]};
  }
}

}  // namespace supple
