#include "influences.h"

#include <algorithm>

#include "spelling.h"
#include "validation.h"

namespace supple {

Status check_influences(const Mesh& mesh) {
  if (mesh.influences.size() != mesh.positions.size() || mesh.joints.empty())
    return invalid("the mesh has no skin; it needs joints, and weights for each of its vertices", "mesh");
  for (std::size_t vertex = 0; vertex < mesh.influences.size(); ++vertex) {
    const auto& [indices, weights] = mesh.influences[vertex];
    const bool sound = std::ranges::max(indices) < mesh.joints.size() && std::ranges::min(weights) >= 0 &&
                       std::abs(weights[0] + weights[1] + weights[2] + weights[3] - 1) < 0.05F;
    if (!sound) {
      return invalid("vertex " + std::to_string(vertex) + " needs weights that add up to 1, on joints from 0 to " +
                         std::to_string(mesh.joints.size() - 1),
                     "mesh");
    }
  }
  return {};
}

Status check_joints(std::span<const Transform> joints, std::size_t wanted) {
  if (joints.size() < wanted)
    return invalid("give a matrix for each of the " + counted(wanted, "joint", "joints"), "joints");
  for (std::size_t i = 0; i < wanted; ++i) {
    const auto& [axes, origin] = joints[i];
    const float size = dot(axes[0], axes[0]) + dot(axes[1], axes[1]) + dot(axes[2], axes[2]) + dot(origin, origin);
    if (!(double{size} <= size_limit * size_limit))
      return invalid("the matrix of joint " + std::to_string(i) + " is not finite, or is far too large", "joints");
  }
  return {};
}

void InfluenceMixer::add(std::uint32_t index, float weight) {
  if (!(weight > 0)) return;
  const auto found = std::ranges::find(parts_, index, &std::pair<float, std::uint32_t>::second);
  if (found == parts_.end()) {
    parts_.emplace_back(weight, index);
  } else {
    found->first += weight;
  }
}

void InfluenceMixer::add(const Influences& influences, float share) {
  for (std::size_t i = 0; i < influences.indices.size(); ++i) add(influences.indices[i], influences.weights[i] * share);
}

Influences InfluenceMixer::take() {
  if (parts_.empty()) parts_.emplace_back(1.0F, 0U);
  std::ranges::sort(parts_, std::greater<>());
  parts_.resize(4, {0.0F, parts_[0].second});
  const float sum = parts_[0].first + parts_[1].first + parts_[2].first + parts_[3].first;
  Influences mixed;
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    mixed.indices[i] = parts_[i].second;
    mixed.weights[i] = parts_[i].first / sum;
  }
  parts_.clear();
  return mixed;
}

}  // namespace supple
