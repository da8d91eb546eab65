// Points sorted into the cells of a hashed grid.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "key_table.h"
#include "supple/geometry/bounds.h"

namespace supple {

/// Cells come in bricks of 4 × 2 × 2, which exist only where a point is. Sorting gives each point a *slot*: bricks go
/// by Z, then Y, then X, and so do the cells within each. Points in one cell keep their order.
class PointGrid {
 public:
  static constexpr std::uint32_t brick_cells = 16;
  /// As a key, it leaves a point out.
  static constexpr std::uint64_t dropped = ~std::uint64_t{0};
  using Cell = std::array<std::uint32_t, 3>;

  void set_cell_size(float size) { per_cell_ = 1 / size; }

  /// Points that are very far out, or not finite, share the outermost cells.
  Cell cell_at(Vec3 point) const {
    const auto along = [&](float x) {
      const float cells = x * per_cell_;
      const float kept = cells > -farthest ? std::min(cells, farthest) : -farthest;
      const auto whole = static_cast<std::int32_t>(kept);
      return static_cast<std::uint32_t>(whole - (kept < static_cast<float>(whole) ? 1 : 0) + middle);
    };
    return {along(point.x), along(point.y), along(point.z)};
  }
  static std::uint64_t key_of(Cell c) {
    const std::uint64_t brick = std::uint64_t{c[2] / 2} << 40 | std::uint64_t{c[1] / 2} << 20 | c[0] / 4;
    return brick * brick_cells + (c[2] % 2 * 8 + c[1] % 2 * 4 + c[0] % 4);
  }

  /// Takes the key of each point's cell, and overwrites those.
  void sort(std::span<std::uint64_t> keys);
  void sort(std::span<const Vec3> points, float cell_size);

  /// The point in each slot.
  const std::vector<std::uint32_t>& order() const { return order_; }
  std::uint32_t brick_count() const { return bricks_.size(); }
  /// Its lowest cell.
  Cell corner_of(std::uint32_t brick) const;
  /// The first slot of each of its cells, and then the end of the last.
  const std::uint32_t* starts_of(std::uint32_t brick) const { return &starts_[std::size_t{brick} * brick_cells]; }
  /// The same for the brick that holds a cell. Null if there is none.
  const std::uint32_t* starts_at(Cell cell) const {
    const std::uint32_t brick = bricks_.find(key_of(cell) / brick_cells);
    return brick == no_index ? nullptr : starts_of(brick);
  }

  /// Visits the slots in every cell that a small box overlaps.
  template <class Visit>
  void for_each_near(const Box& box, Visit&& visit) const {
    const Cell low = cell_at(box.min);
    const Cell high = cell_at(box.max);
    for (std::uint32_t z = low[2]; z <= high[2]; ++z) {
      for (std::uint32_t y = low[1]; y <= high[1]; ++y) {
        for (std::uint32_t x = low[0]; x <= high[0]; x = (x | 3) + 1) {
          const std::uint32_t* starts = starts_at({x, y, z});
          if (starts == nullptr) continue;
          const std::uint32_t row = z % 2 * 8 + y % 2 * 4;
          const std::uint32_t end = starts[row + std::min(x | 3, high[0]) % 4 + 1];
          for (std::uint32_t slot = starts[row + x % 4]; slot < end; ++slot) visit(slot);
        }
      }
    }
  }

 private:
  friend struct Saved;
  static constexpr std::int32_t middle = 1 << 19;
  static constexpr float farthest = middle - 16;

  float per_cell_ = 1;
  KeyTable bricks_;
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> order_;
  std::vector<std::pair<std::uint64_t, std::uint32_t>> sorted_;
  std::vector<std::uint32_t> cursors_;
  std::vector<std::uint64_t> own_keys_;
};

}  // namespace supple
