// Finds the elements that come close while every point moves in a straight line: first the clusters, less those that
// are too flat to meet, and then their points, edges and triangles.
#pragma once

#include <span>
#include <vector>

#include "cluster_tree.h"
#include "contact_body.h"
#include "work_meter.h"
#include "worker_group.h"

namespace supple {

struct SearchScene {
  enum class Sought {
    /// Pairs with a new point, which has a positive `w` in `from`. `w` in `to` is each point's slack.
    new_pairs,
    crossings,
    /// Points of one sheet that touch triangles of another, or of itself.
    points_on_cloth,
    pairs,
    pairs_and_crossings,
  };

  const StepContext& context;
  const Clusters& clusters;
  std::span<const ContactBody> bodies;  ///< Actors first.
  const Float4* from;
  const Float4* to;
  Sought sought;
  WorkMeter& meter;
  WorkerGroup* workers;
  float scale = 1;  ///< Of the actors' radii.
};

class ClusterSearch {
 public:
  /// Call when the scene's bodies have changed.
  void reset() {
    cones_.clear();
    is_ready_ = false;
  }

  /// The work is cut into so many chunks. What they find, taken in order, is the same however many there are.
  static std::size_t chunk_count(const WorkerGroup* workers) {
    return workers != nullptr && workers->size() > 1 ? 4 * static_cast<std::size_t>(workers->size()) : 1;
  }

  /// Calls `visit(chunk, found)` on any thread, several times for each chunk. Returns false if the meter ran out.
  template <class Visit>
  bool run(const SearchScene& scene, const Visit& visit) {
    if (!find_candidates(scene)) return false;
    share_out(candidates_.size() > batch_size ? scene.workers : nullptr, chunks_.size(), [&](std::uint32_t chunk) {
      for (auto left = share_of(std::span<const ClusterPair>(candidates_), chunk); !left.empty();) {
        const std::size_t count = std::min(left.size(), batch_size);
        if (!find_elements(scene, left.first(count), chunks_[chunk].found)) return;
        visit(chunk, chunks_[chunk].found);
        left = left.subspan(count);
      }
    });
    return !scene.meter.is_spent();
  }

  std::uint32_t body_of(std::uint32_t cluster) const { return traits_[cluster].body; }

 private:
  friend struct Saved;
  static constexpr std::size_t batch_size = 64;

  struct Traits {
    std::uint32_t body = 0;
    ContactRadii radii;  // The greatest.
    float slack = 0;
    NormalCone last_cone;         // Before this search.
    std::uint32_t fitted_at = 0;  // Its place in `fitted_`, if it is there.
  };
  struct BodyTraits {
    const ClusterGraph* graph;  // Null unless it is a cloth that meets itself.
    bool yields;
  };
  struct Chunk {
    std::vector<ClusterPair> candidates;
    FoundPairs found;
  };

  template <class T>
  std::span<T> share_of(std::span<T> all, std::size_t chunk) const {
    const std::size_t first = all.size() * chunk / chunks_.size();
    return all.subspan(first, all.size() * (chunk + 1) / chunks_.size() - first);
  }
  void get_ready(const SearchScene& scene);
  float halo_of(const SearchScene& scene, std::uint32_t cluster, float ContactRadii::*radius) const;
  std::size_t measure(const SearchScene& scene, std::uint32_t cluster);
  std::size_t query(const SearchScene& scene, std::uint32_t cluster, std::vector<ClusterPair>& out) const;
  std::optional<ClusterPair> pair_of(const SearchScene& scene, std::uint32_t a, std::uint32_t b) const;
  void consider_adjoining(const SearchScene& scene, std::uint32_t a, std::uint32_t b,
                          std::vector<ClusterPair>& out) const;
  void consider_distant(const SearchScene& scene, std::uint32_t a, std::uint32_t b, bool are_strangers,
                        std::vector<ClusterPair>& out) const;
  bool find_candidates(const SearchScene& scene);
  void fit_elements(const SearchScene& scene);
  bool find_elements(const SearchScene& scene, std::span<const ClusterPair> pairs, FoundPairs& found) const;

  std::vector<NormalCone> cones_;  // Of the actors' clusters, since each last had a new point.

  bool is_ready_ = false;
  bool is_all_new_ = false;
  std::uint32_t actor_clusters_ = 0;
  float ContactRadii::*between_actors_ = nullptr;  // Null if none meet.
  float collider_excess_ = 0;                      // The most by which a radius to colliders exceeds that.
  std::vector<BodyTraits> bodies_;
  std::vector<Traits> traits_;
  std::vector<PairSearch::Leaf> leaves_;
  std::vector<std::uint32_t> moving_;  // Clusters.
  ClusterTree actors_;
  ClusterTree colliders_;
  std::vector<Chunk> chunks_;
  std::vector<ClusterPair> candidates_;
  std::vector<std::uint32_t> fitted_;
  std::vector<ElementBoxes> boxes_;
};

}  // namespace supple
