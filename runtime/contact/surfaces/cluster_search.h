// Expects each point of a contact space to follow a straight path through the step, and finds the clusters whose
// paths come close. Only those with a point that has left its path are looked at again.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "contact_space.h"

namespace supple {

class ClusterSearch {
 public:
  struct CandidatePair {
    std::uint32_t a;
    std::uint32_t b;  ///< May equal `a`.
    const ContactBody* body_a;
    const ContactBody* body_b;
    float margin;
    bool only_new;

    bool is_all_cloth() const { return body_a->actor != nullptr && body_b->actor != nullptr; }
    /// Whether one of the points does not collide with the collider that it meets here.
    bool exempts(std::span<const std::uint32_t> points) const {
      if (is_all_cloth()) return false;
      return body_a->actor != nullptr ? ContactSpace::is_exempt(points, *body_a, *body_b)
                                      : ContactSpace::is_exempt(points, *body_b, *body_a);
    }
  };

  /// Forgets every path.
  void reset(const ContactSpace& space);
  /// Gives a new path to each point that has left its own. Returns whether there was one.
  bool follow(const StepContext& context, const ContactSpace& space, int substep);
  /// Makes the next `follow` treat the point as having left its path.
  void disturb(std::uint32_t point) {
    disturbed_[point] = 1;
    any_disturbed_ = true;
  }
  bool is_disturbed() const { return any_disturbed_; }
  /// Counts the calls of `follow` that changed something.
  std::uint32_t epoch() const { return epoch_; }
  /// The epoch in which the point got its path.
  std::uint32_t epoch_of(std::uint32_t point) const { return epochs_[point]; }

  /// Each pair of clusters once, where one has a point with a new path, or else all.
  std::span<const CandidatePair> candidates(const StepContext& context, const ContactSpace& space, bool only_new);

  /// Calls `visit(a, b)` for elements of the two kinds (0 points, 1 edges, 2 triangles) whose boxes come within the
  /// margin and which share no corner. The first is of the pair's second cluster if `swapped`.
  template <class Visit>
  void for_each_near(const BoxKernels& kernels, const Clusters& clusters, const CandidatePair& candidate, bool swapped,
                     std::array<std::size_t, 2> kinds, Visit&& visit) {
    const std::uint32_t a = swapped ? candidate.b : candidate.a;
    const std::uint32_t b = swapped ? candidate.a : candidate.b;
    const std::uint32_t first_a = clusters.list[a].starts[kinds[0]];
    const std::uint32_t end_a = clusters.list[a].starts[kinds[0] + 1];
    const bool symmetric = a == b && kinds[0] == kinds[1];
    const auto new_in = [&](std::uint32_t block, std::uint32_t cluster) {
      return new_lanes(candidate, block, cluster);
    };
    // Of a block, the elements that are near the other cluster and could be in a new pair.
    const auto lanes_near = [&](std::uint32_t block, std::uint32_t own, std::uint32_t other) -> std::uint32_t {
      const std::uint32_t lanes =
          ((1U << clusters.elements[block].count) - 1) & (states_[other].changed ? 0xff : new_in(block, own));
      return lanes == 0 ? 0 : lanes & kernels.meet_box(boxes_[block], states_[other].box, candidate.margin);
    };
    near_lanes_.clear();
    for (std::uint32_t i = first_a; i < end_a; ++i) near_lanes_.push_back(lanes_near(i, a, b));
    if (std::all_of(near_lanes_.begin(), near_lanes_.end(), [](std::uint32_t lanes) { return lanes == 0; })) return;
    for (std::uint32_t j = clusters.list[b].starts[kinds[1]]; j < clusters.list[b].starts[kinds[1] + 1]; ++j) {
      const std::uint32_t columns = lanes_near(j, b, a);
      const std::uint32_t new_columns = columns & new_in(j, b);
      for (std::uint32_t i = first_a; columns != 0 && i < (symmetric ? j + 1 : end_a); ++i) {
        const std::uint32_t rows = near_lanes_[i - first_a] & (new_columns != 0 ? 0xff : new_in(i, a));
        if (rows == 0) continue;
        std::uint64_t met = kernels.meet_all(boxes_[i], rows, boxes_[j], candidate.margin);
        met &= (new_columns * each_row | whole_rows(new_in(i, a))) & columns * each_row &
               (symmetric && i == j ? above_diagonal : ~0ULL);
        for (; met != 0; met &= met - 1) {
          const auto bit = static_cast<std::uint32_t>(std::countr_zero(met));
          visit(clusters.elements[i][bit / block_lanes], clusters.elements[j][bit % block_lanes]);
        }
      }
    }
  }

  Paths paths(bool within_one_body, float elapsed) const {
    return {from_.data(), to_.data(), within_one_body, elapsed};
  }

 private:
  friend struct Saved;
  // Eight rows of eight bits.
  static constexpr std::uint64_t each_row = 0x0101010101010101ULL;
  static constexpr std::uint64_t above_diagonal = 0x0080c0e0f0f8fcfeULL;
  static constexpr std::uint64_t whole_rows(std::uint32_t rows) {
    const std::uint64_t one_bit_each = rows * each_row & 0x8040201008040201ULL;
    return ((one_bit_each + 0x7f * each_row) >> 7 & each_row) * 0xff;
  }

  struct State {
    SweptBox box;
    Box reach;
    float halo = 0;
    float self_halo = 0;
    std::uint32_t body = 0;
    bool changed = true;
    bool fitted = false;
  };

  std::uint32_t new_lanes(const CandidatePair& candidate, std::uint32_t block, std::uint32_t cluster) const {
    if (!candidate.only_new) return 0xff;
    return states_[cluster].changed ? new_lanes_[block] : 0;
  }
  float straying(const ContactSpace& space, std::uint32_t point, float before, float after) const;
  void lay_path(const ContactSpace& space, std::uint32_t point, float before, float after);
  void measure(const ContactSpace& space, std::uint32_t cluster);
  void choose_clusters(const StepContext& context, const ContactSpace& space);
  void fit(const BoxKernels& kernels, const Clusters& clusters, std::uint32_t cluster);

  std::vector<Float4> from_;
  std::vector<Float4> to_;
  std::vector<std::uint8_t> disturbed_;
  std::vector<float> strayings_;
  std::vector<float> slacks_;
  std::vector<std::uint32_t> epochs_;
  std::uint32_t epoch_ = 0;
  bool any_disturbed_ = true;
  double last_time_ = -1;
  std::vector<State> states_;
  std::vector<SweptBoxes> boxes_;
  std::vector<std::uint8_t> new_lanes_;  // By block: its elements that have a corner with a new path.
  std::vector<std::uint32_t> near_lanes_;

  std::vector<Box> body_boxes_;
  std::vector<Box> rivals_;
  std::vector<std::uint32_t> chosen_;
  std::vector<Box> chosen_boxes_;
  std::vector<Vec3> centres_;
  BoxTree tree_;
  std::vector<CandidatePair> candidates_;
};

}  // namespace supple
