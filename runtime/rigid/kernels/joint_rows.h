// The joint constraint. Every type of joint is six rows, three of position and three of angle, each of which is locked,
// or else may be limited, driven and damped.
#ifndef SUPPLE_JOINT_ROWS_H
#define SUPPLE_JOINT_ROWS_H

#include "body_motion.h"

namespace supple {

struct JointTerms {
  float per_substep;
  float correction;  ///< The share of a rigid row's error that a substep corrects.
  float memory;      ///< The share of its impulses that a joint carries into the next substep.
  float relaxation;
};

/// Rows 0 to 2 are the first anchor's place in the second's frame. Row 3 is the twist about that frame's X, and rows 4
/// and 5 are the swing of it.
struct alignas(32) JointRows {
  static constexpr std::size_t count = 6;
  static constexpr std::size_t twist = 3;

  BodyPairs bodies;
  /// A bit for each row that some lane locks, and for each that some lane limits, drives or damps.
  std::uint32_t locked_rows;
  std::uint32_t open_rows;

  /// Each in its body's principal axes.
  alignas(32) Rows<3> anchor_a;
  Rows<3> anchor_b;
  Rows<4> frame_a;
  Rows<4> frame_b;
  Rows<3> apart;    ///< The first centre from the second, at the start of the step.
  Row is_distance;  ///< If positive, row 0 is the distance between the anchors.
  Row is_cone;      ///< If positive, row 4 is the whole swing.
  Rows<count> low;  ///< A row is locked if this is not under `high`.
  Rows<count> high;
  /// Of position and of angle. Compliance is over the substep squared, and damping is times the substep.
  Rows<2> compliance;
  Rows<2> damping;
  Rows<count> strength;  ///< The most impulse that the motor gives in a substep.
  Row motor_speed;
  Row motor_target;
  Row is_servo;
  Row motor_compliance;

  // Carried from step to step.
  Rows<count> hold;
  Rows<count> drive;
  Rows<count> drag;
  Row angle;  ///< The twist, counting whole turns.
  std::array<Rows<3>, count> directions;

  // Worked out in each substep.
  Rows<3> arm_a;
  Rows<3> arm_b;
  Rows<6> inertia_a;
  Rows<6> inertia_b;
  Rows<count> value;
  /// The lower half of J M⁻¹ Jᵀ, swept on the locked rows.
  Rows<count*(count + 1) / 2> matrix;

  /// The impulses on the first body, summed over the step.
  Rows<3> push;
  Rows<3> torque;
};

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

// The locked rows are solved together and exactly. Sweeping the matrix on them (Goodnight 1979) leaves −K⁻¹ among
// those rows, and among the others their response with the locked ones held. The others are then solved in turn.
template <>
struct Kernel<JointRows> {
  using Terms = JointTerms;
  static constexpr std::size_t count = JointRows::count;

  static constexpr std::size_t entry(std::size_t i, std::size_t j) { return i < j ? entry(j, i) : i * (i + 1) / 2 + j; }
  static constexpr bool has(std::uint32_t rows, std::size_t row) { return (rows >> row & 1) != 0; }

  template <class R>
  static HWY_INLINE auto is_open(const JointRows& c, std::uint32_t lane, std::size_t row) {
    return load_row<R>(c.low[row], lane) < load_row<R>(c.high[row], lane);
  }

  template <class R>
  static HWY_INLINE V3<R> direction_of(const V3<R>& v, const V3<R>& fallback) {
    const R size = sqrt(dot(v, v));
    return select(size > R(1e-6F), v * (R(1) / (size + R(tiny))), fallback);
  }

  template <class R>
  static HWY_INLINE V4<R> load_rotation(const Rows<4>& rows, std::uint32_t lane) {
    return {load_rows<R>(rows, lane), load_row<R>(rows[3], lane)};
  }

  /// A locked row with a compliance is an implicit spring and damper: v + share × error / h + softness × λ = 0.
  template <class R>
  struct Spring {
    R share;
    R softness;
  };

  template <class R>
  static HWY_INLINE Spring<R> spring_of(const JointRows& c, std::uint32_t lane, std::size_t row, float correction) {
    const R compliance = load_row<R>(c.compliance[row / 3], lane);
    const R share = R(1) / (R(1) + compliance * load_row<R>(c.damping[row / 3], lane));
    return {select(compliance > R(0), share, R(correction)), compliance * share};
  }

  // The rows of the swing turn with it, and their impulses must not.
  template <class R>
  static HWY_INLINE void carry_swing(JointRows& c, std::uint32_t lane, const V3<R>& first, const V3<R>& second) {
    for (Rows<count>* impulses : {&c.drive, &c.drag}) {
      const V3<R> old = load_rows<R>(c.directions[4], lane) * load_row<R>((*impulses)[4], lane) +
                        load_rows<R>(c.directions[5], lane) * load_row<R>((*impulses)[5], lane);
      store_row(dot(old, first), (*impulses)[4], lane);
      store_row(dot(old, second), (*impulses)[5], lane);
    }
  }

  template <class R>
  static HWY_INLINE void measure_angles(JointRows& c, std::uint32_t lane, const V4<R>& frame_a, const V4<R>& frame_b,
                                        const Axes<R>& axes) {
    const V4<R> relative = compose(inverse(frame_b), frame_a);
    const R last = load_row<R>(c.angle, lane);
    const R twist = R(2) * angle_of(select(relative.w < R(0), -relative.xyz.x, relative.xyz.x), abs(relative.w));
    const R whole_turns =
        select(is_open<R>(c, lane, JointRows::twist), floor((last - twist) * R(0.5F / pi) + R(0.5F)), R(0));
    const R angle = twist + whole_turns * R(2 * pi);
    store_row(angle, c.angle, lane);

    const V3<R> axis = rotate(frame_a, splat<R>({1, 0, 0}));
    const V3<R> sine = cross(axes.x, axis);
    const R swing = angle_of(sqrt(dot(sine, sine)), dot(axes.x, axis));
    const V3<R> about = direction_of(sine, axes.y);
    const V3<R> halfway = direction_of(axes.x + axis, axes.z);
    const auto cone = load_row<R>(c.is_cone, lane) > R(0);
    const V3<R> first = select(cone, about, axes.y);
    const V3<R> second = select(cone, cross(halfway, about), axes.z);
    if (has(c.open_rows, 4)) carry_swing(c, lane, first, second);
    store_rows(halfway, c.directions[3], lane);
    store_rows(first, c.directions[4], lane);
    store_rows(second, c.directions[5], lane);
    store_rows<R>({angle, dot(sine, first) * swing / (sqrt(dot(sine, sine)) + R(1e-12F)),
                   dot(sine, second) * swing / (sqrt(dot(sine, sine)) + R(1e-12F))},
                  c.value, lane, 3);
  }

  template <class R>
  static HWY_INLINE void measure(JointRows& c, std::uint32_t lane, const BodyArrays& bodies) {
    using L = Lanes<R>;
    const std::uint32_t* const at[] = {&c.bodies.a[lane], &c.bodies.b[lane]};
    V4<R> frames[2];
    V3<R> arms[2];
    for (std::size_t side = 0; side < 2; ++side) {
      const V4<R> rotation = L::gather(&bodies.traits->rotation, at[side]);
      const Axes<R> axes = axes_of(rotation);
      const Tensor<R> inertia = tensor_of(axes, L::gather(&bodies.traits->inverse_inertia, at[side]).xyz);
      store_rows(inertia.diagonal, side == 0 ? c.inertia_a : c.inertia_b, lane);
      store_rows(inertia.across, side == 0 ? c.inertia_a : c.inertia_b, lane, 3);
      arms[side] = axes * load_rows<R>(side == 0 ? c.anchor_a : c.anchor_b, lane);
      frames[side] = compose(rotation, load_rotation<R>(side == 0 ? c.frame_a : c.frame_b, lane));
    }
    const V3<R> offset = load_rows<R>(c.apart, lane) + arms[0] - arms[1] +
                         (L::gather(&bodies.motions->move, at[0]).xyz - L::gather(&bodies.motions->move, at[1]).xyz);
    const Axes<R> axes = axes_of(frames[1]);
    const auto distance = load_row<R>(c.is_distance, lane) > R(0);
    const V3<R> along = select(distance, direction_of(offset, axes.x), axes.x);
    // Both bodies are pushed at one point, which keeps the angular momentum.
    store_rows(arms[0], c.arm_a, lane);
    store_rows(arms[1] + offset, c.arm_b, lane);
    store_rows(along, c.directions[0], lane);
    store_rows(axes.y, c.directions[1], lane);
    store_rows(axes.z, c.directions[2], lane);
    store_rows<R>({dot(offset, along), dot(offset, axes.y), dot(offset, axes.z)}, c.value, lane);
    measure_angles(c, lane, frames[0], frames[1], axes);
  }

  template <class R>
  static HWY_INLINE void sweep(R* matrix, std::size_t pivot, R floor_of_pivot, auto open) {
    const R scale = select(open, R(0), R(1) / max(matrix[entry(pivot, pivot)], floor_of_pivot));
    HWY_UNROLL(6)
    for (std::size_t i = 0; i < count; ++i) {
      HWY_UNROLL(6)
      for (std::size_t j = 0; j <= i; ++j) {
        if (i != pivot && j != pivot)
          matrix[entry(i, j)] = matrix[entry(i, j)] - matrix[entry(i, pivot)] * matrix[entry(j, pivot)] * scale;
      }
    }
    HWY_UNROLL(6)
    for (std::size_t i = 0; i < count; ++i) {
      R& value = matrix[entry(i, pivot)];
      value = select(open, value, i == pivot ? -scale : value * scale);
    }
  }

  template <class R>
  static HWY_INLINE void factor(JointRows& c, std::uint32_t lane, const Lever<R>& lever) {
    V3<R> on_a[count];
    V3<R> on_b[count];
    R matrix[count * (count + 1) / 2];
    R floors[count];
    HWY_UNROLL(6)
    for (std::size_t i = 0; i < count; ++i) {
      const V3<R> direction = load_rows<R>(c.directions[i], lane);
      on_a[i] = i < 3 ? cross(lever.arm_a, direction) : direction;
      on_b[i] = i < 3 ? cross(lever.arm_b, direction) : direction;
      const V3<R> turns_a = lever.inertia_a * on_a[i];
      const V3<R> turns_b = lever.inertia_b * on_b[i];
      HWY_UNROLL(6)
      for (std::size_t j = 0; j <= i; ++j) matrix[entry(i, j)] = dot(turns_a, on_a[j]) + dot(turns_b, on_b[j]);
      R& own = matrix[entry(i, i)];
      if (i < 3) own = own + lever.a.velocity.w + lever.b.velocity.w;
      floors[i] = own * R(1e-6F) + R(1e-20F);  // What is left under this is rounding.
      own = own + select(is_open<R>(c, lane, i), R(0), spring_of<R>(c, lane, i, 0).softness);
    }
    HWY_UNROLL(6)
    for (std::size_t i = 0; i < count; ++i) {
      if (has(c.locked_rows, i)) sweep(matrix, i, floors[i], is_open<R>(c, lane, i));
    }
    HWY_UNROLL(6)
    for (std::size_t i = 0; i < count; ++i) {
      R& own = matrix[entry(i, i)];
      own = select(is_open<R>(c, lane, i), max(own, floors[i]), own);
    }
    for (std::size_t i = 0; i < c.matrix.size(); ++i) store_row(matrix[i], c.matrix[i], lane);
  }

  /// A servo slows in time to stop at its target. With a compliance it is a spring.
  template <class R>
  static HWY_INLINE R motor_goal(const JointRows& c, std::uint32_t lane, std::size_t row, R response,
                                 const Terms& terms) {
    const bool is_swing = row > JointRows::twist;
    const R speed = load_row<R>(c.motor_speed, lane);
    const R way = ((is_swing ? R(0) : load_row<R>(c.motor_target, lane)) - load_row<R>(c.value[row], lane)) *
                  R(terms.per_substep);
    const R most = min(select(abs(speed) > R(0), abs(speed), R(1e15F)),
                       sqrt(abs(way) * response * load_row<R>(c.strength[row], lane)));
    const R steered =
        select(load_row<R>(c.motor_compliance, lane) > R(0), way, clamp(way * R(terms.correction), -most, most));
    return select(load_row<R>(c.is_servo, lane) > R(0), steered, is_swing ? R(0) : speed);
  }

  /// Solves an open row's damper, motor and limits, in that order. Returns the change in its impulse.
  template <class R>
  static HWY_INLINE R solve_open(JointRows& c, std::uint32_t lane, std::size_t row, R speed, const Terms& terms,
                                 float correction) {
    const auto open = is_open<R>(c, lane, row);
    const R response = select(open, load_row<R>(c.matrix[entry(row, row)], lane), R(1));
    R total(0);
    R old = load_row<R>(c.drag[row], lane);
    const R damping = load_row<R>(c.damping[row / 3], lane);
    // A distance joint damps its length alone.
    const auto idle = load_row<R>(c.is_distance, lane) > R(row == 1 || row == 2 ? 0.0F : 2.0F);
    R change =
        select(open, select(idle, R(0), (response * old - speed) * damping / (R(1) + response * damping)) - old, R(0));
    store_row(old + change, c.drag[row], lane);
    total = total + change;

    old = load_row<R>(c.drive[row], lane);
    const R strength = load_row<R>(c.strength[row], lane);
    const R lack = motor_goal(c, lane, row, response, terms) - (speed + response * (total - old));
    change =
        select(open, clamp(lack / (response + load_row<R>(c.motor_compliance, lane)), -strength, strength) - old, R(0));
    store_row(old + change, c.drive[row], lane);
    total = total + change;

    old = load_row<R>(c.hold[row], lane);
    const R compliance = load_row<R>(c.compliance[row / 3], lane);
    const R share = select(compliance > R(0), R(1), R(correction));
    const R to_low = (load_row<R>(c.low[row], lane) - load_row<R>(c.value[row], lane)) * R(terms.per_substep);
    const R to_high = (load_row<R>(c.high[row], lane) - load_row<R>(c.value[row], lane)) * R(terms.per_substep);
    const R unheld = speed + response * (total - old);
    const R allowed = clamp(unheld, min(to_low, to_low * share), max(to_high, to_high * share));
    change = select(open, (allowed - unheld) / (response + compliance) - old, R(0));
    store_row(old + change, c.hold[row], lane);
    return total + change;
  }

  template <class R>
  static HWY_INLINE void solve(JointRows& c, std::uint32_t lane, const Lever<R>& lever, const Terms& terms,
                               float correction, R* changes) {
    const V3<R> relative[] = {lever.velocity(), lever.spin()};
    R speeds[count];
    R residuals[count];
    HWY_UNROLL(6)
    for (std::size_t i = 0; i < count; ++i) {
      speeds[i] = dot(relative[i / 3], load_rows<R>(c.directions[i], lane));
      const Spring<R> spring = spring_of<R>(c, lane, i, correction);
      const R error = load_row<R>(c.value[i], lane) - load_row<R>(c.low[i], lane);
      const R residual =
          speeds[i] + error * spring.share * R(terms.per_substep) + spring.softness * load_row<R>(c.hold[i], lane);
      residuals[i] = select(is_open<R>(c, lane, i), R(0), residual * R(terms.relaxation));
    }
    // For an open row this is the fall in its speed, and for a locked one the change in its impulse.
    R effects[count];
    HWY_UNROLL(6)
    for (std::size_t i = 0; i < count; ++i) {
      effects[i] = changes[i] = R(0);
      HWY_UNROLL(6)
      for (std::size_t j = 0; j < count; ++j)
        effects[i] = effects[i] + load_row<R>(c.matrix[entry(i, j)], lane) * residuals[j];
    }
    for (std::size_t i = 0; i < count; ++i) {
      if (!has(c.open_rows, i)) continue;
      changes[i] = solve_open(c, lane, i, speeds[i] - effects[i], terms, correction);
      for (std::size_t j = 0; j < count; ++j)
        effects[j] = effects[j] - load_row<R>(c.matrix[entry(i, j)], lane) * changes[i];
    }
    HWY_UNROLL(6)
    for (std::size_t i = 0; i < count; ++i) {
      const R locked = select(is_open<R>(c, lane, i), R(0), effects[i]);
      store_row(load_row<R>(c.hold[i], lane) + locked, c.hold[i], lane);
      changes[i] = changes[i] + locked;
    }
  }

  template <BodyPhase Pass, class R>
  static HWY_INLINE void apply(JointRows& c, std::uint32_t lane, const BodyArrays& bodies, const Terms& terms) {
    if constexpr (Pass == BodyPhase::warm_start) measure<R>(c, lane, bodies);
    Lever<R> lever = load_lever<R>(c, lane, bodies.motions);
    R changes[count];
    if constexpr (Pass == BodyPhase::warm_start) {
      factor(c, lane, lever);
      for (std::size_t i = 0; i < count; ++i) {
        const R memory(terms.memory);
        changes[i] =
            keep_row(c.hold[i], lane, memory) + keep_row(c.drive[i], lane, memory) + keep_row(c.drag[i], lane, memory);
      }
    } else {
      solve(c, lane, lever, terms, Pass == BodyPhase::solve ? terms.correction : 0, changes);
    }
    V3<R> sums[] = {splat<R>({}), splat<R>({})};
    HWY_UNROLL(6)
    for (std::size_t i = 0; i < count; ++i)
      sums[i / 3] = sums[i / 3] + load_rows<R>(c.directions[i], lane) * changes[i];
    lever.apply(sums[0], sums[1]);
    store_rows(load_rows<R>(c.push, lane) + sums[0], c.push, lane);
    store_rows(load_rows<R>(c.torque, lane) + sums[1], c.torque, lane);
    lever.scatter(bodies.motions, c.bodies, lane);
  }
};

}  // namespace supple::HWY_NAMESPACE
#endif
