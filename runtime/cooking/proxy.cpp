#include "proxy.h"

#include <map>

#include "spelling.h"
#include "surface_cells.h"
#include "validation.h"

namespace supple {
namespace {

constexpr double usual_proxy_particles = 400;
constexpr double most_proxy_particles = 250000;
// A piece with less area than this many cells is a button or a buckle, which rides on the rest.
constexpr double smallest_piece = 3;

TriangleMesh without_trimmings(const WeldedMesh& mesh, float spacing) {
  const std::vector<std::uint32_t> pieces = find_pieces(mesh.triangles, mesh.points.size());
  std::vector<double> areas(std::ranges::max(pieces) + 1);
  for (const Triangle& triangle : mesh.triangles) areas[pieces[triangle[0]]] += area_of(mesh.points, {&triangle, 1});
  const double least = std::min(smallest_piece * double{spacing * spacing}, std::ranges::max(areas) / 4);
  TriangleMesh kept;
  std::vector<std::uint32_t> numbers(mesh.points.size(), no_index);
  for (Triangle triangle : mesh.triangles) {
    if (areas[pieces[triangle[0]]] < least) continue;
    for (std::uint32_t& corner : triangle) {
      if (numbers[corner] == no_index) {
        numbers[corner] = static_cast<std::uint32_t>(kept.points.size());
        kept.points.push_back(mesh.points[corner]);
      }
      corner = numbers[corner];
    }
    kept.triangles.push_back(triangle);
  }
  return kept;
}

// Links each point to the layer that is just behind it or in front. `middles` are halfway to that.
std::vector<Edge> link_layers(TriangleMesh& mesh, float thickness, std::vector<Vec3>& middles) {
  mesh.index();
  middles = mesh.points;
  std::vector<Edge> links;
  const std::vector<Vec3> normals = normal_sums(mesh.points, mesh.triangles);
  for (std::uint32_t point = 0; point < normals.size() && thickness > 0; ++point) {
    for (const float side : {1.0F, -1.0F}) {
      const Vec3 way = normalized(normals[point], {0, 1, 0}) * side;
      const auto hit = mesh.cast(mesh.points[point] + way * (thickness * 0.005F), way, thickness);
      if (!hit) continue;
      for (const std::uint32_t corner : mesh.triangles[hit->triangle]) links.push_back({point, corner});
      middles[point] = (mesh.points[point] + hit->point) / 2;
    }
  }
  return links;
}

// Two layers that share their cells may cut them into triangles in two ways. The neater one wins.
void add_one_layer(std::vector<Triangle> triangles, Mesh& mesh) {
  const auto side = [&](std::uint32_t a, std::uint32_t b) { return mesh.positions[b] - mesh.positions[a]; };
  std::ranges::stable_sort(triangles, {}, [&](const Triangle& t) {
    return std::max({length(side(t[0], t[1])), length(side(t[1], t[2])), length(side(t[2], t[0]))});
  });
  // The far corner of the one triangle at an edge, or `no_index` once there are two.
  std::map<Edge, std::uint32_t> wings;
  for (const Triangle& t : triangles) {
    const auto edge_at = [&](std::size_t i) {
      return Edge{std::min(t[i], t[(i + 1) % 3]), std::max(t[i], t[(i + 1) % 3])};
    };
    const auto is_free = [&](std::size_t i) {
      const auto found = wings.find(edge_at(i));
      if (found == wings.end()) return true;
      const auto facing = [&](std::uint32_t wing) {
        const auto [a, b] = found->first;
        return normalized(cross(side(a, b), side(a, wing)));
      };
      return found->second != no_index && dot(facing(found->second), facing(t[(i + 2) % 3])) < 0.7F;
    };
    if (!is_free(0) || !is_free(1) || !is_free(2)) continue;
    for (std::size_t i = 0; i < 3; ++i) {
      if (const auto [entry, is_new] = wings.try_emplace(edge_at(i), t[(i + 2) % 3]); !is_new) entry->second = no_index;
    }
    mesh.add_face({t[0], t[1], t[2]});
  }
}

Result<WeldedMesh> make_proxy(const Proxy& proxy, const WeldedMesh& mesh) {
  const double area = area_of(mesh.points, mesh.triangles);
  if (!(area > 1e-12)) return invalid("the mesh's faces have no area, or almost none; check its scale", "mesh");
  const float spacing = proxy.spacing.value_or(static_cast<float>(std::sqrt(area / usual_proxy_particles)));
  if (const double least = std::sqrt(area / most_proxy_particles); double{spacing} < least) {
    return invalid(
        "the proxy would have more than the limit of 250,000 particles; give a spacing above " + number_text(least),
        "proxy.spacing");
  }
  const TriangleMesh kept = without_trimmings(mesh, spacing);
  TriangleMesh fine = refined(kept.points, kept.triangles, spacing);
  std::vector<Vec3> middles;
  const SurfaceCells cells(fine, spacing, link_layers(fine, proxy.thickness.value_or(spacing / 3), middles));
  Mesh coarse;
  for (const std::uint32_t site : cells.sites) coarse.positions.push_back(middles[site]);
  add_one_layer(dual_triangles(fine.triangles, cells.cell_of), coarse);
  Result<WeldedMesh> welded = weld(coarse);
  if (!welded)
    return invalid("the mesh is too small or narrow for a proxy this coarse; give a smaller spacing", "proxy.spacing");
  welded->repairs.clear();
  return welded;
}

}  // namespace

Result<WeldedMesh> cook_proxy(const Proxy& proxy, const WeldedMesh& fine, float scale) {
  SUPPLE_TRY(validate_member({"proxy"}, proxy));
  if (!proxy.mesh) return make_proxy(proxy, fine);
  if (proxy.spacing || proxy.thickness)
    return invalid("spacing and thickness are for a proxy that cooking makes; leave them out, or its mesh", "proxy");
  Result<WeldedMesh> welded = weld(*proxy.mesh);
  if (!welded) return invalid("in the proxy, " + welded.error().message, "proxy");
  for (Vec3& point : welded->points) point = point * scale;
  const Box own = bounds_of(welded->points);
  const Box wanted = bounds_of(fine.points);
  const float size = longest_side(wanted);
  if (!contains(grown(wanted, size), own) || !contains(grown(own, size / 2), wanted))
    return invalid("the proxy does not lie on the mesh; export both in the same unit and place", "proxy");
  return welded;
}

std::vector<std::uint32_t> nearest_corners(const WeldedMesh& coarse, std::span<const Vec3> points) {
  TriangleMesh mesh = {coarse.points, coarse.triangles};
  mesh.index();
  std::vector<std::uint32_t> corners;
  corners.reserve(points.size());
  for (const Vec3 point : points) {
    corners.push_back(std::ranges::min(mesh.triangles[mesh.nearest(point, 1e18F)->triangle], {},
                                       [&](std::uint32_t corner) { return length(mesh.points[corner] - point); }));
  }
  return corners;
}

}  // namespace supple
