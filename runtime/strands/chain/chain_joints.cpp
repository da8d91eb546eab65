#include "chain_joints.h"

#include <algorithm>
#include <numbers>

#include "pose.h"
#include "substep_poses.h"

namespace supple {
namespace {

// The share of an old error that a rigid row undoes in a substep, and of its way that a servo goes.
constexpr double mending = 0.2;
constexpr double servo_gain = 0.35;
// A move in a substep that does not matter, m or rad.
constexpr double trifling_move = 2e-6;
constexpr double least_span = 1e-3;  // m
// The square of the radians in a substep at which a joint is half way to being implicit.
constexpr double calm_stiffness = 0.1;
constexpr double whole_turn = 2 * std::numbers::pi;

// One end's frame, at the start of the substep and as predicted for its end.
std::array<Pose, 2> frames_of(const StepContext& context, const Joint& joint, std::size_t side, int substep) {
  const Pose& frame = joint.frames[side];
  if (const Body* body = joint.bodies[side]) return {body->seen * frame, body->next * frame};
  const std::optional<FoundCollider> collider = context.colliders.find_single(joint.ends[side]);
  if (!collider) return {frame, frame};
  const auto [before, after] = poses_in(context, *collider, substep);
  return {before * frame, after * frame};
}

DVec3 axis_of(Quat frame, DVec3 axis) { return normalized(frame * axis); }

double turning_response(const Body* body, DVec3 axis, DVec3 anchor) {
  if (body == nullptr) return 0;
  const Pose frame = body->next * body->mass_frame;
  const DVec3 arm = cross(frame.position - anchor, axis);
  return 1 / (dot(axis, body->inertia(frame.rotation) * axis) + dot(arm, arm) / double{body->inverse_mass});
}

// How far through the substep a joint's force takes its direction. At the start it loses no energy (Ryckaert et al.
// 1977), but a force that could turn a light body within a substep shakes it, and must be taken at the end.
float implicit_share(const Joint& joint, double load, double span) {
  double stiffness = 0;
  for (std::size_t side = 0; side < 2; ++side) {
    const Body* const body = joint.bodies[side];
    if (body == nullptr) continue;
    const Vec3 moments = body->inverse_moments;
    const double arm = length(joint.frames[side].position - body->mass_frame.position);
    stiffness += load * arm * double{std::max({moments.x, moments.y, moments.z})};
    if (joint.is_distance()) stiffness += load * double{body->inverse_mass} / (span + least_span);
  }
  return static_cast<float>(stiffness / (stiffness + calm_stiffness));
}

// Adds the point of a body that is at `point` so far through the substep.
void add_lever(Tie& tie, Body* body, DVec3 point, float share, double weight, ChainNodes& nodes) {
  if (body == nullptr) return;
  const DVec3 centre = (blend(body->seen, body->next, share) * body->mass_frame).position;
  const std::uint32_t node = nodes.of_body(*body);
  tie.add(node, weight);
  tie.add(node + 1, 0, (point - centre) * weight);
}

int sign_of(double x) { return x < 0 ? -1 : 1; }

}  // namespace

ChainJoints::Spring ChainJoints::Row::limit() const {
  if (low < high && stop == 0) return {};
  return {stiffness, stiffness * (value - (stop > 0 ? high : low))};
}

ChainJoints::Spring ChainJoints::Row::motor() const { return stall == 0 ? drive : Spring{0, stall * strength}; }

void ChainJoints::begin(const StepContext& context, std::span<Joint* const> joints) {
  links_.clear();
  for (Joint* joint : joints) {
    links_.push_back({.joint = joint,
                      .limits = joint->limits_in(context),
                      .position = joint->position,
                      .load = length(joint->state.force) * context.substep * context.substep});
  }
}

std::array<ChainJoints::Motion, Joint::row_count> ChainJoints::measure(const StepContext& context, int substep,
                                                                       Link& link, ChainNodes& nodes) {
  const Joint& joint = *link.joint;
  const auto [a, b] = joint.bodies;
  const auto [last_a, next_a] = frames_of(context, joint, 0, substep);
  const auto [last_b, next_b] = frames_of(context, joint, 1, substep);
  std::array<Row, Joint::row_count>& rows = link.rows;
  std::array<Motion, Joint::row_count> motions{};

  const std::array<DVec3, 3> units = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  const DVec3 offset = next_a.position - next_b.position;
  const DVec3 last_offset = last_a.position - last_b.position;
  const double response = double{a != nullptr ? a->inverse_mass : 0} + double{b != nullptr ? b->inverse_mass : 0};
  const float share = implicit_share(joint, link.load, length(offset));
  const Pose frame_a = blend(last_a, next_a, share);
  const Pose frame_b = blend(last_b, next_b, share);
  for (std::size_t i = 0; i < 3; ++i) {
    const bool is_length = i == 0 && joint.is_distance();
    const DVec3 axis = axis_of(frame_b.rotation, units[i]);
    rows[i].direction = is_length ? normalized(frame_a.position - frame_b.position, axis) : axis;
    rows[i].value = is_length ? length(offset) : dot(offset, axis_of(next_b.rotation, units[i]));

    const double start = is_length ? length(last_offset) : dot(last_offset, axis_of(last_b.rotation, units[i]));
    motions[i] = {start, rows[i].value - start, response};
  }

  const Quat relative = normalized(next_b.rotation.inverse() * next_a.rotation);
  const bool is_flipped = relative.x * relative.x + relative.w * relative.w < 1e-12F;
  const Quat twist = is_flipped ? Quat{} : normalized(Quat{relative.x, 0, 0, relative.w});
  const DVec3 swing = next_b.rotation * widen(turn_between(twist, relative));
  const DVec3 x = axis_of(next_b.rotation, units[0]);
  const DVec3 y = axis_of(next_b.rotation, units[1]);
  const DVec3 halfway = normalized(x + axis_of(next_a.rotation, units[0]), y);
  const bool is_cone = joint.is_cone(link.limits);
  rows[3].direction = halfway / std::max(dot(halfway, x), 0.2);
  rows[4].direction = is_cone && length(swing) > 1e-5 ? normalized(swing) : y;
  rows[5].direction = cross(is_cone ? halfway : x, rows[4].direction);
  rows[3].value = double{turn_between({}, twist).x};
  if (!joint.is_linear() && link.limits.range.min < link.limits.range.max)
    rows[3].value += whole_turn * std::floor((link.position - rows[3].value) / whole_turn + 0.5);
  const DVec3 turn =
      widen(turn_between(last_a.rotation, next_a.rotation)) - widen(turn_between(last_b.rotation, next_b.rotation));
  for (std::size_t i = Joint::twist_row; i < Joint::row_count; ++i) {
    const DVec3 axis = rows[i].direction;
    if (i != Joint::twist_row) rows[i].value = dot(swing, axis);
    motions[i] = {rows[i].value - dot(turn, axis), dot(turn, axis), 0};
    if (joint.has_motor_on(i) && joint.settings.motor->target)
      motions[i].response = turning_response(a, axis, next_a.position) + turning_response(b, axis, next_a.position);
  }

  // Both bodies are pushed on one line, which keeps the angular momentum.
  link.ties = {};
  add_lever(link.ties[0], a, frame_a.position, share, 1, nodes);
  add_lever(link.ties[0], b, (joint.is_distance() ? frame_b : frame_a).position, share, -1, nodes);

  if (a != nullptr) link.ties[1].add(nodes.of_body(*a) + 1, 1);
  if (b != nullptr) link.ties[1].add(nodes.of_body(*b) + 1, -1);
  nodes.join(link.ties[0]);
  nodes.join(link.ties[1]);
  return motions;
}

// `row.low` and `row.high` are the limits in force.
void ChainJoints::set_springs(const StepContext& context, const Link& link, std::size_t index, const Motion& motion,
                              Row& row) {
  const Joint& joint = *link.joint;
  const JointSettings& settings = joint.settings;
  const bool is_linear = index < Joint::twist_row;
  const double h = context.substep;
  float lightest = 0;
  for (const Body* body : joint.bodies) {
    if (body != nullptr) lightest = std::max(lightest, is_linear ? body->inverse_mass : body->inverse_moments.y);
  }
  const double inertia = 1 / double{lightest};
  const double compliance = context.per_substep(is_linear ? settings.compliance : settings.angular_compliance);
  row.stiffness = stiffness_of(compliance, inertia);
  row.trifle = inertia * trifling_move;
  const bool is_idle = joint.is_distance() && is_linear && index != 0;
  const double damping = is_idle ? 0 : double{is_linear ? settings.damping : settings.angular_damping} * h;
  row.damper = {damping, damping * motion.moved};

  const bool is_locked = !(row.low < row.high);
  if (compliance == 0) {
    const double error = motion.start - std::clamp(motion.start, row.low, row.high);
    const double most = double{is_linear ? context.settings.depenetration_speed : easing_spin} * h;
    const double excused = error - std::clamp(error * mending, -most, most);
    row.low += is_locked ? excused : std::min(excused, 0.0);
    row.high += is_locked ? excused : std::max(excused, 0.0);
  }
  if (row.value < row.low || row.value > row.high) row.stop = sign_of(row.value - row.low);

  if (!is_locked && joint.has_motor_on(index) && settings.motor->max_force > 0)
    set_motor(context, settings, index, motion, inertia, row);
}

void ChainJoints::set_motor(const StepContext& context, const JointSettings& settings, std::size_t index,
                            const Motion& motion, double inertia, Row& row) {
  const Motor& motor = *settings.motor;
  const bool is_linear = index < Joint::twist_row;
  const double h = context.substep;
  const double unit = is_linear ? 1 : radians_per_degree;
  const bool is_swing = index > Joint::twist_row;
  const double target = is_swing ? 0 : double{motor.target.value_or(0)} * unit;
  const double speed = double{motor.speed} * unit * h;
  row.strength = double{motor.max_force} * h * h;
  if (motor.target && motor.compliance > 0) {
    const double stiffness = stiffness_of(context.per_substep(motor.compliance), inertia);
    row.drive = {stiffness, stiffness * (row.value - target)};
    return;
  }
  // A servo slows in time to stop at its target, and no motor fights a rigid limit.
  const double way = target - motion.start;
  const double most =
      std::min(speed != 0 ? std::abs(speed) : 1e15, std::sqrt(std::abs(way) * motion.response * row.strength));
  double goal = motor.target ? std::clamp(way * servo_gain, -most, most) : is_swing ? 0 : speed;
  if ((is_linear ? settings.compliance : settings.angular_compliance) == 0)
    goal = std::clamp(goal, row.low - motion.start, row.high - motion.start);
  row.drive = {rigid_ratio * inertia, rigid_ratio * inertia * (motion.moved - goal)};
}

void ChainJoints::load(const StepContext& context, int substep, ChainNodes& nodes) {
  for (Link& link : links_) {
    const std::array motions = measure(context, substep, link, nodes);
    const std::array ranges = link.joint->row_ranges(link.limits);
    for (std::size_t i = 0; i < Joint::row_count; ++i) {
      link.rows[i].low = ranges[i].min;
      link.rows[i].high = ranges[i].max;
      set_springs(context, link, i, motions[i], link.rows[i]);
    }
  }
}

void ChainJoints::add_to(ChainNodes& nodes) const {
  for (const Link& link : links_) {
    for (std::size_t kind = 0; kind < 2; ++kind) {
      const DVec3 move = nodes.now(link.ties[kind]);
      DMat3 stiffness = DMat3::diagonal({});
      DVec3 force;
      for (const Row& row : std::span(link.rows).subspan(3 * kind, 3)) {
        const Spring limit = row.limit();
        const Spring motor = row.motor();
        const Spring sum = {limit.stiffness + motor.stiffness + row.damper.stiffness,
                            limit.force + motor.force + row.damper.force};
        stiffness = stiffness + DMat3::outer(row.direction * sum.stiffness, row.direction);
        force += row.direction * sum.at(dot(move, row.direction));
      }
      // Tension resists turning, as it does in a segment.
      if (kind == 0 && link.joint->is_distance()) {
        const DMat3 across = stiffness_about(link.rows[0].direction, 0, link.load / (link.rows[0].value + least_span));
        stiffness = stiffness + across;
        force += across * move;
      }

      nodes.add(link.ties[kind], stiffness, force);
    }
    nodes.steady(link.ties[0], link.load);
  }
}

void ChainJoints::review(const ChainNodes& nodes, Verdict& verdict) {
  for (Link& link : links_) {
    const std::array moves = {nodes.next(link.ties[0]), nodes.next(link.ties[1])};
    DVec3 force;
    for (std::size_t i = 0; i < Joint::row_count; ++i) {
      Row& row = link.rows[i];
      const double x = dot(moves[i / 3], row.direction);
      row.forces = {row.limit().at(x), row.motor().at(x), row.damper.at(x)};
      if (i < Joint::twist_row) force += row.direction * (row.forces[0] + row.forces[1] + row.forces[2]);

      const double excess = row.value + x - std::clamp(row.value + x, row.low, row.high);
      if (row.low < row.high && row.stop * row.forces[0] < 0) {
        verdict.mistaken = verdict.mistaken || std::abs(row.forces[0]) > row.trifle;
        row.stop = 0;
      } else if (row.low < row.high && row.stop == 0 && excess != 0 && !verdict.letting_go) {
        verdict.mistaken = verdict.mistaken || std::abs(excess) > trifling_move;
        row.stop = sign_of(excess);
      }

      const double wanted = row.drive.at(x);
      if (row.stall == 0 && std::abs(wanted) > row.strength) {
        verdict.mistaken = true;
        row.stall = sign_of(wanted);
      } else if (row.stall != 0 && row.stall * wanted < row.strength && !verdict.letting_go) {
        verdict.mistaken = true;
        row.stall = 0;
      }
    }
    link.load = length(force);
    if (!link.joint->is_distance() || link.load == 0) continue;
    const DVec3 turn =
        cross(moves[0] - nodes.now(link.ties[0]), link.rows[0].direction) / (link.rows[0].value + least_span);
    if (link.rows[0].value > 10 * least_span) verdict.turn_squared = std::max(verdict.turn_squared, dot(turn, turn));
  }
}

void ChainJoints::store(const StepContext& context, const ChainNodes& nodes) {
  for (Link& link : links_) {
    for (std::size_t i = 0; i < Joint::row_count; ++i) {
      const Row& row = link.rows[i];
      link.impulses[i / 3] -=
          row.direction * ((row.forces[0] + row.forces[1] + row.forces[2]) / double{context.substep});
    }
    const std::size_t driven = link.joint->driven_row();
    link.position = link.rows[driven].value + dot(nodes.now(link.ties[driven / 3]), link.rows[driven].direction);
  }
}

void ChainJoints::finish(const StepContext& context) const {
  for (const Link& link : links_) {
    Joint& joint = *link.joint;
    if (!joint.conclude(context, link.limits, {narrow(link.impulses[0]), narrow(link.impulses[1])},
                        static_cast<float>(link.position)))
      continue;
    // The bodies' own passes start from these, if the chain leaves it to them.
    for (std::size_t i = 0; i < Joint::row_count; ++i) {
      for (std::size_t part = 0; part < 3; ++part)
        joint.impulses[part][i] = static_cast<float>(-link.rows[i].forces[part] / double{context.substep});
    }
    joint.swing_directions = {narrow(link.rows[4].direction), narrow(link.rows[5].direction)};
    joint.swing = static_cast<float>(link.rows[4].value);
  }
}

}  // namespace supple
