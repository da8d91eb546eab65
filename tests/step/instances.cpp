// Bundles change no bit, whichever constraints an actor has.
#include "instances.h"

#include "small_world.h"
#include "supple/fields.h"

namespace {

// The types that a blueprint or its actor can have. Contact with colliders is one of the situations.
constexpr auto instance_types = std::to_array<ConstraintType>(
    {ConstraintType::aerodynamic, ConstraintType::tether, ConstraintType::bend, ConstraintType::distance,
     ConstraintType::volume, ConstraintType::stitch, ConstraintType::pin, ConstraintType::particle_collision,
     ConstraintType::stretch_shear, ConstraintType::bend_twist, ConstraintType::chain, ConstraintType::shape_matching,
     ConstraintType::skin, ConstraintType::density, ConstraintType::area, ConstraintType::weave});
// The rest are collision and the two kinds of friction, the two of rigid bodies, whose islands are never bundled, and
// the multilevel solver, which has tests of its own.
static_assert(instance_types.size() + 6 == constraint_type_count, "A new type belongs in the list above.");

// Nothing, if such an actor cannot have both.
std::optional<Instances> instances_with(const std::string& kind, ConstraintType a, ConstraintType b) {
  const auto wants = [&](ConstraintType type) { return a == type || b == type; };
  Blueprint blueprint = small_blueprint(kind);
  Constraints& has = blueprint.properties.constraints = Constraints::none();
  describe(has, [&](const Field& field, auto& settings) {
    const auto& names = constraint_type_names;
    if (wants(static_cast<ConstraintType>(std::ranges::find(names, field.name) - names.begin()))) settings.emplace();
  });
  if (has.volume) has.volume->pressure = 1.3F;
  if (has.bend && blueprint.type == ActorType::cloth) has.bend->damping = 50;
  if (has.skin) has.skin->max_distance = 0.01F;
  blueprint.properties.material.self_collision = wants(ConstraintType::particle_collision);
  const Result<Cooked> cooked = cook(blueprint);
  if (!cooked) return std::nullopt;
  return Instances{
      .cooked = *cooked, .softly_pinned = wants(ConstraintType::pin), .stitched = wants(ConstraintType::stitch)};
}

}  // namespace

TEST_CASE("With any pair of constraint types, each instance gets the bits that it gets alone", "[cpu]") {
  const std::string kind = GENERATE("balloon", "rope", "rod", "softbody");
  Random random(16);
  int tried = 0;
  int bundled = 0;
  for (std::size_t i = 0; i < instance_types.size(); ++i) {
    for (const ConstraintType other : std::span(instance_types).subspan(i)) {
      std::optional<Instances> instances = instances_with(kind, instance_types[i], other);
      if (!instances) continue;
      CAPTURE(kind, instance_types[i], other);
      ++tried;
      if (!instances->check_each_is_as_if_alone()) continue;
      ++bundled;
      // Further iterations put other passes between those that a bundle stands in for.
      ConstraintSettings& solve = instances->settings[random.below(2) == 0 ? instance_types[i] : other];
      solve =
          random.below(2) == 0 ? ConstraintSettings{.iterations = 2} : ConstraintSettings{.mode = SolveMode::parallel};
      CAPTURE(solve.iterations, solve.mode);
      instances->check_each_is_as_if_alone();
    }
  }
  CHECK(tried >= 25);
  CHECK((bundled >= 5 || supported_isas().size() == 1));
}
