#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "supple/io.h"

namespace supple {

std::string surface_obj(const Mesh& mesh, const Cooked& cooked, const Surface& surface, const Pose& start) {
  std::vector<Vec3> particles(cooked.particle_count());
  for (std::uint32_t corner = 0; corner < mesh.corners.size(); ++corner) {
    const std::uint32_t vertex = surface.vertex_at_corner(corner);
    const std::uint32_t particle = cooked.particle_at_vertex(mesh.corners[corner].position);
    if (vertex != no_index && particle != no_index) particles[particle] = surface.vertices()[vertex].position;
  }

  std::string text;
  const auto out = std::back_inserter(text);
  for (std::uint32_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    const std::uint32_t particle = cooked.particle_at_vertex(vertex);
    const DVec3 p = particle == no_index ? start.to_world(mesh.positions[vertex] * cooked.scale())
                                         : surface.origin() + widen(particles[particle]);
    fmt::format_to(out, "v {:.7f} {:.7f} {:.7f}\n", p.x, p.y, p.z);
  }
  for (const Vec2 uv : mesh.uvs) fmt::format_to(out, "vt {} {}\n", uv.x, uv.y);
  for (const Surface::Vertex& vertex : surface.vertices()) {
    fmt::format_to(out, "vn {:.5f} {:.5f} {:.5f}\n", vertex.normal.x, vertex.normal.y, vertex.normal.z);
  }
  std::uint32_t corner = 0;
  for (const std::uint32_t size : mesh.face_sizes) {
    std::string face;
    for (const std::uint32_t end = corner + size; corner < end; ++corner) {
      const Mesh::Corner& source = mesh.corners[corner];
      const std::uint32_t vertex = surface.vertex_at_corner(corner);
      if (vertex == no_index) continue;
      face += fmt::format(" {}/{}/{}", source.position + 1, source.uv == no_index ? "" : std::to_string(source.uv + 1),
                          vertex + 1);
    }
    if (!face.empty()) fmt::format_to(out, "f{}\n", face);
  }
  return text;
}

}  // namespace supple
