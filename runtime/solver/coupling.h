// What actors and dynamic bodies do to each other in contact.
//
// Particles meet a body as they meet any collider, which keeps every promise about tunnelling, and each push is noted.
// The body then takes the opposite of those pushes, and both sides keep only the share of each that leaves the least
// kinetic energy. That keeps momentum, and is stable whichever side is the heavier.
#pragma once

#include <vector>

#include "body_group.h"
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
  static void show_bodies(const Island& island);
  /// Gives the bodies the opposite of every push since the last call. Returns whether there was any.
  ///
  /// The `last` call in a substep leaves particles where they are, and actors see the bodies' moves only in the next.
  bool answer(const StepContext& context, Island& island, bool last);

 private:
  // A particle that cannot give way, because it is held or lies on something fixed.
  struct Prop {
    Actor* actor;
    Body* body;
    Vec3 arm;
    Vec3 normal;
    Vec3 slip;  // Of the body over it.
    float depth;
    float friction;
    float load = 0;
    Vec3 grip;
  };
  // One that can.
  struct Blow {
    Actor* actor;
    const Push* push;
    std::array<double, 6> impulse;  // Of the whole push on the particle, and its moment about the body's centre.
    double energy;                  // That times the move of the contact.
    float share = 1;
  };
  struct Tally {
    // For the body's move x: (M + Σ p pᵀ / energy) x = −Σ p, over its blows p.
    std::array<std::array<double, 6>, 6> matrix;
    std::array<double, 6> solution;
    Screw move;
    Mat3 inverse_inertia;
    bool touched = false;
  };

  void add(Actor& actor, const Push& push);
  /// Returns false if a blow would have to pull, and leaves that one out of the next call.
  bool solve_blows(const BodySlots& slots, bool may_drop);
  void solve_props();
  static void report(const StepContext& context, Actor& actor, Body& body, Vec3 on_actor, DVec3 point);

  std::vector<std::pair<Pose, Screw>> starts_;
  std::vector<Tally> tallies_;  // By slot.
  std::vector<Body*> touched_;
  std::vector<Prop> props_;
  std::vector<Blow> blows_;
};

}  // namespace supple
