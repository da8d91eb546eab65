#include "solid_samples.h"

#include <map>

#include "disjoint_sets.h"
#include "point_tree.h"
#include "spelling.h"
#include "surface_cells.h"
#include "validation.h"
#include "winding.h"

namespace supple {
namespace {

constexpr double usual_solid_particles = 500;
constexpr double most_solid_particles = 250000;
// Inner particles lie on a body-centred cubic lattice, where each has eight nearest neighbours. It is a quarter of the
// points of a grid, whose step is this share of the spacing.
constexpr float grid_share = 0.63F;
constexpr float neighbour_reach = 1.5F;

double enclosed_volume(const WeldedMesh& mesh) {
  const std::vector<std::uint32_t> pieces = find_pieces(mesh.triangles, mesh.points.size());
  std::vector<double> volumes(std::ranges::max(pieces) + 1);
  const Vec3 middle = centre(bounds_of(mesh.points));
  for (const Triangle& t : mesh.triangles)
    volumes[pieces[t[0]]] += dot(widen(mesh.points[t[0]] - middle), widen(area_normal(t, mesh.points))) / 6;
  double sum = 0;
  for (const double volume : volumes) sum += std::abs(volume);
  return sum;
}

// Each triangle once. Two that face opposite ways enclose nothing, and are kept only if `flat_too`.
std::vector<Triangle> net_triangles(std::span<const Triangle> triangles, bool flat_too) {
  std::map<Triangle, int> counts;
  for (Triangle t : triangles) {
    std::rotate(t.begin(), std::min_element(t.begin(), t.end()), t.end());
    counts[{t[0], std::min(t[1], t[2]), std::max(t[1], t[2])}] += t[1] < t[2] ? 1 : -1;
  }
  std::vector<Triangle> net;
  for (const auto& [t, count] : counts) {
    if (count != 0 || flat_too) net.push_back(count < 0 ? Triangle{t[0], t[2], t[1]} : t);
  }
  return net;
}

// With a fan from one point of each.
void close_holes(std::vector<Triangle>& triangles, std::size_t count) {
  std::map<Edge, int> uses;
  for (const auto [a, b] : sides_of(triangles)) uses[{std::min(a, b), std::max(a, b)}] += a < b ? 1 : -1;
  std::erase_if(uses, [](const auto& entry) { return entry.second == 0; });
  DisjointSets holes(count);
  for (const auto& [edge, net] : uses) holes.join(edge[0], edge[1]);
  for (const auto& [edge, net] : uses) {
    const std::uint32_t hub = holes.find(edge[0]);
    if (hub != edge[0])
      triangles.push_back(net > 0 ? Triangle{edge[1], edge[0], hub} : Triangle{edge[0], edge[1], hub});
  }
}

class SolidSampler {
 public:
  SolidSampler(const Blueprint& blueprint, const WeldedMesh& welded)
      : blueprint_(blueprint),
        mesh_{welded.points, welded.triangles},
        winding_(welded.points, welded.triangles),
        bounds_(bounds_of(welded.points)),
        area_(area_of(welded.points, welded.triangles)),
        volume_(blueprint.sampling == Sampling::surface ? 0 : enclosed_volume(welded)) {
    mesh_.index();
  }

  Result<SolidSamples> sample() {
    SUPPLE_TRY(choose_spacing());
    const TriangleMesh fine = refined(mesh_.points, mesh_.triangles, spacing());
    std::vector<std::uint32_t> cell_of;
    if (blueprint_.sampling != Sampling::volume) cell_of = sample_surface(fine);
    const std::size_t outer = out_.particles.size();
    if (blueprint_.sampling != Sampling::surface) SUPPLE_TRY(sample_volume());
    if (out_.particles.size() < 4) {
      return invalid(blueprint_.sampling == Sampling::volume
                         ? "too few particles fit inside the mesh; give a smaller spacing, or sample its surface too"
                         : "the mesh gets fewer than four particles; give a smaller spacing",
                     "spacing");
    }
    if (static_cast<double>(out_.particles.size()) > 1.5 * most_solid_particles) return too_many();
    const PointTree tree(out_.particles);
    for (std::size_t i = 0; outer == 0 && i < fine.points.size(); ++i) cell_of.push_back(tree.nearest(fine.points[i]));
    join_surface(fine, cell_of);
    if (outer != 0) allow_for_bulges();
    join_neighbours(tree, outer);
    share_volume(outer);
    cell_of.resize(mesh_.points.size());
    out_.particle_at_point = std::move(cell_of);
    return std::move(out_);
  }

 private:
  using Cell = std::array<std::uint32_t, 3>;

  float spacing() const { return out_.spacing; }
  float depth() const { return std::min(blueprint_.properties.material.radius, spacing() / 2); }

  float spacing_for(double particles) const {
    const double outer = blueprint_.sampling == Sampling::volume ? 0 : area_;
    double low = 0;
    double high = longest_side(bounds_);
    for (int i = 0; i < 40; ++i) {
      const double s = (low + high) / 2;
      (outer / (s * s) + std::max(volume_ - outer * 0.7 * s, 0.0) / (s * s * s) > particles ? low : high) = s;
    }
    // Neither a thread nor a sheet has a volume to go by.
    return static_cast<float>(
        std::max({high, double{longest_side(bounds_)} / particles, std::sqrt(area_ / particles) / 2}));
  }

  Error too_many() const {
    return invalid("the softbody would have more than the limit of 250,000 particles; give a spacing well above " +
                       number_text(std::max(spacing(), spacing_for(most_solid_particles))),
                   "spacing");
  }

  Status choose_spacing() {
    SUPPLE_TRY(validate_member(spacing_field, blueprint_.spacing));
    SUPPLE_TRY(validate_member(sampling_field, blueprint_.sampling));
    if (!(area_ > 1e-10)) return invalid("the mesh's faces have no area, or almost none; check its scale", "mesh");
    out_.spacing = blueprint_.spacing.value_or(spacing_for(usual_solid_particles));
    return spacing() < spacing_for(most_solid_particles) ? too_many() : Status();
  }

  void add(Vec3 particle, Vec3 site, float radius) {
    out_.particles.push_back(particle);
    out_.sites.push_back(site);
    out_.radii.push_back(radius);
  }

  // A ball that touches the surface from inside. It is smaller in a thin part or a sharp corner.
  void add_under(Vec3 site, Vec3 normal) {
    const float near = depth() * 0.05F;
    const std::array windings = {winding_.at(site - normal * near), winding_.at(site + normal * near)};
    if (std::max(windings[0], windings[1]) < 0.6F) return add(site, site, depth() / 4);
    const Vec3 inward = windings[0] > windings[1] ? -normal : normal;
    const auto far_side = mesh_.cast(site + inward * near, inward, 2.5F * depth());
    const float sunk = far_side ? std::min((far_side->distance + near) * 0.4F, depth()) : depth();
    const auto nearest = mesh_.nearest(site + inward * sunk, sunk);
    add(site + inward * sunk, site, std::max(nearest ? nearest->distance : sunk, depth() / 10));
  }

  std::vector<std::uint32_t> sample_surface(const TriangleMesh& fine) {
    SurfaceCells cells(fine, spacing());
    // Each face counts by its angle, so that a corner's normal does not depend on how its faces were cut up.
    std::vector<Vec3> normals(fine.points.size());
    for (std::uint32_t triangle = 0; triangle < fine.triangles.size(); ++triangle) {
      const Corners at = fine.corners(triangle);
      for (std::size_t i = 0; i < 3; ++i) {
        const float chord = length(normalized(at[(i + 1) % 3] - at[i]) - normalized(at[(i + 2) % 3] - at[i]));
        normals[fine.triangles[triangle][i]] += fine.normal(triangle) * (chord + chord * chord * chord / 18);
      }
    }
    for (const std::uint32_t site : cells.sites) add_under(fine.points[site], normalized(normals[site], {0, 1, 0}));
    return std::move(cells.cell_of);
  }

  Vec3 grid_point(Cell cell, float offset = 0) const {
    const auto along = [&](std::size_t axis) {
      return static_cast<float>(cell[axis]) + offset - static_cast<float>(grid_size_) / 2;
    };
    return centre(bounds_) + Vec3{along(0), along(1), along(2)} * (spacing() * grid_share);
  }

  // Skips what is plainly all inside or all outside. `layers` is the winding number, or zero if that is not known.
  void find_inside(Cell first, std::uint32_t size, float layers) {
    if (static_cast<double>(inside_.size()) > 8 * most_solid_particles) return;
    const float half = static_cast<float>(size - 1) / 2;
    const Vec3 middle = grid_point(first, half);
    const float reach = half * spacing() * grid_share * 1.74F;
    if (squared_distance(bounds_, middle) > reach * reach) return;
    if (size == 1) {
      if (layers == 0) layers = std::floor(winding_.at(middle) + 0.5F);
      if (layers > 0) inside_.push_back(first);
      layers_ += double{layers};
      return;
    }
    if (layers == 0 && !mesh_.nearest(middle, reach)) {
      const float winding = winding_.at(middle);
      if (winding < 0.1F) return;
      layers = std::floor(winding + 0.1F);
    }
    for (std::uint32_t i = 0, step = size / 2; i < 8; ++i)
      find_inside({first[0] + (i & 1) * step, first[1] + (i >> 1 & 1) * step, first[2] + (i >> 2) * step}, step,
                  layers);
  }

  Status sample_volume() {
    const float step = spacing() * grid_share;
    while (static_cast<float>(grid_size_ - 2) * step < longest_side(bounds_)) grid_size_ *= 2;
    find_inside({}, grid_size_, 0);
    if (static_cast<double>(inside_.size()) > 8 * most_solid_particles) return too_many();
    // The sum over triangles is exact for a closed mesh, but counts overlaps twice, and may be far off for an open one.
    if (!inside_.empty()) volume_ *= static_cast<double>(inside_.size()) / layers_;
    const double counted = static_cast<double>(inside_.size()) * double{step} * double{step} * double{step};
    if (std::abs(counted - volume_) > 0.6 * area_ * double{step}) volume_ = counted;

    const PointTree outer(out_.particles);
    const bool alone = out_.particles.empty();
    for (const Cell cell : inside_) {
      if (cell[0] % 2 != cell[1] % 2 || cell[0] % 2 != cell[2] % 2) continue;
      const Vec3 point = grid_point(cell);
      const auto wall = mesh_.nearest(point, spacing());
      const float room = wall ? wall->distance : spacing();
      if (room < spacing() * 0.15F + (alone ? 0 : depth()) || outer.nearest(point, spacing() * 0.7F) != no_index)
        continue;
      add(point, point, alone ? std::min(room, spacing() * 0.75F) : depth());
    }
    return {};
  }

  void join_surface(const TriangleMesh& fine, std::span<const std::uint32_t> cell_of) {
    std::vector<Triangle> triangles = dual_triangles(fine.triangles, cell_of);
    if (blueprint_.sampling != Sampling::surface) close_holes(triangles, out_.particles.size());
    out_.triangles = net_triangles(triangles, !blueprint_.properties.constraints.volume);
    for (const auto [a, b] : sides_of(fine.triangles)) {
      if (cell_of[a] != cell_of[b]) links_.push_back({cell_of[a], cell_of[b]});
    }
    out_.on_surface = neighbours_along(links_, out_.particles.size());
  }

  // A round body comes to rest on a triangle, past which the drawn surface bulges.
  void allow_for_bulges() {
    std::vector<float> least(out_.particles.size(), spacing());
    for (const Triangle& triangle : out_.triangles) {
      const auto middle_of = [&](const std::vector<Vec3>& at) {
        return (at[triangle[0]] + at[triangle[1]] + at[triangle[2]]) / 3;
      };
      const Vec3 middle = middle_of(out_.sites);
      const auto near = mesh_.nearest(middle, spacing() / 4);
      const float bulge =
          near ? std::max(dot(near->point - middle, normalized(middle - middle_of(out_.particles))), 0.0F) : 0;
      for (const std::uint32_t corner : triangle) least[corner] = std::min(least[corner], bulge);
    }
    for (std::size_t i = 0; i < least.size(); ++i) out_.radii[i] += least[i] < spacing() ? least[i] : 0;
  }

  void join_neighbours(const PointTree& tree, std::size_t outer) {
    const std::vector<Vec3>& at = out_.particles;
    for (std::uint32_t a = 0; a < at.size() && blueprint_.sampling != Sampling::surface; ++a) {
      tree.for_each_within(at[a], spacing() * neighbour_reach, [&](std::uint32_t b) {
        if (b <= a || std::ranges::binary_search(out_.on_surface[a], b)) return;
        const auto is_solid = [&](float share) { return winding_.at(at[a] + (at[b] - at[a]) * share) > 0.5F; };
        if ((b >= outer && outer != 0) || (is_solid(0.35F) && is_solid(0.65F))) links_.push_back({a, b});
      });
    }
    out_.near = neighbours_along(std::move(links_), at.size());
  }

  // Evenly, since a solver is at its stiffest with even masses.
  void share_volume(std::size_t outer) {
    const std::size_t inner = out_.particles.size() - outer;
    const double cell = double{spacing()} * double{spacing()} * double{spacing()};
    const double total = blueprint_.sampling == Sampling::surface ? area_ * 2 * double{depth()}
                                                                  : std::max(volume_, area_ * double{depth()} / 4);
    const double skin =
        std::max((total - cell * static_cast<double>(inner)) / std::max(static_cast<double>(outer), 1.0), cell / 4);
    const double scale = total / (skin * static_cast<double>(outer) + cell * static_cast<double>(inner));
    out_.volumes.assign(outer, static_cast<float>(skin * scale));
    out_.volumes.resize(outer + inner, static_cast<float>(cell * scale));
  }

  const Blueprint& blueprint_;
  TriangleMesh mesh_;
  Winding winding_;
  Box bounds_;
  double area_;
  double volume_;
  std::uint32_t grid_size_ = 4;
  std::vector<Cell> inside_;
  double layers_ = 0;  // Their winding numbers, added up.
  std::vector<Edge> links_;
  SolidSamples out_;
};

}  // namespace

Result<SolidSamples> sample_solid(const Blueprint& blueprint, const WeldedMesh& welded) {
  return SolidSampler(blueprint, welded).sample();
}

}  // namespace supple
