#include "joint_blocks.h"

#include "pose.h"

namespace supple {
namespace {

// Carrying impulses on while correcting errors is an integrator behind a spring. A long chain rings unless the share of
// each impulse that is forgotten is over half the share of each error that is corrected.
constexpr float joint_correction = 0.35F;
constexpr float warm_start_share = 0.8F;

struct End {
  std::uint32_t slot;
  DVec3 centre;
  Pose frame;  // From the slot's centre, in its axes.
};

End end_of(const StepContext& context, const Joint& joint, std::size_t side, BodySlots& slots) {
  const Pose& frame = joint.frames[side];
  if (const Body* body = joint.bodies[side])
    return {body->slot, body->frame.position, relative_to(frame, body->mass_frame)};
  const std::optional<FoundCollider> collider = context.colliders.find_single(joint.ends[side]);
  if (!collider) return {slots.add_fixed({}, frame.rotation), frame.position, {}};
  const Pose start = collider->pose_at(0) * frame;
  const Pose end = collider->pose_at(1) * frame;
  const Screw move = {narrow(end.position - start.position), turn_between(start.rotation, end.rotation)};
  return {slots.add_fixed(move * (1 / context.step), start.rotation), start.position, {}};
}

void put_frame(const Pose& frame, Rows<3>& anchor, Rows<4>& rotation, std::uint32_t lane) {
  put_lane(narrow(frame.position), anchor, lane);
  put_lane({frame.rotation.x, frame.rotation.y, frame.rotation.z}, rotation, lane);
  rotation[3][lane] = frame.rotation.w;
}

void put_limits(const Joint& joint, const JointLimits& limits, JointRows& rows, std::uint32_t lane) {
  const std::array ranges = joint.row_ranges(limits);
  rows.is_cone[lane] = joint.is_cone(limits) ? 1 : 0;

  rows.is_distance[lane] = joint.is_distance() ? 1 : 0;
  const JointSettings& settings = joint.settings;
  for (std::size_t row = 0; row < JointRows::count; ++row) {
    const auto [low, high] = ranges[row];
    rows.low[row][lane] = low;
    rows.high[row][lane] = high;
    const bool idle = high > unlimited / 2 && rows.strength[row][lane] == 0 &&
                      (row < 3 ? settings.damping : settings.angular_damping) == 0;
    if (!idle) (low < high ? rows.open_rows : rows.locked_rows) |= 1U << row;
    // A row that has changed its kind starts afresh.
    rows.hold[row][lane] = idle ? 0 : joint.impulses[0][row];
    rows.drive[row][lane] = idle || low >= high ? 0 : joint.impulses[1][row];
    rows.drag[row][lane] = idle || low >= high ? 0 : joint.impulses[2][row];
  }
}

void put_motor(const StepContext& context, const Joint& joint, JointRows& rows, std::uint32_t lane) {
  const Motor& motor = *joint.settings.motor;
  const float unit = joint.is_linear() ? 1 : radians_per_degree;
  for (std::size_t row = 0; row < JointRows::count; ++row) {
    if (joint.has_motor_on(row)) rows.strength[row][lane] = motor.max_force * context.substep;
  }

  rows.motor_speed[lane] = motor.speed * unit;
  rows.motor_target[lane] = motor.target.value_or(0) * unit;
  rows.is_servo[lane] = motor.target ? 1 : 0;
  rows.motor_compliance[lane] = motor.target ? context.per_substep(motor.compliance) : 0;
}

// The row was measured before the bodies last moved.
float position_now(const JointRows& rows, std::uint32_t lane, std::size_t row, const BodySlots& slots, float substep) {
  const Screw a = slots.velocity(rows.bodies.a[lane] / body_offset(1));
  const Screw b = slots.velocity(rows.bodies.b[lane] / body_offset(1));
  const Vec3 speed =
      row < 3 ? a.at(lane_of(rows.arm_a, lane)) - b.at(lane_of(rows.arm_b, lane)) : a.angular - b.angular;
  return rows.value[row][lane] + dot(speed, lane_of(rows.directions[row], lane)) * substep;
}

}  // namespace

void JointBlocks::fill(const StepContext& context, std::span<Joint* const> joints, BodySlots& slots) {
  entries_.clear();
  blocks_.clear(joints.empty() ? 0 : slots.body_count);
  if (!context.settings[ConstraintType::joint].enabled) return;
  for (Joint* const kept : joints) {
    const Joint& joint = *kept;

    const End a = end_of(context, joint, 0, slots);
    const End b = end_of(context, joint, 1, slots);
    entries_.push_back({kept, blocks_.add(a.slot, b.slot, slots), joint.limits_in(context)});
    const auto [rows, lane] = blocks_[entries_.back().lane];
    put_frame(a.frame, rows.anchor_a, rows.frame_a, lane);
    put_frame(b.frame, rows.anchor_b, rows.frame_b, lane);
    put_lane(narrow(a.centre - b.centre), rows.apart, lane);
    const JointSettings& settings = joint.settings;
    rows.compliance[0][lane] = context.per_substep(settings.compliance);
    rows.compliance[1][lane] = context.per_substep(settings.angular_compliance);
    rows.damping[0][lane] = settings.damping * context.substep;
    rows.damping[1][lane] = settings.angular_damping * context.substep;
    if (settings.motor) put_motor(context, joint, rows, lane);
    put_limits(joint, entries_.back().limits, rows, lane);
    rows.angle[lane] = joint.is_linear() ? 0 : joint.position;
    for (std::size_t i = 0; i < 2; ++i) put_lane(joint.swing_directions[i], rows.directions[4 + i], lane);
  }
}

void JointBlocks::run(const StepContext& context, BodyPhase stage, BodySlots& slots, WorkerGroup* workers) {
  if (entries_.empty()) return;
  const JointTerms terms = {1 / context.substep, joint_correction, warm_start_share,
                            context.settings[ConstraintType::joint].relaxation};
  blocks_.run(stage, context.kernels.bodies.joints, slots.arrays(context.substep), terms, workers);
}

void JointBlocks::finish(const StepContext& context, BodySlots& slots) {
  for (const Entry& entry : entries_) {
    Joint& joint = *entry.joint;
    const auto [rows, lane] = blocks_[entry.lane];
    if (!joint.conclude(context, entry.limits, {lane_of(rows.push, lane), lane_of(rows.torque, lane)},
                        position_now(rows, lane, joint.driven_row(), slots, context.substep)))
      continue;

    for (std::size_t row = 0; row < JointRows::count; ++row) {
      joint.impulses[0][row] = rows.hold[row][lane];
      joint.impulses[1][row] = rows.drive[row][lane];
      joint.impulses[2][row] = rows.drag[row][lane];
    }
    joint.swing_directions = {lane_of(rows.directions[4], lane), lane_of(rows.directions[5], lane)};
    joint.swing = rows.value[4][lane];
  }
}

}  // namespace supple
