// What a type of constraint must say about itself. Each is one struct in a folder of its own, and has a place in
// constraint_types.h. `AreaType` is the smallest example.
//
//   type, part          Its `ConstraintType`, and where a profile counts it.
//   settings            Its member of `Constraints`, with the tag that files store it under.
//   stages, softness    When it runs. In a stage the greatest `softness` goes first, since later passes win.
//   capabilities        The quicker paths that it can take.
//   Data, State         What it adds to `CookedData`, and to `Actor`.
//   BlockTypes          Its constraints of fixed arity, whose kernels are compiled for every instruction set.
//   members             How its settings, data and state are stored: see members.h.
//
//   schedule(Schedule&)                         Adds its passes to each of its stages.
//   select(context, actor, types)               Whether the actor has it in this step, given the types before it.
//   prepare(context, actor)                     Once the actor's types are known, whether it is among them or not.
//   resize(Settings&, const Rescaling&)         For an actor of another size.
//   add_lines(const CookedData&, lines)         What an editor draws for it, if anything.
//
// One that has `Data` must also say what becomes of that:
//
//   cook(Cooking&)                              Only for a blueprint that has its settings.
//   on_split(const VertexSplit&, CookedData&)   When cloth tears.
//   resize(CookedData&, const Resizing&)
//   check(const CookedData&, BatchCheck&)       When it has been read from a file.
#pragma once

#include <array>
#include <cstdint>
#include <tuple>
#include <vector>

#include "records.h"
#include "supple/blueprint.h"
#include "supple/profile.h"
#include "supple/result.h"
#include "supple/settings.h"

namespace supple {

struct Actor;
class BatchCheck;
struct ConstraintLine;
struct CookedData;
struct Cooking;
class Hasher;
struct Rescaling;
struct Resizing;
class Schedule;
struct StepContext;
class VertexSplit;

/// A set of constraint types.
using TypeMask = std::uint64_t;
constexpr TypeMask mask_of(ConstraintType type) { return TypeMask{1} << static_cast<unsigned>(type); }

/// The parts of a step. `write_program` gives their order. From `predict` to `finish` they run in each substep.
enum class Stage : std::uint8_t {
  begin,
  air,
  predict,
  coarse,  ///< The multilevel solver.
  // These three are repeated for each iteration.
  internal,  ///< An actor's own constraints, on its tiles. A bundle can stand in for it.
  inflate,   ///< Those that need a sum over the whole actor.
  attach,
  direct,  ///< Solvers that take a whole island at once.
  collide,
  finish,
  end,
};

/// An actor that has a type without one of these takes the usual path on the CPU.
struct Capabilities {
  bool bundles = false;   ///< `step_bundle` solves it, for instances that take their whole step together.
  bool lockstep = false;  ///< Instances that touch things can still solve it together.
  bool gpu = false;       ///< The GPU's `Recorder` has a `record` for it.
};

/// A part of an `Actor`, and what happens to that. Each hides those of these that concern it.
template <class Self>
struct Feature {
  void on_start(Actor& /*actor*/, const Pose& /*pose*/) {}
  /// Goes back to the start of a step that has run and is not yet finished.
  void on_rewind(Actor& /*actor*/) {}
  void on_finish() {}
  /// After a blow-up has been undone: comes to rest, and forgets what that may have spoilt.
  void on_recover(Actor& /*actor*/) {}
  void on_sleep() {}
  /// The actor is carried, and turns by this.
  void on_turn(Quat /*turn*/) {}
  void hash_into(const Actor& /*actor*/, Hasher& /*hasher*/) const {}
  /// When it has been read from a file, and its particles are known to be sound.
  Status check_state(Actor& /*actor*/) const { return {}; }
};

template <class Self>
struct ConstraintDefaults {
  static constexpr std::array<Stage, 0> stages = {};
  static constexpr int softness = 0;
  static constexpr Capabilities capabilities = {};
  static constexpr bool needs_normals = false;
  using BlockTypes = std::tuple<>;
  struct Data {};
  struct State : Feature<State> {};

  static void add_lines(const CookedData& /*data*/, std::vector<ConstraintLine>& /*lines*/) {}
};

template <class... Types>
struct TypeList {
  template <template <class...> class Template>
  using Into = Template<Types...>;

  template <class Visit>
  static constexpr void for_each(const Visit& visit) {
    (visit(Types()), ...);
  }
  template <class Visit>
  static constexpr void for_each_with_data(const Visit& visit) {
    for_each([&]<class Type>([[maybe_unused]] Type type) {
      if constexpr (!std::is_empty_v<typename Type::Data>) visit(type);
    });
  }
  template <class Test>
  static constexpr TypeMask mask_where(const Test& test) {
    return ((test(Types()) ? mask_of(Types::type) : 0) | ...);
  }
};

template <class Type>
constexpr bool runs_in(Type /*type*/, Stage stage) {
  bool found = false;
  for (const Stage own : Type::stages) found = found || own == stage;
  return found;
}

}  // namespace supple
