// The other ways to draw a strand: as a ribbon, and as a chain's links.
#include <cmath>

#include "curve.h"
#include "validation.h"

namespace supple {
namespace {

constexpr std::size_t most_links = 1U << 22;

Status check_strand(const ParticlePositions& particles) {
  if (!particles.strand.empty() && particles.strand.size() == particles.size()) return {};
  return invalid("these positions are not those of a rope, a rod or bones");
}

}  // namespace

Status Ribbon::update(const ParticlePositions& particles, DVec3 eye) {
  SUPPLE_TRY(check_strand(particles));
  SUPPLE_TRY(validate(TubeSettings{.smoothing = smoothing, .uv_length = uv_length}));
  SUPPLE_TRY(validate({"width", 0, 1e6, "in thicknesses"}, double{width}));
  SUPPLE_TRY(validate(position_field, eye));
  origin_ = particles.origin;
  list_rings(particles, smoothing, rings_);
  vertices_.clear();
  indices_.clear();
  const Vec3 viewer = narrow(eye - origin_);
  for (const Ring& ring : rings_) {
    const Vec3 along = ring.frame * Vec3{0, 0, 1};
    const Vec3 across = normalized(cross(viewer - ring.position, along), ring.frame * Vec3{1, 0, 0});
    const auto first = static_cast<std::uint32_t>(vertices_.size());
    for (const float v : {0.0F, 1.0F})
      vertices_.push_back({ring.position + across * ((2 * v - 1) * ring.radius * width),
                           cross(along, across),
                           along,
                           1,
                           {ring.u / uv_length, v}});
    if (ring.joined) indices_.insert(indices_.end(), {first - 2, first, first + 1, first - 2, first + 1, first - 1});
  }
  return {};
}

Status ChainLinks::update(const ParticlePositions& particles) {
  SUPPLE_TRY(check_strand(particles));
  SUPPLE_TRY(validate({"pitch", 1e-4, size_limit, "m"}, double{pitch}));
  SUPPLE_TRY(validate({"twist", -360, 360, "degrees"}, double{twist}));
  double whole = 0;
  for (const StrandPoint& point : particles.strand) whole += double{point.length};
  if (!(whole / double{pitch} <= most_links))
    return invalid("this makes more than the limit of " + std::to_string(most_links) + " links; raise it", "pitch");
  list_rings(particles, 1, rings_);
  poses_.clear();
  // A link's number comes from its place in the material, so it keeps its turn while the chain is winched.
  const auto first_link_from = [&](float u) {
    return static_cast<std::int64_t>(std::ceil(double{u} / double{pitch} - 0.5));
  };
  for (std::size_t i = 1; i < rings_.size(); ++i) {
    const Ring& from = rings_[i - 1];
    const Ring& to = rings_[i];
    for (std::int64_t link = first_link_from(from.u); to.joined && link < first_link_from(to.u); ++link) {
      const auto number = static_cast<double>(link);
      const Ring ring = ring_between(
          from, to, static_cast<float>(((number + 0.5) * double{pitch} - double{from.u}) / double{to.u - from.u}));
      poses_.push_back(
          {particles.origin + widen(ring.position),
           ring.frame * Quat::about({0, 0, 1}, static_cast<float>(std::fmod(number * double{twist}, 360.0)))});
    }
  }
  return {};
}

}  // namespace supple
