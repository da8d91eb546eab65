// The triangles of a cloth or a softbody while they are cooked.
#pragma once

#include <span>

#include "cooked_data.h"
#include "packing.h"
#include "tailoring.h"

namespace supple {

struct Sheet {
  /// Needs the rest positions, triangles and tiles of `data`. Gives it its areas, and its elements for contact.
  explicit Sheet(CookedData& data);

  /// For a cloth. `map` is by slot.
  Status share_out_mass(std::span<const float> map, CookedData& data) const;
  /// Takes what `tailor` gives.
  void take_flats(std::vector<FlatTriangle> given, const CookedData& data);
  float rest_length(std::size_t edge, const CookedData& data) const;
  /// The cosine squared of the angle between a side and its triangle's warp.
  float share_along_warp(Side side) const;
  Batch<Face> pack_faces(const CookedData& data);
  /// Those for which `test(number of triangles)` holds.
  template <class Test>
  std::size_t count_edges(Test test) const {
    std::size_t count = 0;
    for (std::size_t edge = 0; edge < table.edges.size(); ++edge) count += test(table.sides[edge].size()) ? 1U : 0U;
    return count;
  }

  EdgeTable table;
  BatchPacker packer;
  std::vector<float> areas;         ///< By triangle.
  std::vector<FlatTriangle> flats;  ///< The same, or empty.
};

}  // namespace supple
