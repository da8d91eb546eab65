#include "knots.h"

#include <algorithm>

namespace supple {
namespace {

// A knot is tight when its contact's load could move a particle by this share of its radius in a substep.
constexpr float tight_share = 0.05F;
// And it is no longer than this many radii. A longer loop is left to bend.
constexpr float longest_knot = 60;

void unbend(const StepContext& context, Actor& rope, SlotRange range) {
  const auto bent_by = [&](std::uint32_t slot) {
    return (rope.positions[slot] - rope.previous[slot]).xyz() - rope.velocities[slot].xyz() * context.substep;
  };
  Vec3 sum;
  float mass = 0;
  for (std::uint32_t slot = range.first; slot < range.end; ++slot) {
    if (rope.positions[slot].w == 0) continue;
    sum += bent_by(slot) / rope.positions[slot].w;
    mass += 1 / rope.positions[slot].w;
  }
  for (std::uint32_t slot = range.first; slot < range.end; ++slot) {
    if (rope.positions[slot].w > 0) rope.positions[slot] = rope.positions[slot] + with_w(sum / mass - bent_by(slot), 0);
  }
}

}  // namespace

void unbend_knots(const StepContext& context, Actor& rope) {
  if (!rope.uniforms.bend || !rope.properties.material.self_collision) return;
  SlotRange knot;
  // Warm-start contacts are in the order of their first slots.
  for (const auto& [key, load, slip] : rope.strand->warm_contacts) {
    const std::uint32_t last = std::max(key.slot, key.feature);
    if (key.part != no_index || key.other != rope.id.index || last >= rope.positions.size() || key.slot == 0) continue;
    const float radius = rope.radii[last];
    if (load * rope.positions[last].w * context.substep * context.substep < tight_share * radius ||
        static_cast<float>(last - key.slot) * rope.data().spacing > longest_knot * radius)
      continue;
    if (key.slot > knot.end) unbend(context, rope, std::exchange(knot, {key.slot - 1, key.slot}));
    knot.end = std::max(knot.end, last + 1);
  }
  unbend(context, rope, knot);
}

}  // namespace supple
