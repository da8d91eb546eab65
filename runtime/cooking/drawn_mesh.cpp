#include "drawn_mesh.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "disjoint_sets.h"

namespace supple {
namespace {

constexpr double crease_cosine = 0.501;        // Just under 60 degrees.
constexpr float same_normal_cosine = 0.9994F;  // 2 degrees, for normals that were rounded on export.
constexpr std::size_t most_sides_compared = 8;

// Joins the mesh's corners across every smooth edge.
DisjointSets join_smooth_corners(const Mesh& mesh, const WeldedMesh& welded, std::span<const Triangle> triangles) {
  DisjointSets sets(mesh.corners.size());
  const auto facing = [&](Side side) {
    return normalized(widen(area_normal(triangles[side.triangle], welded.points)));
  };
  const auto join = [&](std::uint32_t a, std::uint32_t b, bool flat) {
    const std::uint32_t normal_a = mesh.corners[a].normal;
    const std::uint32_t normal_b = mesh.corners[b].normal;
    const bool smooth = normal_a == no_index || normal_b == no_index
                            ? flat
                            : normal_a == normal_b || dot(normalized(mesh.normals[normal_a]),
                                                          normalized(mesh.normals[normal_b])) > same_normal_cosine;
    if (smooth) sets.join(a, b);
  };
  const EdgeTable table(triangles, welded.points.size());
  for (std::size_t edge = 0; edge < table.edges.size(); ++edge) {
    const auto sides = table.sides[edge];
    for (std::size_t i = 1; i < sides.size(); ++i) {
      for (std::size_t j = 0; j < std::min(i, most_sides_compared); ++j) {
        if (sides[i].from(triangles) != sides[j].to(triangles)) continue;  // They face opposite ways.
        const DVec3 a = facing(sides[i]);
        const DVec3 b = facing(sides[j]);
        const bool flat = dot(a, b) > crease_cosine || a == DVec3{} || b == DVec3{};
        join(sides[i].from(welded.drawn), sides[j].to(welded.drawn), flat);
        join(sides[i].to(welded.drawn), sides[j].from(welded.drawn), flat);
      }
    }
  }
  return sets;
}

Vec2 uv_at(const Mesh& mesh, std::uint32_t corner) {
  return mesh.corners[corner].uv == no_index ? Vec2{} : mesh.uvs[mesh.corners[corner].uv];
}

Vec3 color_at(const Mesh& mesh, std::uint32_t corner) {
  return corner < mesh.colors.size() ? mesh.colors[corner] : Vec3{1, 1, 1};
}

// With edges e₁, e₂ and UV steps (u₁, v₁), (u₂, v₂), the tangent is (v₂ e₁ − v₁ e₂) / (u₁ v₂ − u₂ v₁) (Lengyel 2001).
// Only the divisor's sign is kept, so that larger triangles count for more. Returns that sign for each corner.
std::vector<float> mix_tangents(const Mesh& mesh, const WeldedMesh& welded, SurfaceLayout& layout) {
  std::vector<float> handedness(mesh.corners.size(), 0.0F);
  for (const Triangle& corners : welded.drawn) {
    const Vec2 first = uv_at(mesh, corners[0]);
    const Vec2 a = {uv_at(mesh, corners[1]).x - first.x, uv_at(mesh, corners[1]).y - first.y};
    const Vec2 b = {uv_at(mesh, corners[2]).x - first.x, uv_at(mesh, corners[2]).y - first.y};
    const float sign = a.x * b.y - b.x * a.y < 0 ? -1.0F : 1.0F;
    layout.tangent_mixes.push_back({b.y * sign, -a.y * sign});
    for (const std::uint32_t corner : corners) handedness[corner] = sign;
  }
  return handedness;
}

}  // namespace

SurfaceLayout cook_surface(const Mesh& mesh, const WeldedMesh& welded) {
  const auto point_at = [&](std::uint32_t corner) { return welded.point_at_vertex[mesh.corners[corner].position]; };
  std::vector<Triangle> triangles = welded.drawn;
  for (Triangle& triangle : triangles) std::transform(triangle.begin(), triangle.end(), triangle.begin(), point_at);
  DisjointSets smooth = join_smooth_corners(mesh, welded, triangles);

  SurfaceLayout layout;
  const std::vector<float> handedness = mix_tangents(mesh, welded, layout);
  Buckets<> corners_at(welded.points.size(), [&](const auto& put) {
    for (std::uint32_t corner = 0; corner < mesh.corners.size(); ++corner) {
      if (handedness[corner] != 0) put(point_at(corner), corner);
    }
  });
  const auto key = [&](std::uint32_t corner) {
    const Vec3 color = color_at(mesh, corner);
    return std::tuple(smooth.find(corner), uv_at(mesh, corner).x, uv_at(mesh, corner).y, handedness[corner], color.x,
                      color.y, color.z);
  };
  layout.vertex_at_corner.assign(mesh.corners.size(), no_index);
  for (std::uint32_t point = 0; point < welded.points.size(); ++point) {
    const auto corners = corners_at[point];
    std::sort(corners.begin(), corners.end(), [&](std::uint32_t a, std::uint32_t b) { return key(a) < key(b); });
    for (std::size_t i = 0; i < corners.size(); ++i) {
      if (i == 0 || smooth.find(corners[i]) != smooth.find(corners[i - 1])) ++layout.smooth_group_count;
      if (i == 0 || key(corners[i]) != key(corners[i - 1])) {
        layout.vertices.push_back(
            {point, layout.smooth_group_count - 1, uv_at(mesh, corners[i]), handedness[corners[i]]});
        if (!mesh.colors.empty()) layout.colors.push_back(color_at(mesh, corners[i]));
      }
      layout.vertex_at_corner[corners[i]] = static_cast<std::uint32_t>(layout.vertices.size() - 1);
    }
  }
  layout.indices.reserve(welded.drawn.size() * 3);
  for (const Triangle& corners : welded.drawn) {
    for (const std::uint32_t corner : corners) layout.indices.push_back(layout.vertex_at_corner[corner]);
    layout.corner_at_index.insert(layout.corner_at_index.end(), corners.begin(), corners.end());
  }
  return layout;
}

}  // namespace supple
