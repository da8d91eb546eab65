// Does random things to a solver. What it does depends on its seed and on the solver alone, so a replay does the same.
#pragma once

#include <bit>

#include "small_world.h"

namespace supple::testing {

class Meddler {
 public:
  Meddler() {
    for (const std::string& kind : small_kinds) {
      Blueprint blueprint = small_blueprint(kind);
      if (blueprint.properties.fluid) blueprint.properties.fluid->capacity = 100;
      blueprints_.push_back(must(cook(blueprint)));
    }
  }

  /// Makes some changes and advances. Returns a hash of all that a game could see, new handles included.
  std::uint64_t play(Solver& solver, std::uint64_t seed, int changes) {
    random_ = Random(seed);
    seen_ = 0;
    for (int i = 0; i < changes; ++i) change(solver);
    solver.advance(random_.between(0.5F, 1.6F) / solver.settings().rate);
    return seen_ ^ look_at(solver);
  }

  static std::uint64_t look_at(const Solver& solver) {
    std::uint64_t hash = solver.hash();
    const auto add = [&](double value) { hash = hash * 31 + std::bit_cast<std::uint64_t>(value); };
    for (const TearEvent& tear : solver.tears()) add(tear.position.y + tear.actor.index);
    for (const ActorId actor : solver.recovered()) add(actor.index);
    for (const ContactEvent& event : solver.events())
      add(event.point.x + event.impulse.y + event.b.collider.index + static_cast<int>(event.phase));
    ParticlePositions drawn;
    for (const ActorId actor : living<ActorId>([&](ActorId id) { return solver.actor_state(id); })) {
      must(solver.read_positions(actor, drawn));
      for (std::size_t i = 0; i < drawn.size(); i += 3) add(drawn[i].y);
      for (const StrandPoint& point : drawn.strand) add(point.frame.x);
      if (const auto strand = solver.strand_state(actor)) add(strand->tension);
      if (drawn.size() != 0) add(solver.cast_ray({drawn[0] + DVec3{0.01, 0.3, 0.02}}).distance);
    }
    return hash;
  }

 private:
  template <class Id, class Ask>
  static std::vector<Id> living(const Ask& ask) {
    std::vector<Id> ids;
    for (std::uint32_t i = 0; i < 3 * 70; ++i) {
      if (const Id id = {i / 3, 1 + i % 3}; ask(id)) ids.push_back(id);
    }
    return ids;
  }

  template <class Id, class Ask>
  Id any(const Ask& ask) {
    const std::vector<Id> ids = living<Id>(ask);
    return ids.empty() ? Id() : ids[random_.below(ids.size())];
  }

  template <class Id>
  Id guess() {
    const std::uint32_t index = random_.below(6);
    return {index, 1};
  }

  void note(const Status& status) { seen_ = seen_ * 3 + (status ? 1 : 2); }
  template <class T>
  void note(const Result<T>& result) {
    seen_ = seen_ * 3 + (result ? 1 : 2);
    if constexpr (requires { result->generation; }) seen_ += result ? result->index * 64 + result->generation : 0;
  }

  void change(Solver& solver) {
    const auto actor = any<ActorId>([&](ActorId id) { return solver.actor_state(id); });
    const auto collider = any<ColliderId>([&](ColliderId id) { return solver.collider_pose(id); });
    const Result<Particle> particle = solver.particle(actor, 2);
    const DVec3 place = particle ? particle->position : DVec3{8, 0.1, 0};
    const Vec3 way = random_.in_cube(1);
    const std::uint32_t kind = random_.below(3);
    if (kind == 0) return change_actor(solver, actor, place, way);
    if (kind == 1) return change_collider(solver, collider, place, way);
    change_ties(solver, actor, collider, place, way);
  }

  void change_actor(Solver& solver, ActorId actor, DVec3 place, Vec3 way) {
    const bool coin = random_.below(2) == 0;
    switch (random_.below(13)) {
      case 0: return note(solver.remove_actor(actor));
      case 1:
      case 2:
        return note(solver.add_actor(blueprints_[random_.below(blueprints_.size())],
                                     {{place + DVec3{0, 0.15, 0}}, way, {}, coin}));
      case 3: return note(solver.set_paused(actor, coin));
      case 4: return note(solver.teleport(actor, {place}, {place + widen(way) * 0.2, Quat::about(way, 20)}));
      case 5: return note(solver.add_velocity(actor, way * 2));
      case 6: return note(solver.winch(actor, {.speed = 2 * way.x, .acceleration = 50}));
      case 7: return note(solver.steer(actor, {way * 100}));
      case 8:
        return note(solver.cut(
            actor, Blade{{place + DVec3{0.02, -1, -1}, place + DVec3{0.02, 1, -1}, place + DVec3{0.03, 0, 1}}}));
      case 9:
        return note(solver.set_detail(actor, {2 + static_cast<int>(random_.below(3)), coin ? 1 : 3, way.x < 0.5F}));
      case 10: return note(solver.pose_skin(actor, {place}, stride_of(character_, way.x)));
      case 11: return note(solver.add_emitter(actor, {.position = way * 0.1F, .radius = 0.02F, .lifetime = 0.2F}));
      default: return change_properties(solver, actor, coin);
    }
  }

  void change_properties(Solver& solver, ActorId actor, bool coin) {
    Result<ActorProperties> properties = solver.properties(actor);
    if (!properties) return;
    properties->material.radius *= 1.1F;
    if (coin) properties->material.tear_force = 1.0F;
    note(solver.set_properties(actor, *properties));
  }

  void change_collider(Solver& solver, ColliderId collider, DVec3 place, Vec3 way) {
    const Pose near = {place + widen(way) * 0.1 + DVec3{0, 0.1, 0}};
    const Shape& shape = shapes_[random_.below(shapes_.size())];
    // The first is the floor.
    if (collider.index == 0) collider = {};
    switch (random_.below(11)) {
      case 0: return note(solver.remove_collider(collider));
      case 1: return note(solver.add_collider({near, {}, shape, {}, way.x > 0.5F}));
      case 2:
      case 3: return note(solver.add_body({{near, {}, shape}, {0.2F}, way, way * 100, true, way.y > 0.7F}));
      case 4: return note(solver.set_collider_velocity(collider, way * 0.5F, way * 50));
      case 5: return note(solver.teleport_collider(collider, near));
      case 6: return note(solver.add_force(collider, way));
      case 7: return note(solver.add_level(level_));
      case 8: return note(solver.add_collider({near, {}, shape}, solver.add_aggregate()));
      case 9: return note(solver.mirror_body(collider, near, way, {}));
      default: return note(solver.set_filter(collider, {1, way.x > 0 ? 2 : ~0U}));
    }
  }

  void change_ties(Solver& solver, ActorId actor, ColliderId collider, DVec3 place, Vec3 way) {
    SolverSettings settings = solver.settings();
    settings.substeps = 3 + static_cast<int>(random_.below(3));
    switch (random_.below(12)) {
      case 0: return note(solver.attach({{actor, "", {2}}, {}, way.x > 0 ? 0 : 0.01F, {}, {}, way.y > 0.5F}));
      case 1: return note(solver.attach({{actor, "start"}, {}, 0.1F, 5.0F, collider}));
      case 2: return note(solver.detach(guess<AttachmentId>()));
      case 3: return note(solver.move_attachment(guess<AttachmentId>(), {widen(way) * 0.05}));
      case 4: return note(solver.stitch({{actor, "", {0}}, {{actor.index + 1, 1}, "", {1}}}));
      case 5: return note(solver.unstitch(guess<StitchId>()));
      case 6: return note(solver.add_joint({JointType::ball, collider, {}, place}));
      case 7: return note(solver.remove_joint(guess<JointId>()));
      case 8: return note(solver.add_zone({ZoneType::radial, ZoneEffect::acceleration, place}));
      case 9: return note(solver.remove_zone(guess<ZoneId>()));
      case 10: return note(solver.remove_emitter(guess<EmitterId>()));
      default: return note(solver.set_settings(settings));
    }
  }

  Random random_{0};
  std::uint64_t seen_ = 0;
  std::vector<Cooked> blueprints_;
  Character character_ = mannequin();
  std::array<Shape, 3> shapes_ = {must(Shape::sphere(0.05F)), must(Shape::box({0.1F, 0.06F, 0.08F})),
                                  must(Shape::hull(lumpy_ball(0.06F, 1).positions))};
  Level level_ = must(Level::prepare({{{{0.2, 0, 0.2}}, {}, shapes_[2]}}));
};

}  // namespace supple::testing
