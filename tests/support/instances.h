// Many instances of one blueprint step together, in bundles. Each must get the bits that it gets alone.
#pragma once

#include "supple/profile.h"
#include "test.h"

namespace supple::testing {

enum class Situation { free, pinned, touching };

struct Instances {
  Cooked cooked;
  SolverSettings settings = wakeful(3).settings;
  bool softly_pinned = false;
  bool stitched = false;

  // Each has a place, a turn and a speed of its own, so a mix-up of lanes shows.
  ActorId add(Solver& solver, int number, Situation situation) const {
    const auto own = static_cast<float>(number);
    const Box bounds = cooked.bounds();
    const float height = situation == Situation::touching ? cooked.properties().material.radius - bounds.min.y : 5;
    const Pose pose = {{20.0 * number, height, 0}, Quat::about({0, 1, 0}, 25 * own)};
    const std::uint32_t layer = 2U << number;
    const ActorId actor =
        must(solver.add_actor(cooked, {pose, {0.1F * own, -1 - 0.1F * own, 0.3F}, {layer, layer | 1}}));
    if (cooked.type() == ActorType::fluid) {
      must(solver.fill(actor, {{}, Vec3{3, 3, 3} * cooked.properties().fluid->spacing}));
      return actor;
    }
    const std::uint32_t last = cooked.particle_count() - 1;
    if (cooked.properties().constraints.skin) {
      std::vector<Vec3> rest;
      for (std::uint32_t i = 0; i <= last; ++i) rest.push_back(cooked.rest_position(i));
      must(solver.pose_skin(actor, pose, rest, std::vector<Vec3>(rest.size(), {0, 1, 0})));
    }
    must(solver.set_particle(actor, last, must(solver.particle(actor, last)).position, {1, -2, own}));
    if (situation == Situation::pinned) must(solver.attach({{actor, "", {0}}}));
    if (softly_pinned) must(solver.attach({{actor, "", {1}}, {}, 1e-3F}));
    if (stitched) must(solver.stitch({{actor, "", {2}}, {actor, "", {last}}}));
    return actor;
  }

  std::vector<Points> play(int first, int count, Situation situation, std::string_view isa,
                           StepProfile& profile) const {
    Solver solver = must(Solver::create({settings, 1, {}, std::string(isa)}));
    solver.set_profile(&profile);
    must(solver.add_collider({}));
    std::vector<ActorId> actors;
    for (int number = first; number < first + count; ++number) actors.push_back(add(solver, number, situation));
    run(solver, 2);
    std::vector<Points> ends;
    ends.reserve(actors.size());
    for (const ActorId actor : actors) ends.push_back(points_of(solver, actor));
    return ends;
  }

  /// Returns whether any of them were bundled.
  bool check_each_is_as_if_alone() const {
    StepProfile profile;
    for (const Situation situation : {Situation::free, Situation::pinned, Situation::touching}) {
      std::vector<Points> alone(9);
      for (std::size_t i = 0; i < alone.size(); ++i)
        alone[i] = play(static_cast<int>(i), 1, situation, "scalar", profile)[0];
      for (const std::string_view isa : supported_isas()) {
        for (const int count : {1, 4, 5, 9}) {
          CAPTURE(situation, isa, count);
          const std::vector<Points> together = play(0, count, situation, isa, profile);
          CHECK(std::ranges::equal(together, std::span(alone).first(together.size())));
        }
      }
    }
    return profile.nanoseconds[static_cast<std::size_t>(StepPart::bundles)] > 0;
  }
};

}  // namespace supple::testing
