#include "surface_layout.h"

#include "matrix.h"

namespace supple {

std::vector<Surface::Vertex> blank_vertices(const SurfaceLayout& layout) {
  std::vector<Surface::Vertex> vertices;
  vertices.reserve(layout.vertices.size());
  for (const auto& vertex : layout.vertices) vertices.push_back({{}, {}, {}, vertex.handedness, vertex.uv});
  return vertices;
}

void shade(const SurfaceLayout& layout, std::span<const Vec3> particles, std::vector<Vec3>& sums,
           std::span<Surface::Vertex> vertices) {
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    vertices[i].position = particles[layout.vertices[i].particle];
    vertices[i].tangent = {};
  }
  sums.assign(layout.smooth_group_count, {});
  for (std::size_t triangle = 0; triangle < layout.tangent_mixes.size(); ++triangle) {
    const std::span<const std::uint32_t, 3> corners(&layout.indices[triangle * 3], 3);
    const Vec3 first = vertices[corners[1]].position - vertices[corners[0]].position;
    const Vec3 second = vertices[corners[2]].position - vertices[corners[0]].position;
    const Vec3 normal = cross(first, second);
    const Vec3 tangent = first * layout.tangent_mixes[triangle].x + second * layout.tangent_mixes[triangle].y;
    for (const std::uint32_t vertex : corners) {
      sums[layout.vertices[vertex].smooth_group] += normal;
      vertices[vertex].tangent += tangent;
    }
  }
  for (Vec3& sum : sums) sum = normalized(sum, {0, 1, 0});
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    Surface::Vertex& vertex = vertices[i];
    vertex.normal = sums[layout.vertices[i].smooth_group];
    vertex.tangent = normalized(vertex.tangent - vertex.normal * dot(vertex.tangent, vertex.normal));
    if (vertex.tangent == Vec3{}) vertex.tangent = perpendicular(vertex.normal);
  }
}

}  // namespace supple
