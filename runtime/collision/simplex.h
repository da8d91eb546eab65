// Points of the Minkowski difference of two cores, which GJK and EPA both search.
#pragma once

#include "separation.h"

namespace supple {

struct Support {
  DVec3 difference;
  DVec3 on_a;
};

inline Support support(const Convex& a, const Convex& b, DVec3 direction) {
  const DVec3 on_a = a.furthest(direction);
  return {on_a - b.furthest(-direction), on_a};
}

struct Simplex {
  std::array<Support, 4> corners;
  std::size_t count = 0;
};

/// The separation of two cores, less their radii, from a simplex that holds the origin or all but touches it.
Separation expand_polytope(const Convex& a, const Convex& b, Simplex simplex);

}  // namespace supple
