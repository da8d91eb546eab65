// Binds an actor's particles to a character's joints.
#pragma once

#include "cooked_data.h"

namespace supple {

/// Needs the slots, triangles and groups of `data`, and the three factors of its skin. Fills the rest of that.
Status cook_skin(const Blueprint& blueprint, CookedData& data);

}  // namespace supple
