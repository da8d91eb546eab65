// Which properties a running actor may be given.
#pragma once

#include "cooked_data.h"

namespace supple {

/// Fails too for a change that would need cooking.
Status validate_changed_properties(const CookedData& data, const ActorProperties& properties);

}  // namespace supple
