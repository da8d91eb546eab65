#include "contact_body.h"

namespace supple {

ContactBody ContactBody::of(Actor& actor, std::uint32_t first_point, std::uint32_t first_cluster) {
  const Material& material = actor.properties.material;
  return {&actor,
          {actor.id},
          actor.revision,
          0,
          actor.filter,
          material.contact,
          material.collision == ContactForm::surface,
          actor.uses(ConstraintType::particle_collision),
          {first_point, first_point + actor.data().size()},
          {first_cluster, first_cluster + static_cast<std::uint32_t>(actor.data().clusters.list.size())}};
}

bool ContactBody::meets(const ContactBody& other, const SolverSettings& settings) const {
  if (actor == nullptr || other.actor == nullptr)
    return actor != other.actor && has_surface && other.has_surface && filter.meets(other.filter);
  return settings[ConstraintType::particle_collision].enabled &&
         (this == &other ? meets_itself : filter.meets(other.filter));
}

const ClusterGraph& cluster_graph_of(Actor& actor) {
  const CookedData& data = actor.data();
  if (data.clusters.graph) return *data.clusters.graph;
  if (!actor.own_graph)
    actor.own_graph = std::make_shared<const ClusterGraph>(data.clusters, data.rest, data.triangles);
  return *actor.own_graph;
}

}  // namespace supple
