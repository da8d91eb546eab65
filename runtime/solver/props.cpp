#include "props.h"

#include <algorithm>

namespace supple {
namespace {

constexpr int sharing_rounds = 4;
constexpr int prop_rounds = 6;

Vec3 limited(Vec3 v, float most) { return v * std::min(most / (length(v) + 1e-30F), 1.0F); }

float added_load(const Prop& prop) {
  const auto& [body, support] = prop.sides;
  if (!(prop.normal_weight > 0)) return 0;  // It is locked that way.
  return (prop.depth + dot(body.answered() - support.answered(), prop.normal)) / prop.normal_weight;
}

void press(Prop& prop, float added) {
  const float load = std::max(prop.load + added, 0.0F);
  const Vec3 change = prop.normal * (load - std::exchange(prop.load, load));
  prop.sides[0].push(-change);
  prop.sides[1].push(change);
}

// Gauss-Seidel would put the whole load on the first few, and the rest of the cloth would slide out between them.
void share_load(std::span<Prop> props) {
  for (int round = 0; round < sharing_rounds; ++round) {
    for (Prop& prop : props) {
      const auto count = [](const Prop::Side& side) { return side.body != nullptr ? side.answer->prop_count : 0; };
      prop.share = added_load(prop) / static_cast<float>(std::max(count(prop.sides[0]), count(prop.sides[1])));
    }
    for (Prop& prop : props) press(prop, prop.share);
  }
}

// The particle is far lighter than what rubs it, so both grips are found together: first as if both held, and then
// each from the other.
void rub(Prop& prop) {
  auto& [body, support] = prop.sides;
  // How far the particle would move over each side, if neither gripped it.
  const auto slip_over = [&](const Prop::Side& side) {
    const Vec3 slip = prop.move - (side.move + side.answered() - side.grip * side.slip_weight);
    return slip - prop.normal * dot(slip, prop.normal);
  };
  const float w = prop.weight;
  const float a = body.slip_weight;
  const float b = support.slip_weight;
  const Vec3 over_body = slip_over(body);
  const Vec3 over_support = slip_over(support);
  Vec3 on_body;
  Vec3 on_support;
  if (w == 0) {
    if (!(a + b > 0)) return;
    on_body = limited((over_body - over_support) / (a + b), prop.load * std::min(body.friction, support.friction));
    on_support = -on_body;
  } else {
    on_body =
        limited((over_body * (w + b) - over_support * w) / (a * w + a * b + w * b + 1e-30F), prop.load * body.friction);
    on_support = limited((over_support - on_body * w) / (w + b), prop.load * support.friction);
    on_body = limited((over_body - on_support * w) / (w + a), prop.load * body.friction);
  }
  body.push(on_body - std::exchange(body.grip, on_body));
  support.push(on_support - std::exchange(support.grip, on_support));
}

}  // namespace

void solve_props(std::span<Prop> props) {
  for (Prop& prop : props) {
    // It stops the body, and never throws it.
    const float closing = dot(prop.sides[0].move - prop.sides[1].move, prop.normal);
    prop.depth = std::min(prop.depth, closing) + prop.escape;
    const Vec3 tangent = perpendicular(prop.normal);
    // One weight for every direction, or sliding friction would not oppose the slip.
    for (Prop::Side& side : prop.sides) {
      if (side.body != nullptr) ++side.answer->prop_count;
      prop.normal_weight += side.weight_along(prop.normal);
      const float along = side.weight_along(tangent);
      const float across = side.weight_along(cross(prop.normal, tangent));
      side.slip_weight = side.body != nullptr ? std::max({along + across - side.body->inverse_mass, along, across}) : 0;
    }
  }
  share_load(props);
  for (int round = 0; round < prop_rounds; ++round) {
    for (std::size_t i = 0; i < props.size(); ++i) {
      Prop& prop = props[round % 2 == 0 ? i : props.size() - 1 - i];
      press(prop, added_load(prop));
      rub(prop);
    }
  }
}

}  // namespace supple
