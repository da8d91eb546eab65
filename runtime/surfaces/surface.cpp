#include "supple/surface.h"

#include <algorithm>

#include "cooked_data.h"
#include "driven_mesh.h"
#include "fluid_mesher.h"
#include "tube.h"
#include "validation.h"

namespace supple {

Surface::Surface(Cooked cooked) : cooked_(std::move(cooked)) {
  const CookedData& data = cooked_.data();
  if (!data.drive.empty()) driven_ = std::make_shared<const DrivenMesh>(cooked_);
  if (data.is_strand() && !driven_) tube_ = std::make_shared<const Tube>(data.tube);
  lay_out();
  ParticlePositions rest = {.type = data.type, .spacing = data.spacing};
  for (std::uint32_t i = 0; i < cooked_.particle_count(); ++i) rest.offsets.push_back(cooked_.rest_position(i));
  for (const Link& link : data.links)
    rest.strand.push_back(
        {link.from, link.u, link.length, link.frame, link.radius * data.properties.material.radius, link.color});
  if (data.type == ActorType::softbody) rest.orientations.resize(rest.size());
  static_cast<void>(update(rest));
  revision_ = 0;
}

void Surface::lay_out() {
  vertices_ = blank_vertices(cooked_.data().surface);
  ++revision_;
}

bool Surface::fits(const ParticlePositions& particles) const {
  const CookedData& first = cooked_.data().first_form();
  if (first.type == ActorType::fluid || particles.type == ActorType::fluid)
    return particles.type == first.type && particles.fluid.size() == particles.size() &&
           particles.spacing == first.spacing;
  if (first.is_strand()) return particles.type == first.type && particles.strand.size() == particles.size();
  if (particles.torn)
    return !driven_ && particles.torn->data().first_form().size() == first.size() &&
           particles.size() == particles.torn->particle_count();
  return particles.size() == first.size() && particles.strand.empty() &&
         particles.orientations.size() == (first.type == ActorType::softbody ? first.size() : 0);
}

Status Surface::update_transforms(const ParticlePositions& particles) {
  if (!fits(particles)) return invalid("these positions belong to another blueprint");
  if (!driven_ || !driven_->follows(particles)) return invalid("this surface has no transforms; call update");
  origin_ = particles.origin;
  driven_->measure(particles, transforms_);
  return {};
}

Status Surface::update(const ParticlePositions& particles) {
  if (!fits(particles)) return invalid("these positions belong to another blueprint");
  origin_ = particles.origin;
  if (particles.type == ActorType::fluid) {
    update_fluid(particles);
    return {};
  }
  if (driven_ && driven_->follows(particles)) {
    driven_->measure(particles, transforms_);
    rows_.resize(3 * transforms_.size());
    driven_->blend(transforms_, reinterpret_cast<Float4*>(rows_.data()), vertices_);
    return {};
  }
  if (std::exchange(driven_, nullptr)) {
    transforms_.clear();
    tube_ = std::make_shared<const Tube>(cooked_.data().tube);
  }
  if (tube_) {
    update_tube(particles);
    return {};
  }
  const Cooked wanted = particles.torn ? *particles.torn : cooked_.data().source.value_or(cooked_);
  if (&wanted.data() != &cooked_.data()) {
    cooked_ = wanted;
    lay_out();
  }
  shade(cooked_.data().surface, particles.offsets, normal_sums_, vertices_);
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

// Copies of a surface do not share working memory.
void Surface::update_fluid(const ParticlePositions& particles) {
  if (mesher_.use_count() != 1) mesher_ = std::make_shared<FluidMesher>();
  mesher_->build(particles.offsets, particles.spacing, vertices_, indices_);
  mesher_->paint(particles.offsets, particles.fluid, particles.spacing, vertices_, colors_);
  ++revision_;
}

std::span<const std::uint32_t> Surface::indices() const {
  return tube_ || mesher_ ? indices_ : cooked_.data().surface.indices;
}

std::span<const Influences> Surface::influences() const {
  return driven_ ? cooked_.data().drive.influences : std::span<const Influences>();
}

std::uint32_t Surface::vertex_at_corner(std::uint32_t corner) const {
  const auto& table = cooked_.data().surface.vertex_at_corner;
  return corner < table.size() && !tube_ ? table[corner] : no_index;
}

std::uint32_t Surface::corner_at_index(std::size_t index) const {
  const auto& table = cooked_.data().surface.corner_at_index;
  return index < table.size() && !tube_ ? table[index] : no_index;
}

std::uint32_t Surface::particle_at_vertex(std::uint32_t vertex) const {
  const auto& table = cooked_.data().surface.vertices;
  if (vertex >= table.size() || tube_) return no_index;
  const Drive& drive = cooked_.data().drive;
  return driven_ ? drive.drivers[drive.influences[vertex].indices[0]].particle : table[vertex].particle;
}

}  // namespace supple
