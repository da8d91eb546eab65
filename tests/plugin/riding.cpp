// Vehicles, culling, scale and reloads, taken together.
#include <functional>

#include "frames.h"
#include "host.h"
#include "strands.h"

namespace {

// A lamp on a cord, a rope by itself, and a crate on a shelf.
Scene cabin(float lamp_mass = 1) {
  Scene scene;
  scene.bodies = {
      {"lamp", {{{0, 0.9, 0}}, {}, ball_of(0.1F)}, {}, {}, {}, BodyProperties{.mass = lamp_mass, .damping = 1}},
      {"shelf", {{{-2, 1, 0}}, {}, box_of({1, 0.1F, 1})}},
      {"crate", {{{-2, 1.15, 0}}, {}, box_of({0.2F, 0.2F, 0.2F})}, {}, {}, {}, BodyProperties{.mass = 2}}};
  const Cooked cord = must(cook(damped(bare_rope({0, 2, 0}, {0, 1, 0}, 10), 1)));
  scene.actors = {{"cord", cord, {}, {{"start"}, {"end", 0, {}, 0}}}, {"line", cord, {{{2, 0, 0}}}, {{"start"}}}};
  return scene;
}

// Two carriages that go along together at 60 m/s, on uneven frames.
struct Train {
  void run(
      double seconds, ComponentId rider, const std::function<void()>& each_frame = [] {}) {
    for (const double frame : uneven_frames(random, seconds, 0.006F, 0.025F)) {
      pose.position.x += 60 * frame;
      for (const ComponentId id : {carriages[0], carriages[1], rider}) must(world.move(id, {pose}));
      must(world.before_physics(frame));
      world.after_physics();
      each_frame();
    }
  }
  Points seen(ComponentId actor) {
    return seen_from(pose, drawn_points(world.solver(), must(world.parts(actor)).actor));
  }

  Module module = must(Module::create());
  World world = must(World::create(module, {.threads = 1}));
  std::array<ComponentId, 2> carriages = {must(world.add_vehicle({})), must(world.add_vehicle({}))};
  Pose pose;
  Random random{1};
};

}  // namespace

TEST_CASE("A prefab in a train hangs as it does at rest, however it starts, restarts or changes carriage") {
  const std::string event =
      GENERATE("none", "place", "reload", "mirror", "change", "cull and reload", "cull and scale");
  CAPTURE(event);
  const auto has = [&](const char* word) { return event.find(word) != std::string::npos; };
  Train train;
  World& world = train.world;
  const Prefab asset = train.module.adopt_prefab("cabin", cabin());
  const auto place = [&] {
    const ComponentId id = must(world.add_prefab(asset, {train.pose}));
    must(world.ride(id, train.carriages[0]));
    return id;
  };
  ComponentId prefab = place();
  train.run(0.5, prefab);
  if (has("place")) must(world.remove(std::exchange(prefab, place())));
  if (has("cull")) must(world.set_culled(prefab, true));
  if (has("cull")) train.run(0.2, prefab);
  if (has("reload")) train.module.adopt_prefab("cabin", cabin(2));
  if (has("mirror") || has("scale")) must(world.set_scale(prefab, has("scale") ? 2 : 1, has("mirror")));
  if (has("change")) must(world.ride(prefab, train.carriages[1]));
  if (has("cull")) train.run(0.2, prefab);
  must(world.set_culled(prefab, false));
  const double scale = has("scale") ? 2 : 1;
  const double side = has("mirror") ? -1 : 1;
  const auto body = [&](const char* name) {
    return must(world.state(must(world.find(prefab, name)))).transform.position - train.pose.position;
  };
  train.run(1, prefab, [&] {
    REQUIRE(length(train.seen(must(world.find(prefab, "line"))).back() - DVec3{2 * side, 1, 0} * scale) < 0.02);
    REQUIRE(length(body("lamp") - DVec3{0, 0.9, 0} * scale) < 0.02);
    REQUIRE(length(body("crate") - DVec3{-2 * side, 1.15, 0} * scale) < 0.02);
  });
}

TEST_CASE("A cape in a train keeps its shape at any detail, when it is new, and when it changes carriage") {
  const std::string event = GENERATE("interval", "new", "change");
  CAPTURE(event);
  Train train;
  World& world = train.world;
  const Character character = mannequin();
  Blueprint blueprint = damped(cape(10), 4);
  blueprint.properties.constraints.aerodynamic.emplace();
  const Asset asset = train.module.adopt("cape", must(cook(blueprint)));
  const ComponentId hero = must(world.add_figure({must(fit_capsules(character.mesh))}));
  ComponentId garment = must(world.add_actor({.asset = asset, .wearer = hero}));
  must(world.pose(hero, stride_of(character, 0)));
  must(world.ride(hero, train.carriages[0]));
  train.run(1.5, hero);
  const DVec3 hem = train.seen(garment).back();
  if (event == "interval") must(world.solver().set_detail(must(world.parts(garment)).actor, {.interval = 3}));
  if (event == "change") must(world.ride(hero, train.carriages[1]));
  if (event == "new")
    must(world.remove(std::exchange(garment, must(world.add_actor({.asset = asset, .wearer = hero})))));
  // A new one has yet to fall from its rest shape.
  const double limit = event == "new" ? length(widen(asset.cooked().rest_position(99)) - hem) + 0.05 : 0.05;
  train.run(1, hero, [&] { REQUIRE(length(train.seen(garment).back() - hem) < limit); });
}

TEST_CASE("An actor that is scaled or mirrored is where it would have been placed so, culled or not") {
  const bool mirrored = GENERATE(false, true);
  const bool culled = GENERATE(false, true);
  CAPTURE(mirrored, culled);
  Module module = must(Module::create());
  World world = must(World::create(module, {.threads = 1}));
  const Asset rope = module.adopt("rope", must(cook(damped(bare_rope({}, {0, -1, 0}, 10), 4))));
  const ComponentId actor = must(world.add_actor({rope}, {.offset = {{1, 0, 0}}}));
  const ComponentId pin = must(world.add_attachment({actor, "start"}));
  must(world.set_culled(actor, culled));
  for (int frame = 1; frame <= 60; ++frame) {
    must(world.move(pin, {{{0, 0, 0.05 * frame}}}));
    tick(world);
  }
  must(world.set_scale(actor, 2, mirrored));
  must(world.set_culled(actor, false));
  tick(world, 2);
  CHECK(length(points_of(world.solver(), must(world.parts(actor)).actor)[0] - DVec3{mirrored ? -2.0 : 2.0, 0, 3}) <
        1e-4);
}

TEST_CASE("A rope whose ends parted while it was culled comes back at its own length, and only falls") {
  Module module = must(Module::create());
  World world = must(World::create(module, {.threads = 1}));
  const double gap = GENERATE(0.5, 3.8, 5.6);
  const RopeComponents rope = must(world.add_rope({.from = {}, .to = {{{{2, 0, 0}}}}, .shape = {.length = 6}}));
  tick(world, 30);
  must(world.set_culled(rope.rope, true));
  tick(world);
  must(world.move(rope.to, {{{gap, 0, 0}}}));
  tick(world);
  must(world.set_culled(rope.rope, false));
  const ActorId actor = must(world.parts(rope.rope)).actor;
  for (int frame = 0; frame < 30; ++frame) {
    tick(world);
    REQUIRE(strand_of(world.solver(), actor).length == within(6, 0.005));
    REQUIRE(highest(points_of(world.solver(), actor)) < 0.01);
  }
}

TEST_CASE("A culled cloth that lies loose on a platform goes where the platform does") {
  Module module = must(Module::create());
  World world = must(World::create(module, {.threads = 1}));
  const ComponentId deck = must(world.add_collider({box_of({3, 0.2F, 3})}));
  const ComponentId cloth = must(world.add_actor({module.adopt("cloth", pennant(0))}, {{{0, 0.12, 0}}}));
  const ActorId actor = must(world.parts(cloth)).actor;
  tick(world, 20);
  must(world.set_culled(cloth, true));
  tick(world, 2);
  CHECK(must(world.solver().actor_state(actor)).resting);
  for (int frame = 1; frame <= 60; ++frame) {
    must(world.move(deck, {{{0, 0.0005 * frame * frame, 0}}}));
    tick(world);
  }
  tick(world, 2);
  CHECK(must(world.solver().actor_state(actor)).resting);
  CHECK(highest(points_of(world.solver(), actor)) == Approx(1.9).margin(0.02));
}

TEST_CASE("What the game has tied to a prefab's body holds when a reload makes that body anew") {
  Module module = must(Module::create());
  World world = must(World::create(module, {.threads = 1}));
  const ComponentId prefab = must(world.add_prefab(module.adopt_prefab("cabin", cabin())));
  const RopeComponents tassel = must(
      world.add_rope({.from = {{{{0, 0.8, 0}}}, must(world.find(prefab, "lamp"))}, .to = {{{{0, 0.3, 0}}}, {}, true}}));
  tick(world, 10);
  module.adopt_prefab("cabin", cabin(2));
  tick(world, 60);
  CHECK(length(points_of(world.solver(), must(world.parts(tassel.rope)).actor)[0] - DVec3{0, 0.8, 0}) < 0.002);
}

TEST_CASE("A rollback that brings back the last instance of a prefab does not undo its reload") {
  Module module = must(Module::create());
  World world = must(World::create(module, {.threads = 1}));
  const ComponentId prefab = must(world.add_prefab(module.adopt_prefab("cabin", cabin())));
  Snapshot before;
  world.save(before);
  module.adopt_prefab("cabin", cabin(2));
  must(world.remove(prefab));
  must(world.restore(before));
  tick(world);
  const ColliderId lamp = must(world.parts(must(world.find(prefab, "lamp")))).collider;
  CHECK(must(world.solver().body_properties(lamp)).mass == 2.0F);
}
