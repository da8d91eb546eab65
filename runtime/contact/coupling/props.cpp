#include "props.h"

#include <algorithm>

namespace supple {
namespace {

constexpr int prop_rounds = 8;

Vec3 limited(Vec3 v, float most) { return v * std::min(most / (length(v) + 1e-30F), 1.0F); }

// A prop that bears more than its body's mean gives a little. Otherwise the highest three would bear all, and the rest
// of the cloth would slide out between them.
void press(Prop& prop) {
  const auto& [body, support] = prop.sides;
  if (prop.is_borne || !(prop.normal_weight > 0)) return;  // With no weight, it is locked that way.
  BodyAnswer& answer = *body.answer;
  const auto count = static_cast<float>(answer.prop_count);
  const float give = body.body->inverse_mass + (support.body != nullptr ? support.body->inverse_mass : 0);
  const float lack = prop.depth + dot(body.answered() - support.answered(), prop.normal) -
                     give * (count * prop.load - answer.prop_load);
  const float load = std::max(prop.load + lack / (prop.normal_weight + give * (count - 1)), 0.0F);
  const float added = load - std::exchange(prop.load, load);
  answer.prop_load += added;
  body.push(prop.normal * -added);
  support.push(prop.normal * added);
}

// The particle is far lighter than what rubs it, so both grips are found together: first as if both held, and then
// each from the other.
void rub(Prop& prop) {
  auto& [body, support] = prop.sides;
  // How far the particle would move over each side, if neither gripped it.
  const auto slip_over = [&](const Prop::Side& side) {
    return square_to(prop.move - (side.move + side.answered() - side.grip * side.slip_weight), prop.normal);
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
    prop.sides[0].answer->prop_count += prop.is_borne ? 0 : 1;
    const Vec3 tangent = perpendicular(prop.normal);
    // One weight for every direction, or sliding friction would not oppose the slip.
    for (Prop::Side& side : prop.sides) {
      prop.normal_weight += side.weight_along(prop.normal);
      const float along = side.weight_along(tangent);
      const float across = side.weight_along(cross(prop.normal, tangent));
      side.slip_weight = side.body != nullptr ? std::max({along + across - side.body->inverse_mass, along, across}) : 0;
    }
  }
  for (int round = 0; round < prop_rounds; ++round) {
    for (std::size_t i = 0; i < props.size(); ++i) {
      Prop& prop = props[round % 2 == 0 ? i : props.size() - 1 - i];
      press(prop);
      rub(prop);
    }
  }
}

}  // namespace supple
