#include "defaults.h"

#include <fmt/format.h>

#include <algorithm>

#include "supple/cooking.h"

namespace supple::defaults {

std::optional<float> scale_for(float size) {
  // A mesh outside this range, in metres, was surely modelled in some other unit.
  const auto fits = [&](float scale) { return size * scale >= 0.05F && size * scale <= 20; };
  if (fits(1)) return 1.0F;
  // Nothing in centimetres is likely to be over 5 m.
  const float scale = size > 500 ? 0.001F : 0.01F;
  return fits(scale) ? std::optional(scale) : std::nullopt;
}

float typical_edge(const Mesh& mesh) {
  std::vector<float> edges;
  std::size_t first = 0;
  for (const std::uint32_t size : mesh.face_sizes) {
    for (std::size_t i = 0; i < size; ++i) {
      const float edge = length(mesh.positions[mesh.corners[first + i].position] -
                                mesh.positions[mesh.corners[first + (i + 1) % size].position]);
      if (edge > 0) edges.push_back(edge);
    }
    first += size;
  }
  const auto middle = edges.begin() + static_cast<std::ptrdiff_t>(edges.size() / 2);
  std::ranges::nth_element(edges, middle);
  return *middle;
}

float radius_for(float edge) { return rounded(std::clamp(edge * 0.15F, 1e-5F, 0.01F), 1); }

// A body sags by ρ g L / E, so jelly that holds up a metre is too firm to wobble at ten centimetres.
Softness softness_for(float size, float spacing) {
  return {rounded(spacing, 2), rounded(spacing / 4, 1),
          rounded(preset(Substance::jelly).constraints.shape_matching->stiffness * size * 3, 2)};
}

Box top_of(const Box& bounds) {
  const Vec3 size = bounds.max - bounds.min;
  const float band = std::max({size.x, size.y, size.z}) * 0.01F;
  Box box = {bounds.min - Vec3{band, band, band}, bounds.max + Vec3{band, band, band}};
  if (size.y < 2 * band) {
    box.max.z = bounds.min.z + band;
  } else {
    box.min.y = bounds.max.y - band;
  }
  const float unit = std::pow(10.0F, std::floor(std::log10(band)) - 1);
  for (float* part : {&box.min.x, &box.min.y, &box.min.z, &box.max.x, &box.max.y, &box.max.z}) {
    *part = rounded(std::round(*part / unit) * unit, 7);
  }
  return box;
}

bool is_closed(const Mesh& mesh) {
  Blueprint balloon = {.mesh = mesh, .fit = 1.0F, .properties = {{}, Constraints::none()}};
  balloon.properties.constraints.volume.emplace();
  return static_cast<bool>(cook(balloon));
}

float rounded(float value, int digits) { return std::stof(fmt::format("{:.{}e}", value, digits - 1)); }

}  // namespace supple::defaults
