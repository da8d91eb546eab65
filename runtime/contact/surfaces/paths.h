// Expects each point of a contact space to follow a straight path through a *leg* of a few substeps. A list of pairs
// holds for as long as their points keep near those paths.
#pragma once

#include <vector>

#include "contact_space.h"
#include "worker_group.h"

namespace supple {

class Paths {
 public:
  /// Forgets every path. The space must hold its colliders' places.
  void reset(ContactSpace& space);
  /// Call in each substep. Returns whether a leg begins with it.
  bool begin_substep(int substep, int substeps);
  /// Makes the next leg as short as can be.
  void shorten_legs() { leg_length_ = 1; }

  /// Counts the points that have left their paths.
  PathReport follow(const Kernels& kernels, ContactSpace& space, WorkerGroup* workers);
  /// Gives those new ones, in a new epoch, and returns how many.
  std::uint32_t lay(const Kernels& kernels, ContactSpace& space, WorkerGroup* workers, float scale);
  /// Makes the point count as having left its path.
  void disturb(std::uint32_t point) {
    from_[point] = {nowhere, 0, 0, 0};
    is_disturbed_ = true;
  }
  bool is_disturbed() const { return is_disturbed_; }

  /// As `SearchScene` takes them, after `lay`.
  const Float4* from() const { return now_.data(); }
  const Float4* to() const { return to_.data(); }
  float epoch() const { return epoch_; }
  /// Puts every path in epoch zero.
  void restart_epochs(ContactSpace& space);

 private:
  friend struct Saved;
  static constexpr int longest_leg = 15;
  static constexpr float nowhere = 1e15F;

  PathArrays arrays_in(ContactSpace& space);
  void derive(const ContactSpace& space);
  template <class Run>
  PathReport for_each_tile(const ContactSpace& space, WorkerGroup* workers, const Run& run);

  std::vector<Float4> from_;
  std::vector<Float4> to_;
  float epoch_ = 0;
  int leg_length_ = longest_leg;  // The most substeps.
  float relaid_ = 0;              // How often each point has got a new path in the middle of this leg, on average.
  bool is_disturbed_ = true;

  int leg_start_ = 0;
  int leg_end_ = 0;
  int substep_ = 0;
  bool restarts_ = false;
  std::vector<Float4> now_;      // Empty until `derive` has run.
  std::vector<Float4> leeways_;  // As `PathLaying` has them.
  std::vector<PathReport> reports_;
};

}  // namespace supple
