// Checking and mixing the weights of a skinned mesh.
#pragma once

#include <span>
#include <vector>

#include "supple/mesh.h"
#include "supple/result.h"

namespace supple {

/// Fails unless the mesh has sound influences for each of its positions.
Status check_influences(const Mesh& mesh);
/// Fails for a matrix that is not finite, or for too few.
Status check_joints(std::span<const Transform> joints, std::size_t wanted);

class InfluenceMixer {
 public:
  void add(std::uint32_t index, float weight);
  void add(const Influences& influences, float share);
  /// The four strongest, adding up to one. It starts again.
  Influences take();

 private:
  std::vector<std::pair<float, std::uint32_t>> parts_;
};

}  // namespace supple
