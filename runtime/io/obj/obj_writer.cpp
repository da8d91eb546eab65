#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "supple/io.h"

namespace supple {
namespace {

void write_position(DVec3 p, std::string& text) {
  fmt::format_to(std::back_inserter(text), "v {:.7f} {:.7f} {:.7f}\n", p.x, p.y, p.z);
}

void write_normals(const Surface& surface, std::string& text) {
  for (const Surface::Vertex& vertex : surface.vertices())
    fmt::format_to(std::back_inserter(text), "vn {:.5f} {:.5f} {:.5f}\n", vertex.normal.x, vertex.normal.y,
                   vertex.normal.z);
}

// A face stays as it was written, unless a tear runs through it. Then its triangles are written.
void write_faces(const Mesh& mesh, const Cooked& cooked, const Surface& surface, std::string& text) {
  const auto corner_text = [&](std::uint32_t corner, std::uint32_t vertex) {
    const Mesh::Corner& source = mesh.corners[corner];
    const std::uint32_t particle = surface.particle_at_vertex(vertex);
    const std::size_t position = particle < cooked.particle_count() || cooked.drives_mesh()
                                     ? source.position
                                     : mesh.positions.size() + particle - cooked.particle_count();
    return fmt::format(" {}/{}/{}", position + 1, source.uv == no_index ? "" : std::to_string(source.uv + 1),
                       vertex + 1);
  };
  const std::span<const std::uint32_t> indices = surface.indices();
  std::uint32_t corner = 0;
  std::size_t index = 0;
  for (const std::uint32_t size : mesh.face_sizes) {
    const std::uint32_t end = corner + size;
    const std::size_t first = index;
    bool torn = false;
    for (; surface.corner_at_index(index) < end; ++index)
      torn = torn || surface.vertex_at_corner(surface.corner_at_index(index)) != indices[index];
    std::string face;
    for (std::size_t i = first; torn && i < index; ++i)
      face += (i > first && i % 3 == 0 ? "\nf" : "") + corner_text(surface.corner_at_index(i), indices[i]);
    for (; corner < end; ++corner) {
      if (!torn && surface.vertex_at_corner(corner) != no_index)
        face += corner_text(corner, surface.vertex_at_corner(corner));
    }
    if (!face.empty()) text += "f" + face + "\n";
  }
}

void write_particles(const Mesh& mesh, const Cooked& cooked, const Surface& surface, const Pose& start,
                     std::string& text) {
  std::vector<Vec3> particles(cooked.particle_count());
  for (std::uint32_t vertex = 0; surface.particle_at_vertex(vertex) != no_index; ++vertex) {
    const std::size_t particle = surface.particle_at_vertex(vertex);
    particles.resize(std::max(particles.size(), particle + 1));
    particles[particle] = surface.vertices()[vertex].position;
  }
  for (std::uint32_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    const std::uint32_t particle = cooked.particle_at_vertex(vertex);
    write_position(particle == no_index ? start.to_world(mesh.positions[vertex] * cooked.scale())
                                        : surface.origin() + widen(particles[particle]),
                   text);
  }
  for (const Vec3 added : std::span(particles).subspan(cooked.particle_count()))
    write_position(surface.origin() + widen(added), text);
}

void write_driven(const Mesh& mesh, const Cooked& cooked, const Surface& surface, const Pose& start,
                  std::string& text) {
  std::vector<DVec3> positions;
  positions.reserve(mesh.positions.size());
  for (const Vec3 position : mesh.positions) positions.push_back(start.to_world(position * cooked.scale()));
  for (std::uint32_t corner = 0; corner < mesh.corners.size(); ++corner) {
    if (const std::uint32_t vertex = surface.vertex_at_corner(corner); vertex != no_index)
      positions[mesh.corners[corner].position] = surface.origin() + widen(surface.vertices()[vertex].position);
  }
  for (const DVec3 position : positions) write_position(position, text);
}

}  // namespace

std::string surface_obj(const Mesh& mesh, const Cooked& cooked, const Surface& surface, const Pose& start) {
  if (surface.corner_at_index(0) == no_index) return surface_obj(surface);  // It has become a tube.
  std::string text;
  (cooked.drives_mesh() ? write_driven : write_particles)(mesh, cooked, surface, start, text);
  for (const Vec2 uv : mesh.uvs) fmt::format_to(std::back_inserter(text), "vt {} {}\n", uv.x, uv.y);
  write_normals(surface, text);
  write_faces(mesh, cooked, surface, text);
  return text;
}

std::string surface_obj(const Surface& surface) {
  std::string text;
  const auto out = std::back_inserter(text);
  for (const Surface::Vertex& vertex : surface.vertices())
    write_position(surface.origin() + widen(vertex.position), text);
  for (const Surface::Vertex& vertex : surface.vertices()) fmt::format_to(out, "vt {} {}\n", vertex.uv.x, vertex.uv.y);
  write_normals(surface, text);
  const std::span<const std::uint32_t> indices = surface.indices();
  for (std::size_t i = 0; i < indices.size(); i += 3)
    fmt::format_to(out, "f {0}/{0}/{0} {1}/{1}/{1} {2}/{2}/{2}\n", indices[i] + 1, indices[i + 1] + 1,
                   indices[i + 2] + 1);
  return text;
}

}  // namespace supple
