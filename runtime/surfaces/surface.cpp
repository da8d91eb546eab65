#include "supple/surface.h"

#include <algorithm>

#include "cooked_data.h"
#include "matrix.h"
#include "tube.h"
#include "validation.h"

namespace supple {

Surface::Surface(Cooked cooked) : cooked_(std::move(cooked)) {
  const CookedData& data = cooked_.data();
  if (data.is_strand()) tube_ = std::make_shared<const Tube>(data.tube);
  lay_out();
  ParticlePositions rest = {.type = data.type};
  for (std::uint32_t i = 0; i < cooked_.particle_count(); ++i) rest.offsets.push_back(cooked_.rest_position(i));
  for (const Link& link : data.links)
    rest.strand.push_back(
        {link.from, link.u, link.length, link.frame, link.radius * data.properties.material.radius, link.color});
  static_cast<void>(update(rest));
  revision_ = 0;
}

void Surface::lay_out() {
  const SurfaceLayout& layout = cooked_.data().surface;
  vertices_.clear();
  vertices_.reserve(layout.vertices.size());
  for (const auto& vertex : layout.vertices) vertices_.push_back({{}, {}, {}, vertex.handedness, vertex.uv});
  normal_sums_.resize(layout.smooth_group_count);
  ++revision_;
}

Status Surface::update(const ParticlePositions& particles) {
  const CookedData& first = cooked_.data().first_form();
  const bool fits = tube_            ? particles.type == first.type && particles.strand.size() == particles.size()
                    : particles.torn ? particles.torn->data().first_form().size() == first.size() &&
                                           particles.size() == particles.torn->particle_count()
                                     : particles.size() == first.size() && particles.strand.empty();
  if (!fits) return invalid("these positions belong to another blueprint");
  origin_ = particles.origin;
  if (tube_) {
    update_tube(particles);
    return {};
  }
  const Cooked wanted = particles.torn ? *particles.torn : cooked_.data().source.value_or(cooked_);
  if (&wanted.data() != &cooked_.data()) {
    cooked_ = wanted;
    lay_out();
  }
  update_cloth(particles);
  return {};
}

void Surface::update_tube(const ParticlePositions& particles) {
  rings_.swap(last_rings_);
  list_rings(particles, tube_->smoothing(), rings_);
  const auto same_role = [](const Ring& a, const Ring& b) { return a.joined == b.joined && a.capped == b.capped; };
  if (!std::ranges::equal(rings_, last_rings_, same_role)) {
    tube_->connect(rings_, indices_);
    ++revision_;
  }
  tube_->sweep(rings_, vertices_, cooked_.data().has_colors ? &colors_ : nullptr);
}

void Surface::update_cloth(const ParticlePositions& particles) {
  const SurfaceLayout& layout = cooked_.data().surface;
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
}

std::span<const std::uint32_t> Surface::indices() const { return tube_ ? indices_ : cooked_.data().surface.indices; }

std::uint32_t Surface::vertex_at_corner(std::uint32_t corner) const {
  const auto& table = cooked_.data().surface.vertex_at_corner;
  return corner < table.size() ? table[corner] : no_index;
}

std::uint32_t Surface::corner_at_index(std::size_t index) const {
  const auto& table = cooked_.data().surface.corner_at_index;
  return index < table.size() ? table[index] : no_index;
}

std::uint32_t Surface::particle_at_vertex(std::uint32_t vertex) const {
  const auto& table = cooked_.data().surface.vertices;
  return vertex < table.size() ? table[vertex].particle : no_index;
}

}  // namespace supple
