// What actors and dynamic bodies do to each other in contact.
//
// Particles meet a body as they meet any collider, which keeps every promise about tunnelling, and each push is noted.
// The body then takes the opposite of those pushes, and both sides keep only the share of each that leaves the least
// kinetic energy. That keeps momentum, and is stable whichever side is the heavier.
#pragma once

#include <vector>

#include "body_group.h"
#include "hysteresis.h"
#include "props.h"
#include "tile_contacts.h"

namespace supple {

struct Actor;
struct Island;

/// Moves a body during a substep, and gives it the velocity of that move.
void shove(const StepContext& context, BodySlots& slots, Body& body, const Screw& move);

class Coupling {
 public:
  void begin(const Island& island);
  /// Undoes what the step did to the bodies' own state.
  void rewind(const Island& island) const;
  /// After the bodies have moved: shows actors where they are.
  void show_bodies(const Island& island);
  /// Gives the bodies the opposite of every push since the last call. Returns whether there was any.
  ///
  /// The `last` call in a substep leaves particles where they are, and actors see the bodies' moves only in the next.
  bool answer(const StepContext& context, Island& island, bool last);

 private:
  // A particle that can give way. One that friction holds is a mass on the body; any other is a contact along `move`.
  struct Blow {
    Actor* actor;
    const Push* push;
    Vec3 arm;
    Vec3 given;  // The move that it has had.
    Vec3 move;   // What it would need if the body did not give way. Zero once it is left out.
    bool stuck;
    Vec3 normal;
    float leverage;
    bool lacks_friction;
    Vec3 kept;  // What it needs when the body has.
  };
  struct Pinch {
    Actor* actor;
    const Push* push;
    Body* support;
  };
  struct Tally : BodyAnswer {
    // For the body's move x: (M + Σ Jᵀ K J) x = −Σ Jᵀ K move, over its blows.
    std::array<std::array<double, 6>, 6> matrix;
    std::array<double, 6> solution;
    Hysteresis hysteresis;
    // The chain has put it where its joints want it, so blows change only its velocity, by this move.
    bool is_held = false;
    Screw unseen;
    bool touched = false;
  };

  Prop::Side side_of(const Actor& actor, const Push& push);
  void add(Actor& actor, const Push& push);
  void add_blow(Actor& actor, const Push& push, Vec3 move, bool stuck);
  void add_prop(Actor& actor, const Push& push, float undone);
  void add_squeeze(Actor& actor, Blow& first, const Push& second);

  // In coupling_blows.cpp.
  static Vec3 carried_by(const Body& body, DVec3 point);
  static Vec3 arm_of(const Actor& actor, const Push& push);
  static void merge(Blow& blow, const Push& push);
  static void rub(const StepContext& context, Blow& blow);
  void enter(const Blow& blow);
  /// Returns whether there is any.
  bool find_losses(const StepContext& context, const BodySlots& slots);
  /// Returns false if a blow would have to pull or to slip, and makes it do so in the next call.
  bool solve_blows(const BodySlots& slots, bool may_change);
  void settle_blows(const StepContext& context, const BodySlots& slots);

  void hold_bodies_apart(const StepContext& context, BodyGroup& group);
  void move_particles(const StepContext& context, bool last);
  static void report(const StepContext& context, Actor& actor, Body& body, Vec3 on_actor, DVec3 point);

  std::vector<std::pair<Pose, Screw>> starts_;
  std::vector<Tally> tallies_;  // By slot.
  std::vector<Body*> touched_;
  std::vector<Prop> props_;
  std::vector<Pinch> pinches_;  // One for each prop.
  std::vector<Blow> blows_;
  bool has_gripped_ = false;  // Cloth between bodies has had its friction in this substep.
};

}  // namespace supple
