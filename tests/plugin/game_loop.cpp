// What a game's loop asks of a world, and the accidents that it has.
#include "figures.h"
#include "frames.h"
#include "host.h"

namespace {

World plain_world(const Module& module) {
  return must(World::create(module, {.settings = wakeful().settings, .threads = 1}));
}

int substeps_of(World& world, ComponentId actor) {
  const Detail detail = must(world.solver().detail(must(world.parts(actor)).actor));
  return detail.simulated ? std::min(detail.substeps, 10) : 0;
}

}  // namespace

TEST_CASE("A world refuses every change from inside a callback, but for move, pose and set_user") {
  Module module = must(Module::create());
  const Asset flag = module.adopt("flag", pennant());
  const Prefab prefab = module.adopt_prefab("empty", {});
  std::optional<World> world;
  ComponentId actor;
  Snapshot snapshot;
  int calls = 0;
  const auto meddle = [&] {
    ++calls;
    const auto refused = [](const auto& outcome) { return !outcome && has(outcome.error().message, "callback"); };
    CHECK(refused(world->add_actor({flag})));
    CHECK(refused(world->add_collider({})));
    CHECK(refused(world->add_attachment({actor, "near"})));
    CHECK(refused(world->add_zone({})));
    CHECK(refused(world->add_figure({})));
    CHECK(refused(world->add_vehicle({})));
    CHECK(refused(world->add_rope({})));
    CHECK(refused(world->add_prefab(prefab)));
    CHECK(refused(world->remove(actor)));
    CHECK(refused(world->teleport(actor, {})));
    CHECK(refused(world->set_scale(actor, 2)));
    CHECK(refused(world->set_culled(actor, true)));
    CHECK(refused(world->restore(snapshot)));
    CHECK(refused(world->before_physics(0.01)));
    world->after_physics();
    CHECK(world->move(actor, {}));
    CHECK(world->state(actor));
  };
  WorldDefinition definition = {.threads = 1};
  definition.objects = {[&](void*, ObjectState&) { meddle(); }, [&](void*, const ObjectState&) { meddle(); }};
  world = must(World::create(module, definition));
  actor = must(world->add_actor({flag}, {{}, &calls}));
  must(world->add_collider({.shape = ball_of(1), .body = BodyProperties{}}, {{{9, 0, 0}}, &calls}));
  world->save(snapshot);
  tick(*world);
  CHECK(calls == 2);
  world->draw({[&](DVec3, DVec3, Vec3) { calls > 2 ? void() : meddle(); }});
  CHECK(calls == 3);
  CHECK(world->remove(actor));
}

TEST_CASE("Worlds and solvers refuse each other's handles, unless they have one tag") {
  Module module = must(Module::create());
  const Asset flag = module.adopt("flag", pennant());
  for (const std::optional<std::uint32_t> tag : {std::optional<std::uint32_t>(), std::optional(7U)}) {
    std::array worlds = {must(World::create(module, {.threads = 1, .handle_tag = tag})),
                         must(World::create(module, {.threads = 1, .handle_tag = tag}))};
    const std::array flags = {must(worlds[0].add_actor({flag})), must(worlds[1].add_actor({flag}))};
    const std::array floors = {must(worlds[0].solver().add_collider({})), must(worlds[1].solver().add_collider({}))};
    CHECK(static_cast<bool>(worlds[1].solver().actor_state(must(worlds[0].parts(flags[0])).actor)) == tag.has_value());
    CHECK(static_cast<bool>(worlds[1].solver().remove_collider(floors[0])) == tag.has_value());
    CHECK(static_cast<bool>(worlds[1].remove(flags[0])) == tag.has_value());
    CHECK(static_cast<bool>(worlds[1].parts(flags[1])) != tag.has_value());
  }
}

TEST_CASE("Too few joints are refused at the call, and a failure in a tick names its component") {
  Module module = must(Module::create());
  ObjectState object;
  World world = must(World::create(module, with_objects()));
  const Asset garment = module.adopt("cape", must(cook(cape(6))));
  const ComponentId hero = must(world.add_figure({}));
  must(world.pose(hero, std::vector<Transform>(2)));
  CHECK(has(world.add_actor({garment, hero}).error().message, "8"));
  must(world.pose(hero, std::vector<Transform>(8)));
  must(world.add_actor({garment, hero}));
  CHECK(has(world.pose(hero, std::vector<Transform>(7)).error().message, "8"));

  must(world.add_attachment({must(world.add_actor({module.adopt("banner", pennant())})), "near"}, {{}, &object}));
  object.transform.position.x = HUGE_VAL;
  const Status status = world.before_physics(0.01);
  REQUIRE(!status);
  CHECK(has(status.error().message, "attachment of 'banner' (component 3)"));
}

TEST_CASE("A rollback keeps a reload, and a snapshot of the same asset replays the same bits") {
  Module module = must(Module::create());
  World world = plain_world(module);
  const ComponentId flag = must(world.add_actor({module.adopt("flag", pennant(1))}));
  const ComponentParts parts = must(world.parts(flag));
  must(world.add_attachment({flag, "near"}));
  Snapshot snapshot;
  world.save(snapshot);
  tick(world, 5);
  const std::uint64_t hash = world.solver().hash();
  module.adopt("flag", pennant(1));
  must(world.restore(snapshot));
  tick(world, 5);
  CHECK(world.solver().hash() == hash);
  module.adopt("flag", pennant(2));
  for (int again = 0; again < 2; ++again) {
    tick(world);
    CHECK(must(world.solver().properties(parts.actor)).material.damping == 2);
    must(world.restore(must(read_snapshot(snapshot_bytes(snapshot), "saved"))));
  }
}

TEST_CASE("A world keeps to its budget, spares what is important, and gives the detail back") {
  double now = 0;
  double cost = 0;
  Module module = must(Module::create({.clock = [&] { return now += cost; }}));
  World world = plain_world(module);
  std::vector<ComponentId> flags;
  const Asset asset = module.adopt("flag", pennant());
  for (int i = 0; i < 20; ++i) {
    flags.push_back(must(world.add_actor({asset}, {upright({2.0 * i, 0, 0})})));
    must(world.add_attachment({flags.back(), "near"}));
  }
  must(world.set_importance(flags[3], 10));
  must(world.solver().set_detail(must(world.parts(flags[4])).actor, {.substeps = 3}));
  // On this machine a flag takes 0.01 ms for each substep, and 0.02 ms besides.
  const auto play = [&](int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      cost = 0;
      std::vector<int> before;
      for (const ComponentId flag : flags)
        cost += (before.emplace_back(substeps_of(world, flag)) + (substeps_of(world, flag) > 0 ? 2 : 0)) * 1e-5;
      tick(world);
      for (std::size_t i = 0; i < flags.size(); ++i)
        REQUIRE(std::abs(substeps_of(world, flags[i]) - before[i]) <= (i == 4 ? 3 : 2));
    }
    return cost * 1e3;
  };
  const double wanted = play(1);
  must(world.set_budget(static_cast<float>(wanted / 2)));
  CHECK(play(90) == within(wanted / 2, 0.1));
  CHECK(substeps_of(world, flags[3]) == 10);
  CHECK(std::ranges::none_of(flags, [&](ComponentId flag) { return substeps_of(world, flag) == 0; }));
  must(world.set_budget(static_cast<float>(wanted / 8)));
  CHECK(play(120) < wanted / 8 * 1.15);
  CHECK(substeps_of(world, flags[3]) > 0);
  must(world.set_budget({}));
  CHECK(play(90) == wanted);
  CHECK(substeps_of(world, flags[4]) == 3);
}

TEST_CASE("A rope between two objects is tied to both, in the host's units") {
  Module module = must(Module::create());
  World world = must(World::create(module, with_objects(Space::unreal())));
  ObjectState mast = {{{0, 0, 500}}};
  ObjectState boat = {{{300, 0, 0}}};
  const RopeComponents rope =
      must(world.add_rope({{{mast.transform, &mast}}, {{boat.transform, &boat, {{0, 0, 100}}}}, {.length = 600}}));
  for (int frame = 0; frame < 60; ++frame) {
    boat.transform.position.y += 2;
    tick(world);
  }
  const ActorId actor = must(world.parts(rope.rope)).actor;
  CHECK(strand_of(world.solver(), actor).rest_length == within(6, 0.005));
  CHECK(length(world.space().to_host(tip_of(world.solver(), actor)) - DVec3{300, 120, 100}) < 0.01);
  must(world.remove(rope.rope));
  CHECK(!world.parts(rope.to));
}

TEST_CASE("A figure that rides, is culled and is scaled has its cape on it afterwards") {
  Module module = must(Module::create());
  World world = plain_world(module);
  const ComponentId train = must(world.add_vehicle({}));
  const ComponentId hero = must(world.add_figure({must(fit_capsules(mannequin().mesh))}));
  const ComponentId worn = must(world.add_actor({module.adopt("cape", must(cook(damped(cape(8), 4)))), hero}));
  must(world.pose(hero, std::vector<Transform>(8)));
  must(world.ride(hero, train));
  double way = 0;
  const auto play = [&](int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      for (const ComponentId moved : {train, hero}) must(world.move(moved, {{{way, 0, 0}}}));
      tick(world);
      way += 1;
    }
    return mesh_of(world, worn, {}).points();
  };
  Points draped = play(180);
  must(world.set_culled(hero, true));
  play(30);
  must(world.set_scale(hero, 2));
  must(world.set_culled(hero, false));
  for (DVec3& point : draped) point = point * 2.0;
  for (int frame = 0; frame < 20; ++frame) REQUIRE(farthest_move(draped, play(1)) < 0.04);
}
