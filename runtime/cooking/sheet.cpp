#include "sheet.h"

#include <algorithm>
#include <numeric>

#include "validation.h"

namespace supple {
namespace {

// Of the mean mass.
constexpr float lightest_share = 0.02F;

}  // namespace

Sheet::Sheet(CookedData& data) : table(data.triangles, data.size()), packer(data.tile_starts) {
  areas.reserve(data.triangles.size());
  data.areas.assign(data.size(), 0);
  for (const Triangle& triangle : data.triangles) {
    areas.push_back(length(area_normal(triangle, data.rest)) / 2);
    for (const std::uint32_t slot : triangle) data.areas[slot] += areas.back() / 3;
  }
  data.clusters = Clusters(data.rest, table.edges, data.triangles);
  data.link_clusters();
  data.spacings.assign(data.size(), 0);
  std::vector<float> degrees(data.size());
  for (const Edge& edge : table.edges) {
    const float rest = length(data.rest[edge[0]] - data.rest[edge[1]]);
    data.longest_edge = std::max(data.longest_edge, rest);
    for (const std::uint32_t slot : edge) {
      degrees[slot] += 1;
      data.spacings[slot] += (rest - data.spacings[slot]) / degrees[slot];
    }
  }
}

Status Sheet::share_out_mass(std::span<const float> map, CookedData& data) const {
  const auto mean = static_cast<float>(std::accumulate(areas.begin(), areas.end(), 0.0) / data.size());
  if (!(mean > 1e-14F)) return invalid("the mesh's faces have no area, or almost none; check its scale", "mesh");
  // A light particle between heavy ones passes on little force in a substep, so the finest parts of an uneven mesh
  // would stretch. They borrow mass from the whole.
  const float least = mean * lightest_share;
  double total = 0;
  for (const float area : data.areas) total += double{std::max(area, least)};
  const auto keep_total = static_cast<float>(double{mean} * data.size() / total);
  for (std::uint32_t slot = 0; slot < data.size(); ++slot)
    data.masses.push_back(std::max(data.areas[slot], least) * keep_total * map[slot]);
  return {};
}

void Sheet::take_flats(std::vector<FlatTriangle> given, const CookedData& data) {
  flats = std::move(given);
  if (data.rest_scales.empty()) return;
  // Triangles that disagreed about the edge between them would fight over it for ever.
  std::vector<std::array<float, 3>> lengths(flats.size());
  for (std::size_t edge = 0; edge < table.edges.size(); ++edge) {
    for (const Side side : table.sides[edge]) lengths[side.triangle][side.corner] = rest_length(edge, data);
  }
  for (std::size_t i = 0; i < flats.size(); ++i) {
    flats[i] = with_lengths(flats[i], lengths[i]);
    areas[i] = flats[i].area();
  }
}

// The two sides of a seam may differ.
float Sheet::rest_length(std::size_t edge, const CookedData& data) const {
  if (data.rest_scales.empty()) return length(data.rest[table.edges[edge][0]] - data.rest[table.edges[edge][1]]);
  float sum = 0;
  for (const Side side : table.sides[edge]) sum += flats[side.triangle].length_of(side.corner);
  return sum / static_cast<float>(table.sides[edge].size());
}

float Sheet::share_along_warp(Side side) const {
  const auto [along, across] = flats[side.triangle].side(side.corner);
  return along * along / (along * along + across * across + 1e-30F);
}

Batch<Face> Sheet::pack_faces(const CookedData& data) {
  std::vector<Constraint<Face>> list;
  list.reserve(data.triangles.size());
  for (const Triangle& triangle : data.triangles) list.push_back({triangle, {}});
  Batch<Face> faces = packer.pack(list);
  faces.degrees = std::vector<float>();
  return faces;
}

}  // namespace supple
