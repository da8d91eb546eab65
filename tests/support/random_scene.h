// Small scenes from a seed: a row of bodies and actors of every kind, each joined to the last, with nothing driving
// them.
#pragma once

#include "bodies.h"
#include "figures.h"
#include "shapes.h"

class RandomScene {
 public:
  enum class Setting {
    on_earth,    ///< Hung from a hook or loose, over a floor, with something dropped on it.
    in_space,    ///< With no air and no damping. One end is given a push.
    in_balance,  ///< Only what is stiff, hung straight down or stacked.
  };

  /// Everything, with the floor, the hook and the air, starts at `velocity`.
  RandomScene(std::uint64_t seed, Setting setting, Vec3 velocity = {})
      : solver(make_solver(setting, velocity)), random_(seed), setting_(setting), velocity_(velocity) {
    const bool is_hung = setting != Setting::in_space && random_.below(3) != 0;
    if (setting == Setting::in_balance && !is_hung) {
      add_stack();
      return;
    }
    if (is_hung) last_ = Part{.body = add_mover(ball_of(0.01F), {0, 1, 0})};
    for (std::uint32_t left = 2 + random_.below(3); left > 0; --left) add_link();
    if (setting == Setting::in_space) push(parts_.back());
    if (setting != Setting::on_earth) return;
    const Points all = places();
    if (!is_hung || random_.below(2) == 0) add_mover({}, {0, lowest(all) - 0.5, 0});
    if (random_.below(2) == 0) drop_on({all[all.size() / 2].x, highest(all) + 0.5, all[all.size() / 2].z});
  }

  /// With the potential energy.
  Momentum total() const {
    Momentum sum;
    const DVec3 fall = widen(solver.settings().gravity);
    for_each_mass([&](double mass, DVec3 place) { sum.energy -= mass * dot(fall, place); });
    for (const Part& part : parts_) part.actor ? sum.add(solver, part.actor) : sum.add(solver, part.body, part.shape);
    return sum;
  }
  double mass() const {
    double sum = 0;
    for_each_mass([&](double own, DVec3 /*place*/) { sum += own; });
    return sum;
  }
  Points places() const {
    Points all;
    for_each_mass([&](double /*mass*/, DVec3 place) { all.push_back(place); });
    return all;
  }
  /// The centre of mass of each body and actor.
  Points centres() const {
    Points all;
    for (const Part& part : parts_)
      all.push_back(part.actor ? centre_of(points_of(solver, part.actor)) : place_of(solver, part.body));
    return all;
  }

  Solver solver;
  std::string story;  ///< What is in it.

 private:
  enum class Kind { body, rope, rod, bones, cloth, softbody, balloon, count };
  struct Part {
    ActorId actor;
    ColliderId body;
    Shape shape;
    std::uint32_t exit = 0;  // The particle that the next is joined to.
  };

  static Solver make_solver(Setting setting, Vec3 velocity) {
    SolverDefinition definition = {.threads = 1};
    definition.settings.wind.velocity = velocity;
    if (setting == Setting::in_space)
      std::tie(definition.settings.gravity, definition.settings.air_density) = std::pair(Vec3{}, 0.0F);
    // What sleeps is stopped, which only one of two frames could see.
    definition.settings.sleep = setting == Setting::in_balance;
    return must(Solver::create(definition));
  }

  template <class Visit>
  void for_each_mass(Visit&& visit) const {
    for (const Part& part : parts_) {
      if (!part.actor) visit(*must(solver.body_properties(part.body)).mass, state_of(solver, part.body).centre_of_mass);
      for (std::uint32_t i = 0; const Result<Particle> particle = solver.particle(part.actor, i); ++i)
        visit(particle->inverse_mass > 0 ? 1 / particle->inverse_mass : 0, particle->position);
    }
  }

  float any_mass() { return std::ldexp(0.12F, static_cast<int>(random_.below(14))); }

  ColliderId add_mover(const Shape& shape, DVec3 place) {
    story += place.y > 0.9 ? "hook " : "floor ";
    const ColliderId mover = must(solver.add_collider({{place}, {}, shape}));
    must(solver.set_collider_velocity(mover, velocity_));
    return mover;
  }

  // It lies within 0.2 m of its centre.
  Part add_body(DVec3 place, bool upright) {
    const std::string& kind = dynamic_kinds[random_.below(dynamic_kinds.size() - (upright ? 1 : 0))];
    static const Shape hull = must(Shape::hull(make_ball(0.18F, 2).positions));
    const Shape rod = must(Shape::capsule(0.06F, 0.2F));
    const std::array<PlacedShape, 2> pieces = {
        {{rod, {{0.03, 0, 0}}}, {box_of({0.2F, 0.1F, 0.1F}), {{-0.03, 0.05, 0}}}}};
    const Shape shape = kind == "sphere"     ? ball_of(random_.between(0.08F, 0.2F))
                        : kind == "capsule"  ? rod
                        : kind == "box"      ? box_of(Vec3{0.16F, 0.16F, 0.16F} + random_.in_cube(0.07F))
                        : kind == "cylinder" ? must(Shape::cylinder(0.12F, 0.25F))
                        : kind == "hull"     ? hull
                                             : must(Shape::compound(pieces));
    const float mass = any_mass();
    story += kind + "(" + std::to_string(mass) + ") ";
    const Quat turn = upright ? Quat{} : Quat::from_degrees(random_.in_cube(180));
    return parts_.emplace_back(Part{{}, drop(solver, shape, {place, turn}, mass, velocity_), shape});
  }

  // It lies along X.
  Blueprint blueprint_of(Kind kind) {
    constexpr std::array types = {ActorType::rope,  ActorType::rod,      ActorType::bones,
                                  ActorType::cloth, ActorType::softbody, ActorType::cloth};
    constexpr std::array names = {"rope ", "rod ", "bones ", "cloth ", "softbody ", "balloon "};
    const std::size_t index = static_cast<std::size_t>(kind) - 1;
    story += names[index];
    Blueprint blueprint = {.type = types[index], .properties = usual_properties(types[index])};
    if (kind == Kind::rope || kind == Kind::rod) blueprint.path = {.points = {{{}}, {{0.6F, 0, 0}}}, .spacing = 0.1F};
    for (std::uint32_t i = 0; kind == Kind::bones && i < 4; ++i)
      blueprint.bones.push_back({.name = std::to_string(i),
                                 .parent = i > 0 ? i - 1 : no_index,
                                 .position = {0.15F * static_cast<float>(i), 0, 0}});
    if (kind == Kind::cloth) {
      blueprint.mesh = make_sheet(6, 6, 0.4F, 0.4F);
      for (Vec3& corner : blueprint.mesh.positions) corner = Quat::about({0, 1, 0}, 45) * corner;
      blueprint.properties = preset(static_cast<Fabric>(random_.below(5)));
    }
    if (kind == Kind::softbody || kind == Kind::balloon) blueprint.mesh = make_ball(0.15F, 3);
    if (kind == Kind::softbody) blueprint.spacing = 0.1F;
    if (kind == Kind::balloon) blueprint.properties.constraints.volume.emplace();
    if (setting_ == Setting::in_space) blueprint.properties.material.damping = 0;
    return blueprint;
  }

  // Its first particle along `way` is at `entry`. Returns that.
  std::uint32_t add_actor(Kind kind, DVec3 entry, Vec3 way) {
    const Cooked cooked = must(cook(blueprint_of(kind)));
    const Vec3 half = normalized(way + Vec3{1, 0, 0});
    const Quat turn = {0, -half.z, half.y, half.x};
    const ActorId probe = must(solver.add_actor(cooked, {{{}, turn}}));
    const Points points = points_of(solver, probe);
    must(solver.remove_actor(probe));
    const auto [first, last] = std::ranges::minmax_element(points, {}, [&](DVec3 p) { return dot(p, widen(way)); });
    parts_.push_back({must(solver.add_actor(cooked, {{entry - *first, turn}, velocity_})),
                      {},
                      {},
                      static_cast<std::uint32_t>(last - points.begin())});
    end_ = entry + *last - *first;
    return static_cast<std::uint32_t>(first - points.begin());
  }

  void add_joint(ColliderId a, ColliderId b, DVec3 anchor, Vec3 way) {
    using enum JointType;
    const auto type = static_cast<JointType>(random_.below(6));
    story += "joint" + std::to_string(static_cast<int>(type)) + " ";
    const bool spans = type == distance || type == distance_range;
    const bool is_loose = setting_ != Setting::in_balance;
    JointSettings settings;
    if (type == slider) settings.range = is_loose ? Range{-0.1F, 0.2F} : Range{-0.1F, 0};
    if (type == hinge && random_.below(2) == 0) settings.range = Range{-30, 45};
    if (type == ball && random_.below(2) == 0) settings.swing = 40.0F;
    if (is_loose && random_.below(4) == 0) settings.compliance = 1e-5F;
    if (is_loose && random_.below(4) == 0) settings.damping = settings.angular_damping = 0.5F;
    story += std::string(settings.range || settings.swing ? "limited " : "") +
             (settings.compliance > 0 ? "soft " : "") + (settings.damping > 0 ? "damped " : "");
    const DVec3 half = widen(way) * 0.05;
    must(solver.add_joint({type, a, b, spans ? anchor + half : anchor,
                           is_loose || type != slider ? random_.in_cube(1) : way,
                           spans ? std::optional(anchor - half) : std::nullopt, settings}));
  }

  void attach(ActorId actor, std::uint32_t particle, ColliderId body) {
    const float compliance = setting_ != Setting::in_balance && random_.below(4) == 0 ? 1e-4F : 0;
    story += compliance > 0 ? "spring " : "";
    must(solver.attach({.selection = {actor, {}, {particle}}, .compliance = compliance, .collider = body}));
  }

  void add_link() {
    const bool balanced = setting_ == Setting::in_balance;
    const Vec3 way = balanced ? Vec3{0, -1, 0} : normalized(Vec3{1, -0.3F, 0} + random_.in_cube(0.4F));
    const auto kind = static_cast<Kind>(
        random_.below(3) == 0 ? 0 : random_.below(balanced ? 2 : static_cast<std::size_t>(Kind::count)));
    // Softbodies' particles lie deep in them, and an overlap would push.
    const bool after_softbody =
        last_ && last_->actor && must(solver.cooked(last_->actor)).type() == ActorType::softbody;
    const DVec3 entry = end_ + widen(way) * (after_softbody || kind == Kind::softbody ? 0.07 : 0);
    if (kind == Kind::body) {
      const Part body = add_body(entry + widen(way) * 0.25, balanced);
      end_ = entry + widen(way) * 0.5;
      if (last_)
        last_->actor ? attach(last_->actor, last_->exit, body.body) : add_joint(body.body, last_->body, entry, way);
    } else {
      const std::uint32_t first = add_actor(kind, entry, way);
      const ActorId actor = parts_.back().actor;
      if (last_ && !last_->actor) attach(actor, first, last_->body);
      if (last_ && last_->actor)
        must(solver.stitch({{last_->actor, {}, {last_->exit}}, {actor, {}, {first}}, 0, 1e-3F}));
    }
    last_ = parts_.back();
  }

  void add_stack() {
    must(solver.add_collider({}));
    float height = 0;
    for (std::uint32_t left = 2 + random_.below(4); left > 0; --left) {
      const float thickness = random_.between(0.02F, 0.3F);
      const Shape shape =
          random_.below(2) == 0 ? box_of({0.4F, thickness, 0.4F}) : must(Shape::cylinder(0.25F, thickness));
      const Vec3 place = random_.in_cube(0.04F);
      const float mass = any_mass();
      story += "slab(" + std::to_string(mass) + ") ";
      parts_.push_back({{}, drop(solver, shape, {{place.x, height + thickness / 2, place.z}}, mass), shape});
      height += thickness;
    }
  }

  void push(const Part& part) {
    const Vec3 change = random_.in_cube(1.5F);
    must(part.actor ? solver.add_velocity(part.actor, change)
                    : solver.add_impulse(part.body, change * *must(solver.body_properties(part.body)).mass));
  }

  void drop_on(DVec3 place) {
    story += "under ";
    const std::uint32_t choice = random_.below(8);
    if (choice < 4) {
      add_body(place, false);
    } else if (choice < 7) {
      add_actor(static_cast<Kind>(1 + random_.below(static_cast<std::size_t>(Kind::count) - 1)),
                place - DVec3{0, 0, 0.2}, {0, 0, 1});
    } else {
      story += "water ";
      Blueprint water = {.type = ActorType::fluid, .properties = usual_properties(ActorType::fluid)};
      const ActorId actor = must(solver.add_actor(must(cook(water)), {{place}, velocity_}));
      must(solver.fill(actor, {{-0.1F, -0.1F, -0.1F}, {0.1F, 0.1F, 0.1F}}));
      parts_.push_back({actor});
    }
  }

  Random random_;
  Setting setting_;
  Vec3 velocity_;
  std::vector<Part> parts_;
  std::optional<Part> last_;
  DVec3 end_;
};
