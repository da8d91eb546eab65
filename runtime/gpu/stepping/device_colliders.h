// The colliders that the GPU's particles may meet.
#pragma once

#include "arena.h"
#include "part_sweep.h"
#include "table.h"

namespace supple::gpu {

bool is_supported(const Part& part);
/// The parts of fixed and kinematic colliders that reach into a box, in the order in which the CPU meets them.
void find_parts(const StepContext& context, const WorldBox& box, Filter filter, std::vector<FoundPart>& found);

/// Keeps parts' fields, corners and creases on the GPU for as long as something comes near them.
class DeviceColliders {
 public:
  /// For particles about `origin`, with no radii yet.
  WallRow describe(const StepContext& context, const FoundPart& found, const ContactResponse& response, DVec3 origin,
                   Arena& arena, Table& table);
  void forget_unused(double time);

 private:
  struct Kept {
    Shape shape;
    Lot values;
    Lot features;
    Word feature_count = 0;
    double last_used = 0;
  };

  std::map<const Part*, Kept> kept_;
  std::vector<WallRow::Frames> frames_;
};

}  // namespace supple::gpu
