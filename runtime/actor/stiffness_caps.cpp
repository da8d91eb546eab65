#include "stiffness_caps.h"

#include <algorithm>
#include <numbers>

#include "actor.h"

namespace supple {

// Euler's load for a strip that the cloth beyond it clamps is 4π² B / l². Cloth that hangs is also held flat by its own
// tension, which is taken to add the weight of three such strips.
std::optional<float> buckling_of(const StepContext& context, const Actor& actor) {
  const std::optional<BendSettings>& bend = actor.constraints().bend;
  if (actor.data().type != ActorType::cloth || !bend || bend->compliance) return {};
  constexpr float euler = 4 * std::numbers::pi_v<float> * std::numbers::pi_v<float>;
  const float weight =
      actor.properties.material.density * actor.coarseness.mean_mass * length(context.settings.gravity);
  return (euler * bend->stiffness + 3 * weight * std::sqrt(actor.coarseness.mean_area)) * context.substep *
         context.substep;
}

Coarseness Coarseness::of(const CookedData& data) {
  if (data.type != ActorType::cloth) return {};
  DVec3 sums;
  for (std::uint32_t slot = 0; slot < data.size(); ++slot)
    sums += DVec3{data.masses[slot], data.areas[slot], 1} * double{data.areas[slot]};
  const Vec3 means = narrow(sums / (sums.z + 1e-300));
  return {means.x, means.y, static_cast<float>(sums.z),
          data.tear_factors.empty() ? 1 : std::ranges::min(data.tear_factors)};
}

}  // namespace supple
