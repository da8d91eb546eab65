// Keeps the pairs of elements that may touch while every point stays near its path.
#pragma once

#include "cluster_search.h"
#include "pair_set.h"
#include "paths.h"

namespace supple {

/// An island keeps at most so many pairs for each of its points, and so many more.
inline constexpr std::size_t most_pairs_for_a_point = 96;
inline constexpr std::size_t most_pairs_besides = 30'000;

/// One substep of an island's surface contact.
struct ContactJob {
  const StepContext& context;
  Island& island;
  int substep;
  WorkerGroup* workers;
  WorkMeter& meter;
};

class PairFinder {
 public:
  /// Forgets every path and every pair.
  void reset(ContactSpace& space);
  /// Finds the pairs of the points that have left their paths, with every radius and leeway times `scale`. It may
  /// repack the lists only before they are first solved in a substep. If the meter runs out, it must be reset.
  void update(const ContactJob& job, ContactSpace& space, float scale, bool may_repack);
  /// With spare and outdated lanes.
  std::size_t pair_count() const { return (with_cloth.block_count() + with_colliders.block_count()) * block_lanes; }

  Paths paths;
  // Each is governed by its own solver settings.
  PairSet with_cloth;
  PairSet with_colliders;

 private:
  friend struct Saved;
  ClusterSearch search_;
  std::uint32_t laid_ = 0;  // Paths, since the lists were last repacked.

  // By chunk.
  std::vector<PairSet::Arrivals> cloth_arrivals_;
  std::vector<PairSet::Arrivals> collider_arrivals_;
};

}  // namespace supple
