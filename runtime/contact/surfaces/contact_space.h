// An island's cloth, and the corners and creases of the colliders near it, as one set of points in one frame.
#pragma once

#include <vector>

#include "clusters.h"
#include "island.h"
#include "step_context.h"

namespace supple {

struct ContactBody {
  Actor* actor = nullptr;  ///< Null for a collider's part.
  Thing thing;
  std::uint32_t revision = 0;  ///< Of an actor.
  std::uint32_t part = 0;      ///< Of a collider.
  Filter filter;
  ContactMaterial material;
  bool has_surface = true;
  bool meets_itself = false;
  SlotRange points;
  SlotRange clusters;

  /// Of a collider. Its features were taken from `region`, in the part's own space.
  FoundCollider collider;
  Box region;
  Pose last_pose;
  /// Of its part, in the space, at the start and the end of the substep.
  std::array<Pose, 2> frames;
};

/// Against its own cloth, where a radius near the length of an edge would make neighbours collide.
float self_radius_of(const Actor& actor, std::uint32_t slot);

/// Actors' points come first, in the order of their slots.
class ContactSpace {
 public:
  enum Flag : std::uint8_t {
    sewn = 1,     ///< Two elements that both have such a point do not meet.
    tangled = 2,  ///< Through other cloth, so it meets none.
    pierced = 4,  ///< By a collider's crease, so it meets none.
    inside = 8,   ///< A collider, so it meets no crease.
  };

  enum class Readiness { nothing_to_do, unchanged, rebuilt };
  /// Matches the bodies to the island, and to the colliders that its tiles have found.
  Readiness prepare(const StepContext& context, const Island& island, int substep);
  /// Takes every point's place at the start and the end of the substep. Returns whether a collider has jumped.
  bool load(const StepContext& context, int substep);
  /// Gives the actors what has been done to `positions`, and takes back what is then done to them and to bodies.
  void store();
  void reload();
  /// For a dynamic body to answer: it has just moved one of the cloth's points.
  void note_push(const ContactBody& by, std::uint32_t point, Vec3 move, Vec3 normal, Vec3 contact,
                 float leverage) const;
  /// Whether one of the points is the cloth's, and does not collide with that collider.
  static bool is_exempt(std::span<const std::uint32_t> points, const ContactBody& cloth, const ContactBody& collider);

  /// False if an actor has blown up. Searching it would find every pair, or none.
  bool is_tame() const;
  bool meet(const StepContext& context, const ContactBody& a, const ContactBody& b) const;
  const ContactBody& body_at(std::uint32_t point) const;

  DVec3 origin;
  std::vector<ContactBody> bodies;
  Clusters clusters;
  std::uint32_t cloth_points = 0;

  std::vector<Float4> positions;
  std::vector<Float4> previous;
  std::vector<Float4> turns;  ///< As `PairSweep` has them. Empty until a collider turns.
  std::vector<Vec3> rest;     ///< In the blueprint, or in the part.
  std::vector<float> radii;
  std::vector<float> self_radii;
  /// How far a slow point may stray from its expected path before its pairs are found again.
  std::vector<float> slacks;
  std::vector<std::uint8_t> flags;

 private:
  friend struct Saved;
  struct Wanted {
    const NearPart* near;
    Box region;
  };

  Float4 shift_of(const ContactBody& body) const;
  void place(ContactBody& body, const std::array<Pose, 2>& poses);
  void list_colliders(const StepContext& context, const Island& island, int substep);
  bool matches(const Island& island);
  void rebuild(const Island& island);
  void add_actor(Actor& actor);
  void add_collider(const Wanted& wanted, float slack);
  void add_point(Vec3 at_rest, float radius, float self_radius, float slack);

  std::vector<Wanted> wanted_;
};

}  // namespace supple
