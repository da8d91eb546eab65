#include "fluid_view.h"

#include <array>

namespace supple::view {
namespace {

constexpr std::array<Vec3, 6> grain_corners = {{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
constexpr std::array<std::uint32_t, 24> grain_faces = {0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4,
                                                       2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5};

}  // namespace

// Octahedra, each with a turn and a shade of its own.
void FluidView::shape_grains(const ParticlePositions& particles) {
  vertices_.clear();
  indices_.clear();
  tints_.clear();
  for (std::size_t i = 0; i < particles.size(); ++i) {
    const std::uint32_t seed = particles.fluid[i].serial * 2654435761U;
    const auto part = [&](int shift) { return static_cast<float>(seed >> shift & 0xff) / 255; };
    const Quat turn = Quat::from_degrees(Vec3{part(0), part(8), part(16)} * 180);
    for (const std::uint32_t corner : grain_faces)
      indices_.push_back(static_cast<std::uint32_t>(vertices_.size()) + corner);
    for (const Vec3 corner : grain_corners) {
      vertices_.push_back({particles.offsets[i] + turn * corner * (0.7F * particles.spacing), turn * corner});
      tints_.push_back(particles.fluid[i].color * (0.88F + 0.2F * part(24)));
    }
  }
}

void FluidView::add(const FluidProperties& fluid, const ParticlePositions& particles, Surface& surface, Frame& frame) {
  if (particles.size() == 0) return;
  if (fluid.granular) {
    shape_grains(particles);
    frame.models.push_back({vertices_, indices_, {particles.origin}, {1, 1, 1}, tints_});
  } else if (surface.update(particles)) {
    frame.models.push_back({surface.vertices(), surface.indices(), {surface.origin()}, {1, 1, 1}, surface.colors()});
    frame.models.back().liquid_opacity = fluid.opacity;
  }
  if (particles.foam.empty()) return;
  Marks& foam = frame.marks.emplace_back(Marks{.origin = particles.origin, .dot_size = 2, .lift = particles.spacing});
  for (const FoamPoint& diffuse : particles.foam) {
    const float white = 0.6F + 0.4F * diffuse.life;
    foam.points.push_back({diffuse.offset, Vec3{white, white, white} + fluid.color * (1 - white)});
  }
}

}  // namespace supple::view
