#include "softbody.h"

#include "actor.h"
#include "matrix.h"

namespace supple {
namespace {

constexpr float float_step = 1.2e-7F;  // Of a float, as a share of its size.

// The rigid motion with the momentum and angular momentum of the free particles.
struct BulkMotion {
  Vec3 centre;
  Vec3 velocity;
  Vec3 spin;
  Vec3 gain;       // Of velocity, in this step.
  Vec3 lost_spin;  // In each second, for each second of a substep.
};

BulkMotion bulk_motion_of(const Actor& actor) {
  double mass = 0;
  DVec3 centre;
  DVec3 velocity;
  DVec3 start_velocity;
  DVec3 momentum;
  DVec3 squares;
  DVec3 products;
  const std::vector<float>& masses = actor.data().masses;
  for (std::size_t slot = 0; slot < masses.size(); ++slot) {
    const double own = actor.positions[slot].w > 0 ? masses[slot] : 0;
    const DVec3 x = widen(actor.positions[slot].xyz());
    const DVec3 v = widen(actor.velocities[slot].xyz());
    const DVec3 arm = x * own;
    mass += own;
    centre += arm;
    velocity += v * own;
    start_velocity += widen(actor.start_velocities[slot].xyz()) * own;
    momentum += cross(arm, v);
    squares += {arm.x * x.x, arm.y * x.y, arm.z * x.z};
    products += {arm.y * x.z, arm.z * x.x, arm.x * x.y};
  }
  if (!(mass > 0)) return {};
  const DVec3 c = centre / mass;
  momentum -= cross(c, velocity);
  squares -= {centre.x * c.x, centre.y * c.y, centre.z * c.z};
  const DVec3 p = products - DVec3{centre.y * c.z, centre.z * c.x, centre.x * c.y};
  // A little more inertia keeps that of a line from being singular.
  const double extra = (squares.x + squares.y + squares.z) * 1e-7 + mass * 1e-14;
  const DVec3 x = {squares.y + squares.z + extra, -p.z, -p.y};
  const DVec3 y = {-p.z, squares.z + squares.x + extra, -p.x};
  const DVec3 z = {-p.y, -p.x, squares.x + squares.y + extra};
  const DMat3 inverse = DMat3{{cross(y, z), cross(z, x), cross(x, y)}} * (1 / dot(x, cross(y, z)));
  const DVec3 spin = inverse * momentum;
  return {narrow(c), narrow(velocity / mass), narrow(spin), narrow((velocity - start_velocity) / mass),
          narrow(inverse * spin * dot(spin, momentum))};
}

// Constraints pull along where particles are going, not where they are, which takes h (ω · L) ω from the angular
// momentum in each second. That is given back. The damping is that of Müller et al. 2007, which spares rigid motion.
void steady_motion(const StepContext& context, Actor& actor, float damping) {
  const auto [centre, velocity, spin, gain, lost_spin] = bulk_motion_of(actor);
  const float calm = 1 - decay(damping * context.step);
  Vec3 regained = lost_spin * (context.substep * context.step);
  const float share = length(regained) / (length(spin) + 1e-20F);
  if (!(share < 1e6F)) return;
  regained = regained * (std::min(share * (1 + share), 0.2F) / (share + 1e-20F));
  const Vec3 fall = context.settings.gravity * context.step;
  const float borne = std::clamp(dot(fall - gain, fall) / (dot(fall, fall) + 1e-12F), 0.0F, 1.0F);
  regained -= spin * (calm * rocking_share * borne);
  // Rounding gives it a little momentum and spin in each step, which with no weight to hold it would add up to a drift.
  const float size = longest_side(merged(actor.bounds, Vec3{}));
  const bool is_still = fall == Vec3{} && actor.accelerations.empty() &&
                        length(velocity) + length(spin) * size < float_step * size / context.substep;
  for (std::size_t slot = 0; slot < actor.positions.size(); ++slot) {
    if (actor.positions[slot].w == 0) continue;
    const Vec3 own = actor.velocities[slot].xyz();
    const Vec3 arm = actor.positions[slot].xyz() - centre;
    actor.velocities[slot].set_xyz(is_still ? (own - velocity - cross(spin, arm)) * (1 - calm)
                                            : own + ((velocity - own) * calm + cross(spin * calm + regained, arm)));
  }
}

}  // namespace

std::span<const Block<ShapeCluster>> clusters_of(const Actor& actor) {
  return actor.softbody->dented.empty() ? actor.data().shapes.blocks : actor.softbody->dented;
}

void finish_softbody(const StepContext& context, Actor& actor) {
  Softbody& body = *actor.softbody;
  body.healing = false;
  if (!actor.uniforms.shape) return;
  const ShapeMatchingSettings& settings = *actor.constraints().shape_matching;
  steady_motion(context, actor, settings.damping);
  if (!settings.plasticity) return;
  const auto& [yield, creep, recovery, limit] = *settings.plasticity;
  const std::vector<Block<ShapeCluster>>& cooked = actor.data().shapes.blocks;
  if (body.dented.empty()) body.dented = cooked;
  const bool dented =
      context.kernels.soft.dent(body.dented, {actor.positions.data(), body.orientations.data(), cooked.data(), yield,
                                              1 - decay(creep * context.step), 1 - decay(recovery * context.step),
                                              limit, 2 * settings.poisson_ratio});
  body.healing = dented && recovery > 0;
}

}  // namespace supple
