// What is inside a mesh that may have holes, or pass through itself.
#pragma once

#include <span>
#include <vector>

#include "supple/geometry/topology.h"

namespace supple {

/// The generalised winding number (Jacobson et al. 2013), with distant triangles taken together (Barill et al. 2018).
class Winding {
 public:
  /// Both must outlive it.
  Winding(std::span<const Vec3> points, std::span<const Triangle> triangles);

  /// About one inside and zero outside, whichever way the mesh faces.
  float at(Vec3 point) const;

 private:
  struct Node {
    Vec3 centre;
    float radius = 0;
    Vec3 area;  // Along the normal.
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    std::uint32_t next = 0;  // After its children, which follow it.
  };

  void build(std::uint32_t first, std::uint32_t count, std::span<const Vec3> centres);

  std::span<const Vec3> points_;
  std::span<const Triangle> triangles_;
  std::vector<std::uint32_t> order_;
  std::vector<Node> nodes_;
};

}  // namespace supple
