// What a new blueprint gets for its mesh, from `supple new` and from the editor alike.
#pragma once

#include "supple/blueprint.h"

namespace supple::defaults {

/// Metres for each unit of a mesh that is `size` units across. Nothing if no common unit gives a size that makes sense.
std::optional<float> scale_for(float size);
/// The median length of its edges, in its own unit. It must have an edge.
float typical_edge(const Mesh& mesh);
/// For a cloth whose edges are so many metres long.
float radius_for(float edge);
struct Softness {
  float spacing;
  float radius;
  float jelly_stiffness;
};
/// For a softbody that is `size` metres across, whose particles cooking put `spacing` apart.
Softness softness_for(float size, float spacing);
/// The highest band of a standing mesh, or the far edge of one that lies flat.
Box top_of(const Box& bounds);
/// Whether it can keep its air.
bool is_closed(const Mesh& mesh);
/// To so many significant digits.
float rounded(float value, int digits);

}  // namespace supple::defaults
