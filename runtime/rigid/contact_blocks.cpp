#include "contact_blocks.h"

namespace supple {
namespace {

// An overlap is a spring of this many radians a substep. Any stiffer, and a deep pile, which takes many substeps to
// feel a load, starts to ring.
constexpr float spring_rate = 1;
constexpr float damping_ratio = 3;
// A slower approach does not bounce, m/s.
constexpr float slowest_bounce = 0.1F;

float reciprocal(float value) { return value > 1e-30F ? 1 / value : 0; }

std::uint32_t slot_of(std::uint32_t offset) { return offset / body_offset(1); }

// No eigenvalue of a symmetric matrix is greater than the largest sum along a row (Gershgorin).
float largest_response(const Mat3& m) {
  const auto sum = [](Vec3 v) { return std::abs(v.x) + std::abs(v.y) + std::abs(v.z); };
  return std::max({sum(m.columns[0]), sum(m.columns[1]), sum(m.columns[2])});
}

void put_tensor(const Mat3& m, Rows<6>& rows, std::uint32_t lane) {
  put_lane({m.columns[0].x, m.columns[1].y, m.columns[2].z}, rows, lane);
  put_lane({m.columns[1].z, m.columns[2].x, m.columns[0].y}, rows, lane, 3);
}

template <class Block>
Block& find_lane(ColouredBlocks<Block>& blocks, Contact& contact, BodySlots& slots) {
  auto& [a, b] = contact.slots;
  const bool is_fixed = b == no_index;
  if (!contact.lane) contact.lane = blocks.add(a, is_fixed ? slots.add_fixed() : b, slots);
  const auto [block, lane] = blocks[contact.lane];
  if (is_fixed) slots.set_fixed(b = slot_of(block.bodies.b[lane]), contact.fixed_velocity);
  if (contact.material.restitution > 0) {
    block.bounces = true;
    blocks.expect_bounces();
  }
  if (contact.material.rolling_friction > 0) block.rolls = true;
  return block;
}

// Writes what both kinds have. A block that needs no rare rows never brings them into the cache.
template <class Block>
Manifold& put_shared(const Contact& contact, Block& block, std::uint32_t lane) {
  Manifold& manifold = contact.owner->manifolds[contact.manifold];
  manifold.lane = contact.lane;
  const ContactMaterial& material = contact.material;
  const Vec3 friction = manifold.impulses.friction;
  put_lane(contact.normal, block.normal, lane);
  put_lane(friction - contact.normal * dot(friction, contact.normal), block.friction, lane);
  block.static_friction[lane] = *material.static_friction;
  block.dynamic_friction[lane] = material.friction;
  if (material.restitution > 0) block.rare.restitution[lane] = material.restitution;
  if (material.rolling_friction > 0) {
    block.rare.rolling_friction[lane] = material.rolling_friction;
    put_lane(manifold.impulses.roll, block.rare.roll, lane);
  }
  return manifold;
}

template <class Block>
void read_shared(const Block& block, std::uint32_t lane, Manifold::Impulses& impulses) {
  impulses.friction = lane_of(block.friction, lane);
  if (block.rolls) impulses.roll = lane_of(block.rare.roll, lane);
  if (block.bounces && block.rare.bounce[lane] > 0) impulses = {};
}

template <class Block>
void drop_shared(Block& block, std::uint32_t lane) {
  put_lane({}, block.friction, lane);
  put_lane({}, block.rare.roll, lane);
}

}  // namespace

void ContactBlocks::leave_if_burdened(Manifold& manifold) {
  if (!chained_) manifold.burden = 0;
  if (manifold.burden > 0) drop(manifold);
}

void ContactBlocks::clear(std::uint32_t body_count, bool chained) {
  chained_ = chained;
  balls_.clear(body_count);
  patches_.clear(body_count);
}

void ContactBlocks::seat(BallContact& contact, BodySlots& slots) { find_lane(balls_, contact, slots); }

void ContactBlocks::seat(PatchContact& contact, BodySlots& slots) {
  PatchContacts& block = find_lane(patches_, contact, slots);
  block.point_count = std::max(block.point_count, contact.count);
}

void ContactBlocks::put(const BallContact& contact, const BodySlots& slots) {
  const auto [block, lane] = balls_[contact.lane];
  Manifold& manifold = put_shared(contact, block, lane);
  const BodyMotion& a = slots.motions[contact.slots[0]];
  const BodyMotion& b = slots.motions[contact.slots[1]];
  const float radius_a = block.radius_a[lane] = contact.owner->ball_radius;
  const float radius_b = block.radius_b[lane] = manifold.partner != nullptr ? manifold.partner->ball_radius : 0;
  block.gap[lane] = contact.gap - manifold.spacer - dot((a.move - b.move).xyz(), contact.normal);
  block.mass[lane] = 1 / (a.velocity.w + b.velocity.w);
  block.slip_mass[lane] =
      1 / (a.velocity.w + b.velocity.w + a.spin.w * radius_a * radius_a + b.spin.w * radius_b * radius_b);
  block.impulse[lane] = manifold.impulses.normal[0];
  if (contact.material.rolling_friction > 0) block.rare.roll_mass[lane] = 1 / (a.spin.w + b.spin.w);
  leave_if_burdened(manifold);
}

void ContactBlocks::put(const PatchContact& contact, const BodySlots& slots) {
  const auto [block, lane] = patches_[contact.lane];
  Manifold& manifold = put_shared(contact, block, lane);
  const std::array at = contact.slots;
  const std::array arms = {contact.arm_a, contact.arm_b};
  const std::array inertias = {slots.inverse_inertia(at[0]), slots.inverse_inertia(at[1])};
  const Vec3 normal = contact.normal;
  const Vec3 tangent = perpendicular(normal);
  const Vec3 binormal = cross(normal, tangent);
  put_lane(tangent, block.tangent, lane);
  put_lane(arms[0], block.arm_a, lane);
  put_lane(arms[1], block.arm_b, lane);
  put_tensor(inertias[0], block.inertia_a, lane);
  put_tensor(inertias[1], block.inertia_b, lane);

  const float weight = slots.motions[at[0]].velocity.w + slots.motions[at[1]].velocity.w;
  Mat3 response = Mat3::diagonal({weight, 0, 0});
  Mat3 slip = Mat3::diagonal({weight, weight, 0});
  for (std::size_t side = 0; side < 2; ++side) {
    const auto add = [&](Mat3& sum, const Mat3& rows) {
      for (std::size_t i = 0; i < 3; ++i) sum.columns[i] += rows.back(inertias[side] * rows.columns[i]);
    };
    add(response, {{cross(arms[side], normal), tangent, binormal}});
    add(slip, {{cross(arms[side], tangent), cross(arms[side], binormal), {}}});
  }
  put_tensor(response, block.response, lane);
  // One mass for every direction, or sliding friction would not oppose the slip.
  const Mat3 spin_response = inertias[0] + inertias[1];
  block.slip_mass[lane] = reciprocal(largest_response(slip));
  block.twist_mass[lane] = reciprocal(dot(normal, spin_response * normal));
  block.twist[lane] = manifold.impulses.twist;
  if (contact.material.rolling_friction > 0) block.rare.roll_mass[lane] = reciprocal(largest_response(spin_response));

  const Screw moved_a = slots.moved(at[0]);
  const Screw moved_b = slots.moved(at[1]);
  const Vec3 turned = moved_a.angular - moved_b.angular;
  const Vec3 moved = {dot(moved_a.at(arms[0]) - moved_b.at(arms[1]), normal), dot(turned, tangent),
                      dot(turned, binormal)};
  for (std::size_t i = 0; i < block.points.size(); ++i) {
    PatchContacts::Point& point = block.points[i];
    const bool used = i < manifold.count;
    const Vec3 lever = used ? cross(contact.offsets[i], normal) : Vec3{};
    const Vec3 row = {1, point.u[lane] = dot(lever, tangent), point.v[lane] = dot(lever, binormal)};
    point.gap[lane] = used ? contact.gaps[i] - manifold.spacer - dot(row, moved) : 1;
    point.mass[lane] = used ? reciprocal(dot(row, response * row)) : 0;
    point.impulse[lane] = used ? manifold.impulses.normal[i] : 0;
  }
  leave_if_burdened(manifold);
}

void ContactBlocks::read(Manifold& manifold) {
  Manifold::Impulses& impulses = manifold.impulses;
  if (manifold.is_ball()) {
    const auto [block, lane] = balls_[manifold.lane];
    impulses.normal[0] = block.impulse[lane];
    return read_shared(block, lane, impulses);
  }
  const auto [block, lane] = patches_[manifold.lane];
  for (std::size_t i = 0; i < manifold.count; ++i) impulses.normal[i] = block.points[i].impulse[lane];
  impulses.twist = block.twist[lane];
  read_shared(block, lane, impulses);
}

void ContactBlocks::drop(const Manifold& manifold) {
  if (manifold.is_ball()) {
    const auto [block, lane] = balls_[manifold.lane];
    block.mass[lane] = block.impulse[lane] = 0;
    return drop_shared(block, lane);
  }
  const auto [block, lane] = patches_[manifold.lane];
  for (PatchContacts::Point& point : block.points) point.mass[lane] = point.impulse[lane] = 0;
  block.twist[lane] = 0;
  drop_shared(block, lane);
}

void ContactBlocks::set_spacer(Manifold& manifold, float thickness) {
  const float change = thickness - std::exchange(manifold.spacer, thickness);
  if (manifold.is_ball()) {
    const auto [block, lane] = balls_[manifold.lane];
    block.gap[lane] -= change;
    return;
  }
  const auto [block, lane] = patches_[manifold.lane];
  for (PatchContacts::Point& point : block.points) point.gap[lane] -= change;
}

std::pair<Vec3, Vec3> ContactBlocks::impulse_of(const Manifold& manifold) {
  const auto total = [](const auto& block, std::uint32_t lane, float load) {
    return lane_of(block.normal, lane) * (load + block.rare.bounce[lane]) + lane_of(block.friction, lane);
  };
  if (manifold.is_ball()) {
    const auto [block, lane] = balls_[manifold.lane];
    return {total(block, lane, block.impulse[lane]), lane_of(block.normal, lane) * -block.radius_a[lane]};
  }
  const auto [block, lane] = patches_[manifold.lane];
  Vec3 wrench;
  for (const PatchContacts::Point& point : block.points)
    wrench += Vec3{1, point.u[lane], point.v[lane]} * point.impulse[lane];
  const Vec3 tangent = lane_of(block.tangent, lane);
  const Vec3 offset = cross(lane_of(block.normal, lane), tangent) * wrench.y - tangent * wrench.z;
  return {total(block, lane, wrench.x), lane_of(block.arm_a, lane) + offset * reciprocal(wrench.x)};
}

ContactPoints ContactBlocks::points_of(const Manifold& manifold, const BodySlots& slots) {
  ContactPoints found = {.count = manifold.count};
  const auto add = [&](const auto& rows, std::uint32_t lane, std::size_t i, Vec3 arm_a, Vec3 arm_b, float gap) {
    const std::uint32_t a = slot_of(rows.bodies.a[lane]);
    const std::uint32_t b = slot_of(rows.bodies.b[lane]);
    found.normal = lane_of(rows.normal, lane);
    found.material = {rows.dynamic_friction[lane], rows.static_friction[lane]};
    found.material.rolling_friction = rows.rolls ? rows.rare.rolling_friction[lane] : 0;
    found.spin = slots.velocity(a).angular - slots.velocity(b).angular;
    found.last_spin = slots.last_velocity(a).angular - slots.last_velocity(b).angular;
    found.points[i] = {arm_a, arm_b, slots.velocity(a).at(arm_a) - slots.velocity(b).at(arm_b),
                       slots.last_velocity(a).at(arm_a) - slots.last_velocity(b).at(arm_b),
                       gap + dot(slots.moved(a).at(arm_a) - slots.moved(b).at(arm_b), found.normal)};
  };
  if (manifold.is_ball()) {
    const auto [block, lane] = balls_[manifold.lane];
    const Vec3 normal = lane_of(block.normal, lane);
    add(block, lane, 0, normal * -block.radius_a[lane], normal * block.radius_b[lane], block.gap[lane]);
    return found;
  }
  const auto [block, lane] = patches_[manifold.lane];
  const Vec3 tangent = lane_of(block.tangent, lane);
  const Vec3 binormal = cross(lane_of(block.normal, lane), tangent);
  for (std::size_t i = 0; i < manifold.count; ++i) {
    const PatchContacts::Point& point = block.points[i];
    const Vec3 offset = binormal * point.u[lane] - tangent * point.v[lane];
    add(block, lane, i, lane_of(block.arm_a, lane) + offset, lane_of(block.arm_b, lane) + offset, point.gap[lane]);
  }
  return found;
}

void ContactBlocks::run(const StepContext& context, BodyPhase stage, BodySlots& slots, WorkerGroup* workers) {
  const ConstraintSettings& settings = context.settings[ConstraintType::body_contact];
  // More iterations can carry a stiffer spring.
  const float rate = spring_rate * std::sqrt(static_cast<float>(settings.iterations));
  const float stiffness = rate * (2 * damping_ratio + rate);
  const BodyContactTerms terms = {1 / context.substep,
                                  rate / (2 * damping_ratio + rate) / context.substep,
                                  stiffness / (1 + stiffness),
                                  1 / (1 + stiffness),
                                  context.settings.depenetration_speed,
                                  std::max(slowest_bounce, 4 * length(context.settings.gravity) * context.substep),
                                  settings.relaxation};
  const BodyArrays bodies = slots.arrays(context.substep);
  balls_.run(stage, context.kernels.bodies.balls, bodies, terms, workers);
  patches_.run(stage, context.kernels.bodies.patches, bodies, terms, workers);
}

}  // namespace supple
