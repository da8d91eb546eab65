// An actor, or a part of a collider, as surface contact sees it.
#pragma once

#include <algorithm>

#include "actor.h"

namespace supple {

/// A cloth that was thicker than its triangles are wide would have pairs without number, and its neighbours would
/// collide. So against cloth, and more so against itself, its radius is at most a share of its edges.
struct ContactRadii {
  static ContactRadii of(const Actor& actor, std::uint32_t slot) {
    const float radius = actor.contact_radii()[slot];
    if (actor.strand) return {radius, radius, radius};
    const float edge = actor.data().spacings[slot];
    const bool is_cloth = actor.data().type == ActorType::cloth;
    if (actor.properties.material.collision == ContactForm::surface)
      return {radius, is_cloth ? std::min(radius, 0.4F * edge) : radius, std::min(radius, 0.2F * edge)};
    return {radius, is_cloth ? std::min(radius, 1.5F * edge) : radius, is_cloth ? std::min(radius, edge) : radius};
  }

  float to_colliders = 0;
  float to_actors = 0;
  float to_itself = 0;
};

struct ContactBody {
  /// With its points and its clusters numbered from those.
  static ContactBody of(Actor& actor, std::uint32_t first_point, std::uint32_t first_cluster);

  ContactRadii radii_at(std::uint32_t point) const {
    if (actor != nullptr) return ContactRadii::of(*actor, point - points.first);
    const float radius = part_shape().box.radius;
    return {radius, radius, radius};
  }
  /// Which of the radii count against the other.
  float ContactRadii::*radius_against(const ContactBody& other) const {
    if (actor == nullptr || other.actor == nullptr) return &ContactRadii::to_colliders;
    return this == &other ? &ContactRadii::to_itself : &ContactRadii::to_actors;
  }
  const Part& part_shape() const { return collider.definition->shape.data().parts[part]; }
  bool is_sheet() const { return actor != nullptr && has_surface && actor->data().type == ActorType::cloth; }
  /// A sheet, or the creases of a mesh that is no dynamic body's.
  bool yields() const { return actor != nullptr ? is_sheet() : collider.body == nullptr && part_shape().solid; }
  bool moves() const { return actor != nullptr || collider.kinematic; }
  bool meets(const ContactBody& other, const SolverSettings& settings) const;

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

/// Calls `visit(slot)` for the particles along a cloth's cuts and tears. Each has a copy in its cluster, at the same
/// place.
template <class Visit>
void for_each_lip(const CookedData& data, const Visit& visit) {
  if (!data.source || data.is_strand()) return;
  for (const Cluster& cluster : data.clusters.list) {
    if (cluster.starts[1] - cluster.starts[0] == 1 && &cluster != &data.clusters.list.back()) continue;
    data.clusters.for_each(cluster, 0, [&](const Triangle& a) {
      data.clusters.for_each(cluster, 0, [&](const Triangle& b) {
        if (a[0] != b[0] && data.rest[a[0]] == data.rest[b[0]]) visit(a[0]);
      });
    });
  }
}

/// That of a cloth's clusters. One is made if cooking has not done so.
const ClusterGraph& cluster_graph_of(Actor& actor);

}  // namespace supple
