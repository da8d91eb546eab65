// What cooking hands to the solver and to surfaces.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bend.h"
#include "clusters.h"
#include "distance.h"
#include "drive.h"
#include "face.h"
#include "link.h"
#include "rod.h"
#include "rope_bend.h"
#include "shape_matching.h"
#include "skin_layout.h"
#include "supple/cooking.h"
#include "surface_layout.h"
#include "tether.h"
#include "topology.h"

namespace supple {

/// Users number particles as the mesh does. The solver keeps them in *slots*, ordered so that neighbours in space
/// are neighbours in memory. Arrays here are by slot unless they say otherwise.
struct CookedData {
  struct NamedGroup {
    std::string name;
    std::vector<std::uint32_t> particles;
  };

  /// A connected, closed part of the mesh: a run of whole tiles.
  struct Piece {
    std::uint32_t first_tile = 0;
    std::uint32_t end_tile = 0;
    double rest_volume = 0;  ///< Negative if its faces point inwards.
    double rest_area = 0;
    bool torn = false;
  };

  ActorType type = ActorType::cloth;
  /// For an actor that has torn or been changed: what it was cooked as.
  std::optional<Cooked> source;
  ActorProperties properties;
  float scale = 1;
  Box bounds;
  std::vector<std::string> repairs;

  std::vector<std::uint32_t> particle_at_vertex;
  std::vector<std::uint32_t> vertex_at_particle;  ///< The nearest. Only with a `drive`.
  std::vector<std::uint32_t> slot_of_particle;
  std::vector<std::uint32_t> particle_in_slot;
  std::vector<NamedGroup> groups;  ///< Sorted by name.

  std::vector<Vec3> rest;
  std::vector<Vec3> start_pose;  ///< Empty if it starts at rest.
  std::vector<float> areas;
  std::vector<float> masses;  ///< At a density of one.
  std::vector<float> radius_factors;
  std::vector<float> tear_factors;
  /// Wound consistently. A strand has one for each segment, whose last two corners are the same. A softbody's
  /// join its outer particles.
  std::vector<Triangle> triangles;

  /// A tile is a run of slots that fits in the fastest cache. This ends with the particle count.
  std::vector<std::uint32_t> tile_starts;
  Batch<Distance> distance;
  Batch<Bend> bend;
  Batch<Face> faces;
  TetherSet tethers;
  std::vector<Piece> pieces;  ///< Only with a volume constraint.

  Clusters clusters;
  std::vector<float> spacings;  ///< The mean length of the edges at each particle.
  float longest_edge = 0;

  SurfaceLayout surface;
  Drive drive;  ///< Unless it is empty, the surface's particles are the mesh's own distinct points.
  SkinLayout skin;
  Batch<ShapeCluster> shapes;

  // Of a strand, whose slots are its particles.
  std::vector<Link> links;
  Batch<RopeBend> rope_bends;
  Batch<RodElement> rod;
  std::vector<float> inverse_gyrations;  ///< A particle's mass over its moment of inertia.
  std::vector<Vec3> unrolled;            ///< Its particles, laid out so that only neighbours are close.
  float spacing = 0;                     ///< The mean length of a segment when it was cooked. A softbody has one too.
  bool has_colors = false;
  TubeSettings tube;

  /// As `Cooked::scaled` has changed it. All of the above has these in it.
  float instance_scale = 1;
  bool mirrored = false;

  bool is_strand() const { return !links.empty(); }
  bool has_proxy() const { return type == ActorType::cloth && !drive.empty(); }
  bool is_oriented() const { return type == ActorType::rod || type == ActorType::bones; }
  const CookedData& first_form() const { return source ? source->data() : *this; }
  std::uint32_t size() const { return tile_starts.back(); }
  std::uint32_t tile_count() const { return static_cast<std::uint32_t>(tile_starts.size() - 1); }
  SlotRange tile(std::uint32_t index) const { return {tile_starts[index], tile_starts[index + 1]}; }
};

}  // namespace supple
