#include "cloth_constraints.h"

#include <algorithm>
#include <numeric>

#include "packing.h"
#include "spelling.h"
#include "validation.h"

namespace supple {
namespace {

// A triangle lower than this share of an edge has no reliable angle about it.
constexpr float thinnest_wing = 2e-3F;
// Of the mean mass.
constexpr float lightest_share = 0.02F;

class ClothCook {
 public:
  ClothCook(const SlotFactors& factors, CookedData& data)
      : factors_(factors), data_(data), table_(data.triangles, data.size()), packer_(data.tile_starts) {
    areas_.reserve(data.triangles.size());
    data.areas.assign(data.size(), 0);
    for (const Triangle& triangle : data.triangles) {
      areas_.push_back(length(area_normal(triangle, data.rest)) / 2);
      for (const std::uint32_t slot : triangle) data.areas[slot] += areas_.back() / 3;
    }
  }

  Status share_out_mass() {
    const auto mean = static_cast<float>(std::accumulate(areas_.begin(), areas_.end(), 0.0) / data_.size());
    if (!(mean > 1e-14F)) return invalid("the mesh's faces have no area, or almost none; check its scale", "mesh");
    // A light particle between heavy ones passes on little force in a substep, so the finest parts of an uneven mesh
    // would stretch. They borrow mass from the whole.
    const float least = mean * lightest_share;
    double total = 0;
    for (const float area : data_.areas) total += double{std::max(area, least)};
    const auto keep_total = static_cast<float>(double{mean} * data_.size() / total);
    for (std::uint32_t slot = 0; slot < data_.size(); ++slot) {
      data_.masses.push_back(std::max(data_.areas[slot], least) * keep_total * factors_.mass[slot]);
    }
    return {};
  }

  // A sheet of stiffness Y is a net of springs of stiffness Y A / l², with A the area on both sides of an edge
  // (Van Gelder 1998).
  void add_distances(const DistanceSettings& settings) {
    std::vector<Constraint<Distance>> list;
    list.reserve(table_.edges.size());
    for (std::size_t edge = 0; edge < table_.edges.size(); ++edge) {
      const auto [a, b] = table_.edges[edge];
      const float rest = length(data_.rest[a] - data_.rest[b]);
      float area = 0;
      for (const Side side : table_.sides[edge]) area += areas_[side.triangle];
      const float shape = settings.compliance ? 1 : std::min(rest * rest / (area + 1e-30F), 1e3F);
      list.push_back({{a, b}, {rest, shape * (factors_.distance_compliance[a] + factors_.distance_compliance[b]) / 2}});
    }
    data_.distance = packer_.pack(list);
  }

  // A plate of rigidity D is a set of hinges of stiffness D l² / A (Grinspun et al. 2003). Where more than two
  // triangles meet, each is hinged to the next.
  void add_bends(const BendSettings& settings) {
    std::vector<Constraint<Bend>> list;
    list.reserve(table_.edges.size());
    for (std::size_t edge = 0; edge < table_.edges.size(); ++edge) {
      const auto [a, b] = table_.edges[edge];
      const float squared = dot(data_.rest[a] - data_.rest[b], data_.rest[a] - data_.rest[b]);
      const auto sides = table_.sides[edge];
      for (std::size_t i = 1; i < sides.size(); ++i) {
        const float first_area = areas_[sides[i - 1].triangle];
        const float second_area = areas_[sides[i].triangle];
        if (2 * std::min(first_area, second_area) <= thinnest_wing * squared || squared < 1e-16F) continue;
        const std::uint32_t c = sides[i - 1].opposite(data_.triangles);
        const std::uint32_t d = sides[i].opposite(data_.triangles);
        const float shape = settings.compliance ? 1 : (first_area + second_area) / squared;
        list.push_back({{a, b, c, d},
                        {hinge_angle({data_.rest[a], data_.rest[b], data_.rest[c], data_.rest[d]}),
                         shape * (factors_.bend_compliance[a] + factors_.bend_compliance[b]) / 2}});
      }
    }
    data_.bend = packer_.pack(list);
  }

  void add_contact_elements() {
    data_.clusters = Clusters(data_.rest, table_.edges, data_.triangles);
    data_.spacings.assign(data_.size(), 0);
    std::vector<float> degrees(data_.size());
    for (const Edge& edge : table_.edges) {
      const float rest = length(data_.rest[edge[0]] - data_.rest[edge[1]]);
      data_.longest_edge = std::max(data_.longest_edge, rest);
      for (const std::uint32_t slot : edge) {
        degrees[slot] += 1;
        data_.spacings[slot] += (rest - data_.spacings[slot]) / degrees[slot];
      }
    }
  }

  void add_faces() {
    std::vector<Constraint<Face>> list;
    list.reserve(data_.triangles.size());
    for (const Triangle& triangle : data_.triangles) list.push_back({triangle, {}});
    data_.faces = packer_.pack(list);
    data_.faces.degrees = std::vector<float>();
  }

  Status add_volumes(std::span<const std::uint32_t> part_starts) {
    if (const std::size_t open = count_edges([](std::size_t uses) { return uses % 2 == 1; }); open != 0) {
      return invalid("volume needs a closed mesh, but this one has " + counted(open, "open edge", "open edges") +
                         "; fill its holes, or leave volume out",
                     "constraints.volume");
    }
    std::vector<std::uint32_t> piece_of;
    for (std::uint32_t piece = 0; piece + 1 < part_starts.size(); ++piece) {
      data_.pieces.push_back({part_starts[piece], part_starts[piece + 1]});
      piece_of.resize(data_.tile_starts[part_starts[piece + 1]], piece);
    }
    for (std::size_t i = 0; i < areas_.size(); ++i) {
      const Triangle& triangle = data_.triangles[i];
      CookedData::Piece& piece = data_.pieces[piece_of[triangle[0]]];
      const Vec3 apex = data_.rest[data_.tile_starts[piece.first_tile]];
      piece.rest_volume += dot(widen(data_.rest[triangle[0]] - apex), widen(area_normal(triangle, data_.rest))) / 6;
      piece.rest_area += double{areas_[i]};
    }
    return {};
  }

  template <class Test>
  std::size_t count_edges(Test test) const {
    std::size_t count = 0;
    for (std::size_t edge = 0; edge < table_.edges.size(); ++edge) count += test(table_.sides[edge].size()) ? 1U : 0U;
    return count;
  }

 private:
  const SlotFactors& factors_;
  CookedData& data_;
  EdgeTable table_;
  BatchPacker packer_;
  std::vector<float> areas_;
};

}  // namespace

Status cook_hull_constraints(std::span<const std::uint32_t> part_starts, CookedData& data) {
  const Constraints& wanted = data.properties.constraints;
  const SlotFactors none;
  ClothCook cook(none, data);
  cook.add_contact_elements();
  if (wanted.volume || wanted.aerodynamic) cook.add_faces();
  return wanted.volume ? cook.add_volumes(part_starts) : Status();
}

Status cook_cloth_constraints(const SlotFactors& factors, std::span<const std::uint32_t> part_starts,
                              CookedData& data) {
  const Constraints& wanted = data.properties.constraints;
  ClothCook cook(factors, data);
  SUPPLE_TRY(cook.share_out_mass());
  cook.add_contact_elements();
  if (wanted.distance) cook.add_distances(*wanted.distance);
  if (wanted.bend) cook.add_bends(*wanted.bend);
  if (wanted.volume || wanted.aerodynamic) cook.add_faces();
  if (wanted.volume) SUPPLE_TRY(cook.add_volumes(part_starts));
  if (const std::size_t crowded = cook.count_edges([](std::size_t uses) { return uses > 2; }); crowded != 0) {
    data.repairs.push_back("found " + counted(crowded, "edge", "edges") +
                           " where more than two faces meet, and kept them all joined");
  }
  return {};
}

}  // namespace supple
