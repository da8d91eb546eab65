// Particles that cannot give way to a body, because they are held, or are pinched between it and something else.
#pragma once

#include <span>

#include "body.h"

namespace supple {

/// A body's move in answer to particles.
struct BodyAnswer {
  Screw move;
  Mat3 inverse_inertia;
  int prop_count = 0;
  float prop_load = 0;
};

/// A contact between a body and a support, through a particle that rubs on both. Moves are for the whole substep.
struct Prop {
  struct Side {
    /// The move that an impulse of this size times the substep gives it.
    Screw response(Vec3 push) const {
      return body->unlocked({push * body->inverse_mass, answer->inverse_inertia * cross(arm, push)});
    }
    /// How far its point goes along a unit vector for a unit push.
    float weight_along(Vec3 way) const { return body != nullptr ? dot(response(way).at(arm), way) : 0; }
    Vec3 answered() const { return body != nullptr ? answer->move.at(arm) : Vec3{}; }
    void push(Vec3 by) const {
      if (body != nullptr) answer->move = answer->move + response(by);
    }

    const Body* body = nullptr;  ///< Null for a support that cannot be pushed.
    BodyAnswer* answer = nullptr;
    Vec3 arm;
    Vec3 move;  ///< Of its surface, before it answers.
    float friction = 0;
    Vec3 grip;  ///< The friction that it is given.
    float slip_weight = 0;
  };

  /// How far friction moves the particle.
  Vec3 drag() const { return (sides[0].grip + sides[1].grip) * -weight; }

  std::array<Side, 2> sides;  ///< The body, and the support.
  Vec3 normal;                ///< Away from the body.
  float depth = 0;
  Vec3 move;         ///< Of the particle.
  float weight = 0;  ///< Its inverse mass. With zero, it goes with the support.
  float escape = 0;  ///< How far it is to part them besides, or below zero to let them sink.
  float load = 0;
  float normal_weight = 0;
  /// It lies between two bodies whose own contact bears its load, so it only resists the particle's slip.
  bool is_borne = false;
};

/// Adds to the bodies' answers.
void solve_props(std::span<Prop> props);

}  // namespace supple
