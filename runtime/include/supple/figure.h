// A character in a solver: capsules that follow its skeleton, and the actors that it wears.
#pragma once

#include <span>
#include <vector>

#include "supple/character.h"
#include "supple/solver.h"

namespace supple {

/// It holds handles, not the solver, so pass the same solver to every call.
class Figure {
 public:
  /// All that it remembers. A game that rolls its solver back keeps this beside the snapshot.
  struct Memory {
    struct Limb {
      std::uint32_t joint = 0;
      Pose rest;
    };

    AggregateId aggregate;
    std::vector<Limb> limbs;
    std::vector<ColliderId> colliders;  ///< One for each limb.
    std::vector<ActorId> worn;
    bool posed = false;
    std::array<Pose, 2> roots;  ///< The last but one, and the last.
  };

  /// Adds the capsules as one aggregate. They have the pose, material and filter of `like`.
  static Result<Figure> add(Solver& solver, std::span<const JointCapsule> capsules,
                            const ColliderDefinition& like = {});

  /// The actor needs a `skin` constraint, cooked for this character's joints. One that is removed is forgotten.
  void wear(ActorId actor) { memory_.worn.push_back(actor); }
  /// Call it before each `step` or `advance`, with what `Solver::pose_skin` takes. The first pose is taken at once.
  Status pose(Solver& solver, const Pose& root, std::span<const Transform> joints);
  /// Removes the capsules, and leaves what it wears.
  void remove(Solver& solver) const;

  AggregateId aggregate() const { return memory_.aggregate; }
  /// In the order of the capsules.
  std::span<const ColliderId> colliders() const { return memory_.colliders; }
  const Memory& memory() const { return memory_; }
  Memory& memory() { return memory_; }

  /// As in `SkinSettings`. A teleport carries the capsules and all that it wears.
  float teleport_distance = SkinSettings{}.teleport_distance;
  float teleport_angle = SkinSettings{}.teleport_angle;

 private:
  Memory memory_;
};

}  // namespace supple
