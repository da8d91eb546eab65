// Makes cooked data, and the settings of an actor, another size.
#pragma once

#include "cooked_data.h"
#include "resizing.h"

namespace supple {

/// Weight and stiffness change so that it hangs in the same shape under the same gravity, and cloth blows alike in the
/// same wind. Each number stays within its range.
void resize(ActorProperties& properties, ActorType type, float scale);
/// Gives what cooking the resized blueprint would, with the same particles.
void resize(CookedData& data, const Resizing& by);
void resize(std::span<Block<ShapeCluster>> blocks, const Resizing& by);
/// Fails if it would be too large or too small.
Status check_scale(const CookedData& data, float scale);

}  // namespace supple
