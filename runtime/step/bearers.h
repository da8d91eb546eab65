// Moves things along with what bears them, through time in which they are not simulated.
#pragma once

#include <algorithm>
#include <vector>

#include "stitch_batch.h"

namespace supple {

/// The attachments, joints and skins that hold a group of things, each with the move that it has made.
class Bearers {
 public:
  /// `place` is where it held on before the move.
  void add(const WorldBox& place, const Pose& from, const Pose& to) { list_.push_back({place, from, to}); }
  bool empty() const { return list_.empty(); }
  bool have_moved() const;

  /// Where a point goes. Each bearer counts in inverse proportion to its distance, so a rope between two stays
  /// straight.
  DVec3 carried(DVec3 point) const;
  Pose carried(const Pose& pose) const;
  /// It keeps its velocities, but for their turn. Its attachments and its skin stay where they are.
  void carry(const Kernels& kernels, Actor& actor) const;
  void carry(ParticlePositions& drawn) const;

 private:
  struct Bearer {
    WorldBox place;
    Pose from;
    Pose to;
  };

  const Bearer& nearest(DVec3 point) const;

  std::vector<Bearer> list_;
};

/// The actor, and those that are stitched to it, directly or through others, and for which `joins` holds.
template <class Joins>
std::vector<Actor*> stitched_group(Actor& actor, Joins&& joins) {
  std::vector<Actor*> group = {&actor};
  for (std::size_t i = 0; i < group.size(); ++i) {
    for (const StitchBatch* stitch_batch : group[i]->stitch_batches) {
      for (Actor* end : stitch_batch->actors) {
        if (joins(*end) && std::ranges::find(group, end) == group.end()) group.push_back(end);
      }
    }
  }
  return group;
}

}  // namespace supple
