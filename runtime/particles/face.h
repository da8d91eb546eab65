// Sums the normals of triangles at their corners, for the volume and aerodynamic constraints.
#ifndef SUPPLE_FACE_H
#define SUPPLE_FACE_H

#include "block.h"

namespace supple {

struct Face {
  static constexpr std::size_t arity = 3;
  static constexpr std::size_t field_count = 0;
};

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

/// Adds twice the area of each triangle, along its normal, to each of its corners.
template <class R>
void sum_normals(std::span<const Block<Face>> blocks, const Float4* positions, Float4* normals) {
  using L = Lanes<R>;
  for (const Block<Face>& block : blocks) {
    for (std::uint32_t lane = 0; lane < block_lanes && !block.is_spare(lane); lane += L::count) {
      const V3<R> first = L::gather(positions, &block.offsets[0][lane]).xyz;
      const V3<R> normal = cross(L::gather(positions, &block.offsets[1][lane]).xyz - first,
                                 L::gather(positions, &block.offsets[2][lane]).xyz - first);
      for (const auto& offsets : block.offsets) {
        L::scatter({L::gather(normals, &offsets[lane]).xyz + normal, R(0)}, normals, &offsets[lane]);
      }
    }
  }
}

}  // namespace supple::HWY_NAMESPACE
#endif
