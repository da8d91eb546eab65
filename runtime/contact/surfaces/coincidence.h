// Surfaces that start in the same place, as when an actor is added twice, have no sides to keep to. Each is set a
// little way off those before it, and contact does the rest.
#pragma once

#include "pair_finder.h"

namespace supple {

/// Call when the space is new. The search is working memory. Returns whether it moved any point.
bool part_coincident_surfaces(const ContactJob& job, ContactSpace& space, ClusterSearch& search);

}  // namespace supple
