#include "supple/surface.h"

#include <algorithm>

#include "cooked_data.h"
#include "matrix.h"
#include "validation.h"

namespace supple {

Surface::Surface(Cooked cooked) : cooked_(std::move(cooked)) {
  const SurfaceLayout& layout = cooked_.data().surface;
  vertices_.reserve(layout.vertices.size());
  for (const auto& vertex : layout.vertices) vertices_.push_back({{}, {}, {}, vertex.handedness, vertex.uv});
  normal_sums_.resize(layout.smooth_group_count);
  ParticlePositions rest;
  for (std::uint32_t i = 0; i < cooked_.particle_count(); ++i) rest.offsets.push_back(cooked_.rest_position(i));
  static_cast<void>(update(rest));
}

Status Surface::update(const ParticlePositions& particles) {
  if (particles.size() != cooked_.particle_count()) return invalid("these positions belong to another blueprint");
  const SurfaceLayout& layout = cooked_.data().surface;
  origin_ = particles.origin;
  for (std::size_t i = 0; i < vertices_.size(); ++i) {
    vertices_[i].position = particles.offsets[layout.vertices[i].particle];
    vertices_[i].tangent = {};
  }
  std::fill(normal_sums_.begin(), normal_sums_.end(), Vec3{});
  for (std::size_t triangle = 0; triangle < layout.tangent_mixes.size(); ++triangle) {
    const std::span<const std::uint32_t, 3> corners(&layout.indices[triangle * 3], 3);
    const Vec3 first = vertices_[corners[1]].position - vertices_[corners[0]].position;
    const Vec3 second = vertices_[corners[2]].position - vertices_[corners[0]].position;
    const Vec3 normal = cross(first, second);
    const Vec3 tangent = first * layout.tangent_mixes[triangle].x + second * layout.tangent_mixes[triangle].y;
    for (const std::uint32_t vertex : corners) {
      normal_sums_[layout.vertices[vertex].smooth_group] += normal;
      vertices_[vertex].tangent += tangent;
    }
  }
  for (Vec3& sum : normal_sums_) sum = normalized(sum, {0, 1, 0});
  for (std::size_t i = 0; i < vertices_.size(); ++i) {
    Vertex& vertex = vertices_[i];
    vertex.normal = normal_sums_[layout.vertices[i].smooth_group];
    vertex.tangent = normalized(vertex.tangent - vertex.normal * dot(vertex.tangent, vertex.normal));
    if (vertex.tangent == Vec3{}) vertex.tangent = perpendicular(vertex.normal);
  }
  return {};
}

std::span<const std::uint32_t> Surface::indices() const { return cooked_.data().surface.indices; }

std::uint32_t Surface::vertex_at_corner(std::uint32_t corner) const {
  const auto& table = cooked_.data().surface.vertex_at_corner;
  return corner < table.size() ? table[corner] : no_index;
}

}  // namespace supple
