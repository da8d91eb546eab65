#include "strain.h"

#include "cooked_data.h"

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
  const CookedData& data = positions.torn ? positions.torn->data() : cooked.data();
  if (data.is_strand() || data.rest.size() != positions.size()) return;
  for (std::size_t i = 0; i < data.triangles.size(); i += stride) {
    for (std::size_t side = 0; side < 3; ++side) {
      const std::uint32_t a = data.triangles[i][side];
      const std::uint32_t b = data.triangles[i][(side + 1) % 3];
      measure(data.particle_in_slot[a], data.particle_in_slot[b], length(data.rest[a] - data.rest[b]));
    }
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
