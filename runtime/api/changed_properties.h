// Which properties a running actor may be given.
#pragma once

#include "cooked_data.h"

namespace supple {

/// Fails too for a change that would need cooking.
Status validate_changed_properties(const CookedData& data, const ActorProperties& properties);

/// For an actor that goes from one blueprint to the next: it keeps each setting in which `given` differs from the last.
ActorProperties properties_after(const CookedData& last, const ActorProperties& given, const CookedData& next);

}  // namespace supple
