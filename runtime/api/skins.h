// What a figure shares with the calls that pose a skin.
#pragma once

#include "simulation.h"

namespace supple {

/// Teleports a skinned actor to one stride short of `root`, so that it keeps its speed when it is posed there.
Status carry_to_pose(Solver& solver, Simulation& world, ActorId actor, const Pose& root);

}  // namespace supple
