#include "skin_cooking.h"

#include <map>
#include <numeric>

#include "influences.h"
#include "matrix.h"
#include "particle_sets.h"
#include "spelling.h"
#include "supple/geometry/welding.h"
#include "surface_cells.h"
#include "validation.h"

namespace supple {
namespace {

// A particle that is further from the body than this share of its height takes more from its neighbours than from it.
constexpr float snug_share = 0.035F;
constexpr int smoothing_rounds = 40;

// The place on the body that is nearest to a particle.
struct Footing {
  Influences influences;
  Vec3 away;
  float trust;
};

Result<std::vector<Footing>> find_footings(const Wearer& wearer, std::span<const Vec3> points) {
  const Result<WeldedMesh> welded = weld(*wearer.body);
  SUPPLE_TRY(welded);
  TriangleMesh body = {welded->points, welded->triangles};
  for (Vec3& point : body.points) point = point * wearer.scale;
  const float height = longest_side(bounds_of(body.points));
  if (!(height > 1e-4F) || !(longest_side(merged(bounds_of(body.points), Vec3{})) <= size_limit))
    return invalid("it is far too large or too small; set its scale");
  body.index();
  std::vector<Influences> at_point(body.points.size());
  for (std::size_t vertex = 0; vertex < welded->point_at_vertex.size(); ++vertex) {
    if (welded->point_at_vertex[vertex] != no_index)
      at_point[welded->point_at_vertex[vertex]] = wearer.body->influences[vertex];
  }
  std::vector<Footing> footings;
  InfluenceMixer mixer;
  for (const Vec3 point : points) {
    const MeshPoint near = *body.nearest(point, 1e18F);
    const Corners at = body.corners(near.triangle);
    for (std::size_t i = 0; i < 3; ++i) {
      mixer.add(at_point[body.triangles[near.triangle][i]],
                length(cross(at[(i + 1) % 3] - near.point, at[(i + 2) % 3] - near.point)) + 1e-12F * height * height);
    }
    const float gap = std::min(near.distance / (height * snug_share), 1e3F);
    footings.push_back({mixer.take(), body.normal(near.triangle), 1 / (1 + gap * gap * gap * gap * gap * gap)});
  }
  return footings;
}

// Where a garment hangs free, the nearest limb says little about how it should move, so the weights of the parts that
// fit closely spread into it (after Abdrashitov et al. 2023).
std::vector<Influences> spread_weights(std::span<const Footing> footings, const Buckets<>& neighbours) {
  std::vector<std::uint32_t> order(footings.size());
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::stable_sort(order, std::greater<>(), [&](std::uint32_t slot) { return footings[slot].trust; });
  std::vector<Influences> weights(footings.size());
  InfluenceMixer mixer;
  for (int round = 0; round < smoothing_rounds; ++round) {
    for (const std::uint32_t slot : order) {
      mixer.add(footings[slot].influences, footings[slot].trust + 1e-12F);
      for (const std::uint32_t other : neighbours[slot])
        mixer.add(weights[other], (1.25F - footings[slot].trust) / static_cast<float>(neighbours[slot].size()));
      weights[slot] = mixer.take();
    }
  }
  return weights;
}

// A backstop needs to know which side of each piece faces away from the body.
void face_outwards(std::span<const Footing> footings, const CookedData& data, std::vector<Vec3>& normals) {
  const std::vector<std::uint32_t> pieces = find_pieces(data.triangles, data.size());
  std::vector<double> votes(data.size());
  for (std::size_t slot = 0; slot < normals.size(); ++slot)
    votes[pieces[slot]] += double{dot(normals[slot], footings[slot].away) * footings[slot].trust};
  for (std::size_t slot = 0; slot < normals.size(); ++slot)
    normals[slot] = votes[pieces[slot]] < 0 ? -normals[slot] : normals[slot];
}

Status take_own_weights(const Mesh& mesh, CookedData& data) {
  SUPPLE_TRY(check_influences(mesh));
  SkinLayout& skin = data.skin;
  if (skin.joints.empty()) skin.joints = mesh.joints;
  const bool same = skin.joints == mesh.joints;
  std::map<std::string_view, std::uint32_t> numbers;
  for (std::uint32_t joint = 0; joint < skin.joints.size(); ++joint) numbers.emplace(skin.joints[joint], joint);
  std::vector<std::uint32_t> vertices = data.vertex_at_particle;
  vertices.resize(data.size());
  for (auto vertex = static_cast<std::uint32_t>(mesh.positions.size()); data.drive.empty() && vertex-- > 0;) {
    if (data.particle_at_vertex[vertex] != no_index) vertices[data.particle_at_vertex[vertex]] = vertex;
  }
  InfluenceMixer mixer;
  for (const std::uint32_t particle : data.particle_in_slot) {
    mixer.add(mesh.influences[vertices[particle]], 1);
    for (std::uint32_t& joint : skin.influences.emplace_back(mixer.take()).indices) {
      if (same) continue;
      const auto found = numbers.find(mesh.joints[joint]);
      if (found == numbers.end()) {
        return invalid("the mesh has weights for joint " + in_quotes(mesh.joints[joint]) +
                           ", which the character lacks; export both with one skeleton, or the mesh with no skin",
                       "mesh");
      }
      joint = found->second;
    }
  }
  return {};
}

}  // namespace

Status cook_skin(const Blueprint& blueprint, CookedData& data) {
  const Wearer wearer = blueprint.wearer.value_or(Wearer{});
  SUPPLE_TRY(validate_member({"wearer"}, wearer));
  SkinLayout& skin = data.skin;
  skin.rotation = Quat::from_degrees(wearer.rotation);
  skin.particles = data.particle_in_slot;
  std::vector<Vec3> points = data.rest;
  for (Vec3& point : points) point = wearer.position + skin.rotation * point;
  std::vector<Vec3> normals = normal_sums(points, data.triangles);

  if (wearer.body) {
    const Status sound = check_influences(*wearer.body);
    const auto footings = sound ? find_footings(wearer, points) : sound.error();
    if (!footings) return invalid("in the wearer, " + footings.error().message, "wearer");
    skin.joints = wearer.body->joints;
    if (data.type == ActorType::cloth) face_outwards(*footings, data, normals);
    std::vector<Edge> edges = sides_of(data.triangles);
    for (const Block<ShapeCluster>& block : data.shapes.blocks) {
      for (std::size_t i = block_lanes; i < ShapeCluster::arity * block_lanes; ++i)
        edges.push_back(
            {slot_at(block.offsets[0][i % block_lanes]), slot_at(block.offsets[i / block_lanes][i % block_lanes])});
    }
    if (blueprint.mesh.influences.empty())
      skin.influences = spread_weights(*footings, neighbours_along(std::move(edges), data.size()));
  }
  if (!blueprint.mesh.influences.empty()) SUPPLE_TRY(take_own_weights(blueprint.mesh, data));

  for (std::uint32_t slot = 0; slot < data.size(); ++slot) {
    // What is inside a softbody faces no way, and has no backstop.
    if (normals[slot] == Vec3{}) skin.backstop_factors[slot] = 1e6F;
    const Vec3 normal = normalized(normals[slot], {0, 1, 0});
    skin.vertices.push_back({points[slot], normal, perpendicular(normal)});
  }
  skin.pack();
  const std::string& group = data.properties.constraints.skin->group;
  if (group.empty()) return {};
  const auto held = find_group(data, group);
  if (!held) return invalid(held.error().message, "constraints.skin.group");
  for (const std::uint32_t particle : *held) {
    const std::uint32_t slot = data.slot_of_particle[particle];
    skin.distance_factors[slot] = skin.compliance_factors[slot] = 0;
  }
  return {};
}

}  // namespace supple
