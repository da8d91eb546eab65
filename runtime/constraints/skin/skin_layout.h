// How an actor's particles follow a character.
#pragma once

#include <string>
#include <vector>

#include "blend.h"

namespace supple {

/// Arrays are by slot.
struct SkinLayout {
  /// Fills `blends` from the rest.
  void pack() { blends = influences.empty() ? std::vector<Block<Blend>>() : pack_blends(vertices, influences); }

  std::vector<std::string> joints;
  std::vector<Surface::Vertex> vertices;  ///< In the character's space, with normals that face away from it.
  std::vector<Influences> influences;     ///< Empty if it has no weights.
  std::vector<Block<Blend>> blends;
  std::vector<std::uint32_t> particles;  ///< As they were cooked: a copy that tearing has made has its parent's.
  Quat rotation;                         ///< From the blueprint's space to the character's.
  std::vector<float> distance_factors;
  std::vector<float> backstop_factors;
  std::vector<float> compliance_factors;
};

}  // namespace supple
