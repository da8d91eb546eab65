// One of each kind of shape, for tests that must hold for all.
#pragma once

#include <string>

#include "scenes.h"

namespace supple::testing {

inline const std::array<std::string, 9> solid_kinds = {
    "sphere", "capsule", "box", "cylinder", "hull", "mesh", "height field", "distance field", "compound"};

/// Each is about a metre wide, and its top is at y = 0.5, over the origin.
inline Shape solid(const std::string& kind) {
  const Quat lying = Quat::from_degrees({90, 0, 0});
  if (kind == "sphere") return must(Shape::sphere(0.5F));
  if (kind == "capsule") return must(Shape::capsule(0.4F, 0.2F));
  if (kind == "box") return must(Shape::box({0.8F, 1, 0.9F}));
  if (kind == "cylinder") return must(Shape::cylinder(0.45F, 1));
  if (kind == "hull") return must(Shape::hull(make_ball(0.5F, 3).positions));
  if (kind == "mesh") return must(Shape::mesh(make_ball(0.5F, 5)));
  if (kind == "distance field") return must(Shape::distance_field(make_ball(0.5F, 8), 24));
  if (kind == "compound")
    return must(Shape::compound(
        std::array<PlacedShape, 2>{{{solid("cylinder"), {{0, 0.05, 0}, lying}}, {solid("capsule"), {{0, -0.1, 0}}}}}));
  const Shape hill = must(Shape::height_field({3, {0.3F, 0.4F, 0.3F, 0.4F, 0.5F, 0.4F, 0.3F, 0.4F, 0.3F}, 0.5F}));
  return must(Shape::compound(std::array<PlacedShape, 1>{{{hill, {{-0.5, 0, -0.5}}}}}));
}

}  // namespace supple::testing
