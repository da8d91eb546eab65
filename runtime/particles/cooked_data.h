// What cooking hands to the solver and to surfaces.
//
// Users number particles as the mesh does. The solver keeps them in *slots*, ordered so that neighbours in space are
// neighbours in memory. Arrays here are by slot unless they say otherwise.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cluster_graph.h"
#include "constraint_types.h"
#include "drive.h"
#include "face.h"
#include "joined.h"
#include "link.h"
#include "supple/cooking.h"
#include "supple/geometry/topology.h"
#include "surface_layout.h"

namespace supple {

/// What it was made from.
struct CookedOrigin {
  ActorType type = ActorType::cloth;
  /// For an actor that has torn or been changed: what it was cooked as.
  std::optional<Cooked> source;
  ActorProperties properties;
  float scale = 1;
  Box bounds;
  std::vector<std::string> repairs;
  /// As `Cooked::scaled` has changed it. Everything else has these in it.
  float instance_scale = 1;
  bool mirrored = false;
};

struct ParticleLayout {
  struct NamedGroup {
    std::string name;
    std::vector<std::uint32_t> particles;
  };

  std::vector<std::uint32_t> particle_at_vertex;
  std::vector<std::uint32_t> vertex_at_particle;  ///< The nearest. Only with a `drive`.
  std::vector<std::uint32_t> slot_of_particle;
  std::vector<std::uint32_t> particle_in_slot;
  std::vector<NamedGroup> groups;  ///< Sorted by name.
  /// A tile is a run of slots that fits in the fastest cache. This ends with the particle count.
  std::vector<std::uint32_t> tile_starts;

  std::vector<Vec3> rest;
  std::vector<Vec3> start_pose;  ///< Empty if it starts at rest.
  std::vector<float> areas;
  std::vector<float> masses;  ///< At a density of one.
  std::vector<float> radius_factors;
  std::vector<float> tear_factors;
  /// For a tailored cloth: how long the edges at each particle are over those of `rest`, at most. Otherwise empty.
  std::vector<float> rest_scales;
};

/// Its triangles and edges, as they meet other things and the air.
struct ElementLayout {
  /// Wound consistently. A strand has one for each segment, whose last two corners are the same. A softbody's
  /// join its outer particles.
  std::vector<Triangle> triangles;
  Batch<Face> faces;  ///< Only if a constraint needs normals.
  Clusters clusters;
  std::vector<float> spacings;  ///< The mean length of the edges at each particle.
  float longest_edge = 0;
};

struct DrawnLayout {
  SurfaceLayout surface;
  Drive drive;  ///< Unless it is empty, the surface's particles are the mesh's own distinct points.
  bool has_colors = false;
  TubeSettings tube;
};

/// A strand's slots are its particles.
struct StrandLayout {
  std::vector<Link> links;
  std::vector<float> inverse_gyrations;  ///< A particle's mass over its moment of inertia.
  std::vector<Vec3> unrolled;            ///< Its particles, laid out so that only neighbours are close.
  float spacing = 0;                     ///< The mean length of a segment when it was cooked. A softbody has one too.
};

template <class... Types>
using CookedParts =
    Joined<CookedOrigin, ParticleLayout, ElementLayout, DrawnLayout, StrandLayout, typename Types::Data...>;

struct CookedData : ConstraintTypes::Into<CookedParts> {
  /// Of a cloth's edge. For a tailored one it may be a little too long.
  float slack_length(std::uint32_t a, std::uint32_t b) const {
    return length(rest[a] - rest[b]) * (rest_scales.empty() ? 1 : std::min(rest_scales[a], rest_scales[b]));
  }
  /// Gives the clusters their graph, if it is a cloth that will need it.
  void link_clusters() {
    if (type == ActorType::cloth && properties.material.self_collision)
      clusters.graph = std::make_shared<const ClusterGraph>(clusters, rest, triangles);
  }
  bool is_strand() const { return !links.empty(); }
  bool has_proxy() const { return type == ActorType::cloth && !drive.empty(); }
  bool is_oriented() const { return type == ActorType::rod || type == ActorType::bones; }
  const CookedData& first_form() const { return source ? source->data() : *this; }
  std::uint32_t size() const { return tile_starts.back(); }
  std::uint32_t tile_count() const { return static_cast<std::uint32_t>(tile_starts.size() - 1); }
  SlotRange tile(std::uint32_t index) const { return {tile_starts[index], tile_starts[index + 1]}; }
};

/// Adds a line between these two of the slots of each constraint.
template <class Type>
void add_lines_of(const CookedData& data, const Batch<Type>& batch, std::size_t from, std::size_t to,
                  std::vector<ConstraintLine>& lines) {
  for (std::uint32_t patch = 0; patch + 1 < batch.patch_starts.size(); ++patch) {
    for (std::uint32_t block = batch.patch_starts[patch]; block < batch.patch_starts[patch + 1]; ++block) {
      const auto& offsets = batch.blocks[block].offsets;
      for (std::uint32_t lane = 0; lane < batch.blocks[block].used_lanes(); ++lane) {
        lines.push_back({data.particle_in_slot[slot_at(offsets[from][lane])],
                         data.particle_in_slot[slot_at(offsets[to][lane])], data.tile_count() > 1 ? patch : block});
      }
    }
  }
}

inline bool needs_faces(const Constraints& constraints) {
  bool needs = false;
  ConstraintTypes::for_each(
      [&](auto type) { needs = needs || (type.needs_normals && constraints.*type.settings.place); });
  return needs;
}

}  // namespace supple
