// Pairs of elements, in blocks, and in regions of space that threads can solve side by side.
#pragma once

#include <optional>
#include <tuple>
#include <vector>

#include "contact_space.h"
#include "worker_group.h"

namespace supple {

template <class Type>
struct PairList {
  std::vector<Block<Type>> blocks;  ///< Spare lanes repeat the first, in an epoch before any.
  std::vector<PairState> states;    ///< At least as many.
  std::size_t count = 0;
};

template <template <class> class Of>
using ForEachPairType = std::tuple<Of<PointTriangle>, Of<EdgeEdge>, Of<PointPoint>>;

/// Space is halved a few times. A pair belongs to the smallest region that has all the points that it can move.
class PairSet {
 public:
  template <class Type>
  using Pairs = std::vector<Constraint<Type>>;
  using Arrivals = ForEachPairType<Pairs>;

  void reset();
  /// Takes the pairs out of the chunks, in order. An `epoch` replaces their own.
  void add(std::span<Arrivals> chunks, WorkerGroup* workers, std::optional<float> epoch = {});
  /// The same, but first it throws out the outdated pairs and divides space anew. All are then in epoch zero.
  void repack(const Kernels& kernels, const ContactSpace& space, std::span<Arrivals> chunks, WorkerGroup* workers);

  std::size_t block_count() const { return block_count_; }

  /// Calls `visit(list)` for each list that has blocks: the smallest regions first, and those of a size side by side.
  template <class Visit>
  void for_each_list(WorkerGroup* workers, const Visit& visit) {
    for_each_region(block_count_ >= fewest_shared_blocks ? workers : nullptr, [&](Region& region) {
      for_each_item(region, [&](auto& list) {
        if (!list.blocks.empty()) visit(list);
      });
    });
  }

 private:
  friend struct Saved;
  using Region = ForEachPairType<PairList>;
  static constexpr std::size_t fewest_shared_blocks = 64;
  static constexpr std::uint32_t most_halvings = 4;

  // The whole is region 0, and the halves of region r are 2r + 1 and 2r + 2.
  template <class Visit>
  void for_each_region(WorkerGroup* workers, const Visit& visit) {
    for (std::uint32_t count = 1U << halvings_; count > 0 && !regions_.empty(); count /= 2)
      share_out(workers, count, [&](std::uint32_t index) { visit(regions_[count - 1 + index]); });
  }
  void divide_space(const ContactSpace& space, std::span<const Arrivals> chunks);
  template <std::size_t Arity>
  std::uint32_t region_of(const std::array<std::uint32_t, Arity>& points) const;

  std::vector<Region> regions_;
  std::uint32_t halvings_ = 0;
  std::vector<std::uint8_t> cells_;  // For each of the actors' points, which of the smallest regions has it.
  std::size_t block_count_ = 0;

  std::vector<Arrivals> survivors_;  // By region.
  std::vector<Vec3> samples_;
};

}  // namespace supple
