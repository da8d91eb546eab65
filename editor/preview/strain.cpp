#include "strain.h"

#include <algorithm>

namespace supple::editor {
namespace {

// Calls `visit(a, b, strain)` for each segment, or for each side of every `stride`th triangle.
template <class Visit>
void for_each_strain(const Cooked& cooked, const ParticlePositions& positions, std::size_t stride, const Visit& visit) {
  const auto measure = [&](std::uint32_t a, std::uint32_t b, float rest) {
    if (rest > 0) visit(a, b, std::max(length(positions.offsets[a] - positions.offsets[b]) / rest - 1, 0.0F));
  };
  for (std::uint32_t particle = 0; particle < positions.strand.size(); ++particle) {
    const StrandPoint& point = positions.strand[particle];
    if (point.from != no_index) measure(point.from, particle, point.length);
  }
  const Cooked& form = positions.torn ? *positions.torn : cooked;
  if (form.particle_count() != positions.size()) return;
  for (std::size_t i = 0; i < form.triangle_count(); i += stride) {
    const std::array corners = form.triangle(static_cast<std::uint32_t>(i));
    const std::array rest = {form.rest_position(corners[0]), form.rest_position(corners[1]),
                             form.rest_position(corners[2])};
    for (std::size_t side = 0; side < 3; ++side)
      measure(corners[side], corners[(side + 1) % 3], length(rest[side] - rest[(side + 1) % 3]));
  }
}

}  // namespace

std::vector<float> strains_of(const Cooked& cooked, const ParticlePositions& positions) {
  std::vector<float> strains(positions.size());
  for_each_strain(cooked, positions, 1, [&](std::uint32_t a, std::uint32_t b, float strain) {
    strains[a] = std::max(strains[a], strain);
    strains[b] = std::max(strains[b], strain);
  });
  return strains;
}

void Stretch::add(const Cooked& cooked, const ParticlePositions& positions) {
  // This is done in every step, so a large cloth is sampled.
  const std::size_t stride = 1 + cooked.triangle_count() / 20000;
  for_each_strain(cooked, positions, stride, [&](std::uint32_t /*a*/, std::uint32_t /*b*/, float strain) {
    most = std::max(most, strain);
    sum += double{strain};
    ++count;
  });
}

}  // namespace supple::editor
