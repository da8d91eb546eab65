// Gives a cloth the stiffness that one pass over its edges cannot. README.md has the method.
#pragma once

#include <memory>

#include "coarse.h"
#include "program.h"

namespace supple {

namespace multilevel {
struct Hierarchy;

/// Building levels costs as much as a dozen steps, so a cloth that tears goes without for the first half of this time,
/// and gets them back gradually in the second, s.
inline constexpr float time_to_mend = 1;

/// One pass over a level, from the actor's particles or its nodes to its nodes.
struct Task {
  const SparseRows<1>* rows = nullptr;
  const SparseRows<2>* gradients = nullptr;  ///< In place of `rows`, for one that finds stresses.
  std::uint32_t first_law = 0;
  std::uint32_t to = 0;

  std::uint32_t block_count() const { return rows != nullptr ? rows->block_count() : gradients->block_count(); }
};

/// The levels of one actor, for its material and its substep.
struct Plan {
  struct Material {
    Vec3 compliances;          ///< Of the warp, the weft and shear, times the density and over the substep squared.
    float fine_stiffness = 0;  ///< What the edges themselves reach, over a particle's mass.
    bool has_threads = false;
    float most_stress = 1e30F;  ///< Of all levels together, in the units of a stiffness.
    bool operator==(const Material&) const = default;
  };

  std::shared_ptr<const Hierarchy> hierarchy;
  Material material;
  std::uint32_t revision = 0;
  std::vector<Task> tasks;  ///< The first one reads the particles. Empty if no level has anything to add.
  std::vector<PatchLaw> laws;
  std::vector<Float4> nodes;
};

/// Whether the actor takes part in this step, given its types so far. If so it has a plan.
bool select(const StepContext& context, Actor& actor, TypeMask types);
void solve_levels(const IslandJob& job);
void follow_levels(const PassJob& job);

}  // namespace multilevel

struct MultilevelState : Feature<MultilevelState> {
  /// Made when it is first needed, and dropped when the actor's data or its holds change.
  std::shared_ptr<const multilevel::Hierarchy> hierarchy;
  std::unique_ptr<multilevel::Plan> level_plan;
};

}  // namespace supple
