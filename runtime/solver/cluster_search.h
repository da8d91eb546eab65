// Expects each point of a contact space to follow a straight path through the step, and finds the clusters whose
// paths come close. Only those with a point that has left its path are looked at again.
#pragma once

#include <span>
#include <vector>

#include "contact_space.h"

namespace supple {

class ClusterSearch {
 public:
  struct Meeting {
    std::uint32_t a;
    std::uint32_t b;  ///< May equal `a`.
    const ContactBody* body_a;
    const ContactBody* body_b;
    float margin;
  };

  /// Forgets every path.
  void reset(const ContactSpace& space);
  /// Gives a new path to each point that has left its own. Returns whether any cluster is `changed`.
  bool follow(const StepContext& context, const ContactSpace& space, int substep);
  /// Makes the next `follow` treat the point as having left its path.
  void disturb(std::uint32_t point) { disturbed_[point] = 1; }
  bool changed(std::uint32_t cluster) const { return states_[cluster].changed; }

  /// Each pair of clusters once, where one has changed, or else all.
  std::span<const Meeting> meetings(const StepContext& context, const ContactSpace& space, bool only_changed);

  /// Calls `visit(a, b)` for elements of the two kinds (0 points, 1 edges, 2 triangles) whose boxes come within the
  /// margin and which share no corner.
  template <class Visit>
  void for_each_near(const BoxKernels& kernels, const Clusters& clusters, std::array<std::uint32_t, 2> pair,
                     std::array<std::size_t, 2> kinds, float margin, Visit&& visit) {
    const Cluster& a = clusters.list[pair[0]];
    const Cluster& b = clusters.list[pair[1]];
    const bool symmetric = pair[0] == pair[1] && kinds[0] == kinds[1];
    const auto lanes_near = [&](std::uint32_t block, std::uint32_t other) {
      return kernels.meet_box(boxes_[block], states_[other].box, margin) & ((1U << clusters.elements[block].count) - 1);
    };
    for (std::uint32_t j = b.starts[kinds[1]]; j < b.starts[kinds[1] + 1]; ++j) {
      const std::uint64_t columns = lanes_near(j, pair[0]) * 0x0101010101010101ULL;
      for (std::uint32_t i = a.starts[kinds[0]]; columns != 0 && i < (symmetric ? j + 1 : a.starts[kinds[0] + 1]);
           ++i) {
        std::uint64_t met = kernels.meet_all(boxes_[i], lanes_near(i, pair[1]), boxes_[j], margin) & columns;
        if (symmetric && i == j) met &= above_diagonal;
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
  static constexpr std::uint64_t above_diagonal = 0x0080c0e0f0f8fcfeULL;

  struct State {
    SweptBox box;
    Box reach;
    float halo = 0;
    float self_halo = 0;
    std::uint32_t body = 0;
    bool changed = true;
    bool fitted = false;
  };

  float straying(const ContactSpace& space, std::uint32_t point, float before, float after) const;
  void lay_path(const ContactSpace& space, std::uint32_t point, float before, float after);
  void measure(const ContactSpace& space, std::uint32_t cluster);
  void choose_clusters(const StepContext& context, const ContactSpace& space);
  void fit(const BoxKernels& kernels, const Clusters& clusters, std::uint32_t cluster);

  std::vector<Float4> from_;
  std::vector<Float4> to_;
  std::vector<std::uint8_t> disturbed_;
  std::vector<float> strayings_;
  double last_time_ = -1;
  std::vector<State> states_;
  std::vector<SweptBoxes> boxes_;

  std::vector<Box> body_boxes_;
  std::vector<Box> rivals_;
  std::vector<std::uint32_t> chosen_;
  std::vector<Box> chosen_boxes_;
  std::vector<Vec3> centres_;
  BoxTree tree_;
  std::vector<Meeting> meetings_;
};

}  // namespace supple
