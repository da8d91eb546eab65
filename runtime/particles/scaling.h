// Makes cooked data, and the settings of an actor, another size.
#pragma once

#include "cooked_data.h"
#include "resizing.h"

namespace supple {

/// Every force goes as the weight does: with the area for cloth, and otherwise with the volume.
struct Rescaling : Resizing {
  bool is_cloth = false;

  /// The power of the scale that a force goes as.
  int force() const { return is_cloth ? 2 : 3; }
  float compliance() const { return power(1 - force()); }
};

inline void multiply(std::optional<float>& value, float factor) {
  if (value) *value *= factor;
}

inline void multiply(std::span<float> values, float factor) {
  for (float& value : values) value *= factor;
}

/// Three rows of a block, from `first`.
template <class Type>
void multiply(Block<Type>& block, std::size_t first, Vec3 factors) {
  for (int axis = 0; axis < 3; ++axis) multiply(block.fields[first + static_cast<std::size_t>(axis)], factors[axis]);
}

/// Weight and stiffness change so that it hangs in the same shape under the same gravity, and cloth blows alike in the
/// same wind. Each number stays within its range.
void resize(ActorProperties& properties, ActorType type, float scale);
/// Gives what cooking the resized blueprint would, with the same particles.
void resize(CookedData& data, const Resizing& by);
/// Fails if it would be too large or too small.
Status check_scale(const CookedData& data, float scale);

}  // namespace supple
