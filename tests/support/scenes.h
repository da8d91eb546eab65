// Scenes and measures shared by the tests and the benchmark.
#pragma once

#include <array>
#include <cstdio>
#include <cstdlib>
#include <span>
#include <type_traits>
#include <vector>

#include "supple/solver.h"

namespace supple::testing {

using Points = std::vector<DVec3>;
using Edges = std::vector<std::array<std::uint32_t, 2>>;

/// The program that runs the tests of physics again on the GPU sets this, and `must` gives it to every solver.
inline std::shared_ptr<Backend> (*backend_under_test)() = nullptr;

/// Stops the program if a call that cannot fail has failed.
void must(const Status& status);
template <class T>
T must(Result<T> result) {
  if (!result) must(Status(result.error()));
  if constexpr (std::is_same_v<T, Solver>) {
    if (backend_under_test != nullptr) result->set_backend(backend_under_test());
  }
  return *std::move(result);
}

/// A small generator that gives the same numbers with every standard library.
class Random {
 public:
  explicit Random(std::uint64_t start) : state_(start) {}
  std::uint32_t below(std::size_t limit);
  float between(float low, float high);
  Vec3 in_cube(float half_side) {
    return {between(-half_side, half_side), between(-half_side, half_side), between(-half_side, half_side)};
  }

 private:
  std::uint64_t state_;
};

/// A level `n` × `n` sheet with rigid edges, no other constraint, no self-collision and no damping. Its groups `near`
/// and `far` are its first and last rows.
Blueprint bare_sheet(std::uint32_t n, float side);
/// A flared skirt, 0.7 m long, with the usual constraints and no self-collision. Its group `waist` is its top ring.
Blueprint skirt(std::uint32_t around, std::uint32_t down);
/// A sheet with its inner vertices moved about, its diagonals picked at random, and its vertices and faces shuffled.
Blueprint irregular_sheet(std::uint32_t n, float side);

/// A level sheet about the origin, with rigid edges, soft bending, and some damping.
Blueprint soft_sheet(std::uint32_t n, float side, bool self_collision = false);
/// A ball with lumps and hollows.
Mesh lumpy_ball(float radius, std::uint32_t divisions);

/// A straight rope of 0.1 kg/m and 1 cm radius, with no damping, and only a chain or only rigid distances.
Blueprint bare_rope(Vec3 from, Vec3 to, std::uint32_t segments, bool chain = true);
/// A rod along X, of 1 cm radius and the density of water, with no damping.
Blueprint bare_rod(float length, std::uint32_t segments, float youngs_modulus, bool chain = true);
/// Pins a ball to a strand's `start` or `end`.
ColliderId hang_weight(Solver& solver, ActorId actor, const char* group, float mass, Vec3 velocity = {});
/// From each to the next.
double length_along(std::span<const DVec3> points);

/// One thread, no sleeping, and handles whose generations start at 1.
SolverDefinition wakeful(int substeps = 10);
/// Adds an actor, and holds one of its groups where it starts.
ActorId hang(Solver& solver, const Cooked& cooked, const char* group = "near", const Pose& pose = {});
void run(Solver& solver, int steps);

Points points_of(const Solver& solver, ActorId actor);
Points points_of(const Mesh& mesh);
Edges edges_of(const Mesh& mesh);
/// The mean of |length / rest length − 1|.
double mean_stretch(std::span<const DVec3> rest, std::span<const DVec3> now, const Edges& edges);

/// Triangles on points, for counting crossings.
struct Soup {
  /// The mesh's faces must be triangles.
  void add(const Mesh& mesh, const Points& at);
  /// Edges that pass through a triangle with which they share no point.
  std::size_t crossings() const;

  Points points;
  std::vector<std::array<std::uint32_t, 3>> triangles;
};

}  // namespace supple::testing
