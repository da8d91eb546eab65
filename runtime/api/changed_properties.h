// Which properties a running actor may be given.
#pragma once

#include "cooked_data.h"

namespace supple {

/// Fails too for a change that would need cooking.
Status validate_changed_properties(const CookedData& data, const ActorProperties& properties);

/// `next`, with each setting in which `given` differs from `cooked`.
ActorProperties with_changes(ActorProperties next, const ActorProperties& cooked, const ActorProperties& given);

}  // namespace supple
