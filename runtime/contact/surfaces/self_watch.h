// A cloth that is alone in its island steps with no self-collision for as long as it keeps clear of itself. One search
// over the whole step shows that, and a step in which it did not is taken again.
#pragma once

#include "island.h"

namespace supple {

/// Call when it has touched. It then goes on colliding with itself for a while.
void keep_self_contact(const StepContext& context, Actor& actor);

/// Cones can miss a crossing where slivers turn over, so one is looked for twice a second.
bool is_time_to_check(const StepContext& context);

/// After its actors have been prepared. It takes self-collision from the step if it may.
void watch_self_contact(const StepContext& context, Island& island);
/// After the step has run. If so, the next try has self-collision.
bool has_missed_self_contact(const StepContext& context, Island& island, WorkerGroup* workers);

}  // namespace supple
