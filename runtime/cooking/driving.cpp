#include "driving.h"

#include "drawn_mesh.h"
#include "influences.h"
#include "matrix.h"
#include "point_tree.h"

namespace supple {
namespace {

constexpr std::size_t most_candidates = 64;

// By least squares, along the two axes in which the neighbours spread most. None if they lie in a line.
std::vector<Drive::Spoke> spokes_at(std::uint32_t particle, const Armature& armature, double thinnest) {
  const auto way_to = [&](std::uint32_t other) {
    return widen(armature.particles[other] - armature.particles[particle]);
  };
  DMat3 spread{};
  for (const std::uint32_t other : armature.neighbours[particle])
    spread = spread + DMat3::outer(way_to(other), way_to(other));
  const PrincipalAxes principal = principal_axes(spread);
  std::array order = {0, 1, 2};
  std::ranges::stable_sort(order, std::greater<>(), [&](int axis) { return principal.values[axis]; });
  std::vector<Drive::Spoke> spokes;
  if (!(principal.values[order[1]] > thinnest * principal.values[order[0]])) return spokes;
  for (const std::uint32_t other : armature.neighbours[particle]) {
    const DVec3 along = principal.axes.back(way_to(other));
    const auto mix = [&](int axis) { return static_cast<float>(along[axis] / principal.values[axis]); };
    spokes.push_back({other, {mix(order[0]), mix(order[1])}});
  }
  return spokes;
}

// The four nearest of those within two steps. A weight falls to zero at the distance of the fifth, so it is continuous
// where the four change (Franke and Nielson 1980).
class Weigher {
 public:
  explicit Weigher(const Armature& armature) : armature_(armature), seen_(armature.particles.size(), no_index) {}

  Influences weigh(std::uint32_t point, Vec3 position) {
    near_.clear();
    const auto offer = [&](std::uint32_t particle) {
      if (near_.size() < most_candidates && std::exchange(seen_[particle], point) != point)
        near_.emplace_back(length(armature_.sites[particle] - position) + 1e-9F, particle);
    };
    offer(armature_.nearest[point]);
    for (std::size_t step = 0, first = 0; step < 2; ++step) {
      for (const std::size_t end = near_.size(); first < end; ++first) {
        const auto others = armature_.neighbours[near_[first].second];
        std::ranges::for_each(others.first(std::min(others.size(), most_candidates)), offer);
      }
    }
    std::ranges::sort(near_);
    const float least = near_.size() > 4 ? near_[0].first / near_[4].first * 0.999F : 0;
    for (const auto& [distance, particle] : std::span(near_).first(std::min<std::size_t>(near_.size(), 4))) {
      const float nearness = near_[0].first / distance - least;
      mixer_.add(particle, nearness * nearness);
    }
    return mixer_.take();
  }

 private:
  const Armature& armature_;
  std::vector<std::uint32_t> seen_;
  std::vector<std::pair<float, std::uint32_t>> near_;
  InfluenceMixer mixer_;
};

// Returns each particle's driver.
std::vector<std::uint32_t> add_drivers(std::span<const Influences> weights, const Armature& armature,
                                       CookedData& data) {
  std::vector<std::uint32_t> driver_of(armature.particles.size(), no_index);
  for (const Influences& influences : weights) {
    for (const std::uint32_t particle : influences.indices) driver_of[particle] = 0;
  }
  std::vector<std::vector<Drive::Spoke>> spokes;
  for (std::uint32_t particle = 0; particle < driver_of.size(); ++particle) {
    if (driver_of[particle] == no_index) continue;
    driver_of[particle] = static_cast<std::uint32_t>(spokes.size());
    spokes.emplace_back();
    // A cloth has no orientations to fall back on.
    if (!data.is_strand()) spokes.back() = spokes_at(particle, armature, data.type == ActorType::cloth ? 1e-8 : 0.03);
    const Transform frame =
        spokes.back().empty()
            ? Transform::of(armature.particles[particle], data.is_strand() ? data.links[particle].frame : Quat{})
            : frame_of(particle, spokes.back(), armature.particles);
    data.drive.drivers.push_back({particle, frame.inverse()});
  }
  data.drive.spokes.fill(spokes.size(), [&](const auto& put) {
    for (std::size_t driver = 0; driver < spokes.size(); ++driver) {
      for (const Drive::Spoke& spoke : spokes[driver]) put(driver, spoke);
    }
  });
  return driver_of;
}

void match_vertices(const WeldedMesh& welded, std::span<const Influences> weights, const Armature& armature,
                    CookedData& data) {
  std::vector<std::uint32_t> first_vertex(welded.points.size());
  data.particle_at_vertex.assign(welded.point_at_vertex.size(), no_index);
  for (auto vertex = static_cast<std::uint32_t>(welded.point_at_vertex.size()); vertex-- > 0;) {
    const std::uint32_t point = welded.point_at_vertex[vertex];
    if (point == no_index) continue;
    first_vertex[point] = vertex;
    data.particle_at_vertex[vertex] = weights[point].indices[0];
  }
  const PointTree tree(welded.points);
  for (const Vec3 site : armature.sites) data.vertex_at_particle.push_back(first_vertex[tree.nearest(site)]);
}

}  // namespace

void cook_drive(const Mesh& mesh, const WeldedMesh& welded, const Armature& armature, CookedData& data) {
  Weigher weigher(armature);
  std::vector<Influences> weights;
  weights.reserve(welded.points.size());
  for (std::uint32_t point = 0; point < welded.points.size(); ++point)
    weights.push_back(weigher.weigh(point, welded.points[point]));
  match_vertices(welded, weights, armature, data);
  const std::vector<std::uint32_t> driver_of = add_drivers(weights, armature, data);

  data.surface = cook_surface(mesh, welded);
  for (const SurfaceLayout::Vertex& vertex : data.surface.vertices) {
    for (std::uint32_t& index : data.drive.influences.emplace_back(weights[vertex.particle]).indices)
      index = driver_of[index];
  }
  std::vector<Surface::Vertex> vertices = blank_vertices(data.surface);
  std::vector<Vec3> sums;
  shade(data.surface, welded.points, sums, vertices);
  data.drive.blends = pack_blends(vertices, data.drive.influences);
}

}  // namespace supple
