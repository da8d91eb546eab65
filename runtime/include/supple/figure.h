// A character in a solver: capsules that follow its skeleton, and the actors that it wears.
#pragma once

#include <optional>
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
    /// How long the move between those took, if they were carried by a teleport. Otherwise zero.
    double stride_seconds = 0;
    std::optional<Pose> vehicle;  ///< The last.
    float scale = 1;
    bool mirrored = false;
  };

  /// Adds the capsules as one aggregate. They have the pose, material and filter of `like`.
  /// A figure that is `mirrored` reflects its capsules and its poses along X. So must what it wears: see
  /// `Cooked::scaled`.
  static Result<Figure> add(Solver& solver, std::span<const JointCapsule> capsules, const ColliderDefinition& like = {},
                            bool mirrored = false);

  /// The actor needs a `skin` constraint, cooked for this character's joints. One that is removed is forgotten.
  void wear(ActorId actor) { memory_.worn.push_back(actor); }
  /// Call it before each `step` or `advance`, with what `Solver::pose_skin` takes. The first pose is taken at once.
  /// With a vehicle, all that it wears stands in that; see `Solver::set_vehicle`.
  Status pose(Solver& solver, const Pose& root, std::span<const Transform> joints,
              const std::optional<Vehicle>& vehicle = {});
  /// For a respawn: `Solver::reset` for all that it wears. Its next pose is taken at once.
  Status reset(Solver& solver);
  /// Makes it and all that it wears `scale` times as large as they were made, about its root. `pose` goes on taking the
  /// joints of the character at its own size. What it wears later must be scaled to suit.
  Status set_scale(Solver& solver, float scale);
  /// Removes the capsules, and leaves what it wears.
  void remove(Solver& solver) const;

  AggregateId aggregate() const { return memory_.aggregate; }
  /// In the order of the capsules.
  std::span<const ColliderId> colliders() const { return memory_.colliders; }
  const Memory& memory() const { return memory_; }
  Memory& memory() { return memory_; }

  /// As in `SkinSettings`. A move past these carries the capsules and all that it wears. Short of them, each garment
  /// goes by its own limits, and the capsules go with any that is teleported.
  std::optional<float> teleport_distance;
  std::optional<float> teleport_angle;

 private:
  friend struct Saved;
  Memory memory_;
};

}  // namespace supple
