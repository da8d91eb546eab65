#include <thread>

#include "counting_heap.h"
#include "figures.h"
#include "host.h"

namespace {

// A sheet on a pole that moves, in the wind of a fan, over a ball that rolls.
struct Yard {
  explicit Yard(Module module, bool background = false, int threads = 1)
      : world([&] {
          WorldDefinition definition = with_objects();
          definition.background = background;
          definition.threads = threads;
          definition.handle_tag = 0;
          return must(World::create(module, definition));
        }()) {
    Blueprint blueprint = bare_sheet(8, 1);
    blueprint.properties.constraints.aerodynamic.emplace();
    const Asset known = module.find("sheet");
    sheet = must(world.add_actor({known ? known : module.adopt("sheet", must(cook(blueprint)))}, {pole.transform}));
    hoist = must(world.add_attachment({sheet, "near"}, {pole.transform, &pole}));
    fan = must(
        world.add_zone({.effect = ZoneEffect::wind, .direction = {0, 0, 1}, .radius = 5}, {pole.transform, &pole}));
    must(world.add_collider({}));
    must(world.add_collider({.shape = must(Shape::sphere(0.3F)), .body = BodyProperties{}}, {ball.transform, &ball}));
  }

  std::uint64_t walk(int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      pole.transform.position.x += 0.01;
      tick(world);
      must(world.write_surface(sheet, {}));
    }
    return world.solver().hash();
  }

  ObjectState pole = {{{0, 1.2, 0}}};
  ObjectState ball = {{{0.5, 0.6, 0.1}}};
  World world;
  ComponentId sheet;
  ComponentId hoist;
  ComponentId fan;
};

}  // namespace

TEST_CASE("Components follow their objects, and a body's object follows it") {
  Yard yard(must(Module::create()));
  yard.walk(40);
  CHECK(length(mesh_of(yard.world, yard.sheet).points()[0] - yard.pole.transform.position) < 1e-5);
  CHECK(yard.ball.transform.position.y == within(0.3, 0.01));
  CHECK(must(yard.world.user(yard.hoist)) == &yard.pole);
  Yard calm(must(Module::create()));
  must(calm.world.remove(calm.fan));
  calm.walk(40);
  CHECK(centre_of(mesh_of(yard.world, yard.sheet).points()).z >
        centre_of(mesh_of(calm.world, calm.sheet).points()).z + 0.2);
}

TEST_CASE("A teleport carries an actor with its attachments, whichever of them is told") {
  Yard yard(must(Module::create()));
  yard.walk(10);
  const Points before = mesh_of(yard.world, yard.sheet).points();
  yard.pole.transform.position.z += 100;
  must(yard.world.teleport(yard.hoist, yard.pole.transform));
  CHECK(farthest_move(before, mesh_of(yard.world, yard.sheet).points(), {0, 0, 100}) < 1e-4);
  yard.walk(2);
  CHECK(farthest_move(before, mesh_of(yard.world, yard.sheet).points(), {0, 0, 100}) < 0.3);
}

TEST_CASE("A teleport carries a figure with what it wears, whichever of them are told, and keeps its stride") {
  const Character character = mannequin();
  Module module = must(Module::create());
  const Asset asset = module.adopt("cape", must(cook(cape(6))));
  const std::vector<std::size_t> told = GENERATE(values<std::vector<std::size_t>>({{0}, {1}, {2}, {0, 1, 2}, {2, 0}}));
  CAPTURE(told);
  const auto play = [&](double jump) {
    World world = must(World::create(module, {.threads = 1}));
    const ComponentId figure = must(world.add_figure({must(fit_capsules(character.mesh))}));
    const ComponentId worn = must(world.add_actor({asset, figure}));
    const ComponentId brooch = must(world.add_attachment({.actor = worn, .particles = {14}, .compliance = 0.1F}));
    const std::array parts = {figure, worn, brooch};
    must(world.pose(figure, stride_of(character, 0)));
    for (int frame = 0; frame < 16; ++frame) {
      const Pose place = {{frame < 10 ? 0 : jump, 0, 0.05 * frame}};
      if (frame == 10 && jump != 0) {
        const Points before = mesh_of(world, worn).points();
        for (const std::size_t part : told) must(world.teleport(parts[part], place));
        CHECK(farthest_move(before, mesh_of(world, worn).points(), {jump, 0, 0.05}) < 1e-4);
      } else {
        for (const ComponentId part : {figure, brooch}) must(world.move(part, {place}));
      }
      tick(world);
    }
    return mesh_of(world, worn).points();
  };
  // It is too short a jump to be taken for a teleport unasked.
  CHECK(farthest_move(play(0), play(2), {2, 0, 0}) < 0.005);
}

TEST_CASE("An actor keeps track of its own attachments as slots are reused and rolled back") {
  Yard yard(must(Module::create()));
  World& world = yard.world;
  const ComponentId other =
      must(world.add_actor({must(Module::create()).adopt("other", must(cook(bare_sheet(3, 1))))}));
  const ComponentId far = must(world.add_attachment({yard.sheet, "far"}));
  Snapshot snapshot;
  world.save(snapshot);
  must(world.remove(far));
  const ComponentId reused = must(world.add_attachment({other, "near"}));
  REQUIRE(reused.index == far.index);
  must(world.remove(yard.sheet));
  CHECK(world.parts(reused));
  must(world.restore(snapshot));
  must(world.remove(other));
  CHECK(world.parts(far));
  must(world.remove(yard.sheet));
  CHECK(!world.parts(far));
}

TEST_CASE("An object that stops being finite is reported, and its component stays") {
  Yard yard(must(Module::create()));
  yard.pole.transform.position.y = NAN;
  CHECK(!yard.world.before_physics(1.0 / 60));
  CHECK(!yard.world.before_physics(NAN));
  CHECK(mesh_of(yard.world, yard.sheet).points()[0].y == within(1.2, 1e-6));
}

TEST_CASE("Removing an actor removes its attachments, and their handles go stale") {
  Yard yard(must(Module::create()));
  must(yard.world.remove(yard.sheet));
  must(yard.world.add_collider({}));
  CHECK(yard.world.remove(yard.hoist).error().code == ErrorCode::stale_handle);
  CHECK(yard.world.write_surface(yard.sheet, {}).error().code == ErrorCode::stale_handle);
  must(yard.world.before_physics(1.0 / 60));
}

TEST_CASE("A mirror hands the host's body the weight of what lies on it") {
  WorldDefinition definition = with_objects(Space::unreal());
  Vec3 pushed;
  definition.objects.push = [&](void* /*user*/, const BodyImpulse& impulse) { pushed = impulse.linear; };
  World world = must(World::create(must(Module::create()), definition));
  ObjectState raft;
  const Shape cube = must(Shape::box({1, 1, 1}));
  must(world.add_collider({.shape = cube, .body = BodyProperties{.mass = 1e5F, .gravity_scale = 0}, .mirror = true},
                          {{}, &raft}));
  must(world.add_collider({.shape = cube, .body = BodyProperties{.mass = 10}}, {{{0, 0, 100}}}));
  tick(world, 20);
  CHECK(pushed.z == within(-10 * 981.0 / 60, 0.05));
}

TEST_CASE("A tick in the background gives the same bits on threads, and on jobs that are withdrawn", "[threads]") {
  const std::uint64_t expected = Yard(must(Module::create())).walk(20);
  CHECK(Yard(must(Module::create()), true, 2).walk(20) == expected);
  const JobSystem never = {[](void (*)(void*), void*, void*) -> void* { return nullptr; }, [](void*, void*) {}};
  CHECK(Yard(must(Module::create({.jobs = never})), true, 2).walk(20) == expected);
}

TEST_CASE("Two worlds of one module run on two threads at once", "[threads]") {
  CountingHeap heap;
  {
    const Module module = must(Module::create({{CountingHeap::allocate, CountingHeap::release, &heap}}));
    const std::uint64_t expected = Yard(module).walk(30);
    std::array<std::uint64_t, 2> hashes{};
    Yard here(module);
    std::thread other([&] { hashes[0] = Yard(module, true, 2).walk(30); });
    hashes[1] = here.walk(30);
    other.join();
    CHECK(hashes == std::array{expected, expected});
  }
  CHECK(heap.held == 0);
}

TEST_CASE("A world's memory comes from the host, and a steady tick asks for none") {
  CountingHeap heap;
  {
    Yard yard(must(Module::create({{CountingHeap::allocate, CountingHeap::release, &heap}})), GENERATE(false, true), 2);
    must(yard.world.remove(yard.fan));
    yard.pole.transform.position.y = 3;
    yard.walk(100);
    CHECK(heap.held > 6400);
    const long before = heap.asked;
    yard.walk(20);
    CHECK(heap.asked == before);
  }
  CHECK(heap.held == 0);
}

TEST_CASE("The profiler's zones nest, its counters add up, and debug lines are in the host's space") {
  std::vector<std::string> open;
  double counted = 0;
  int zones = 0;
  Module module = must(Module::create({.begin_zone = [&](const char* name) { open.emplace_back(name); },
                                       .end_zone =
                                           [&](const char* name) {
                                             CHECK(open.back() == name);
                                             open.pop_back();
                                             ++zones;
                                           },
                                       .counter = [&](const char* /*name*/, double time) { counted += time; }}));
  World world = must(World::create(module, {.space = Space::unreal()}));
  must(world.add_actor({module.adopt("sheet", must(cook(bare_sheet(8, 1))))}));
  must(world.add_collider({must(Shape::box({1, 1, 1}))}, {{{0, 0, 500}}}));
  tick(world);
  CHECK((open.empty() && zones == 2 && counted > 0));
  double top = 0;
  world.draw({[&](DVec3 from, DVec3 /*to*/, Vec3 /*color*/) { top = std::max(top, from.z); }});
  CHECK(top == within(550, 1e-5));
}

TEST_CASE("A world rolls back with its components, here and from bytes in another module") {
  Yard yard(must(Module::create()));
  yard.walk(10);
  Snapshot snapshot;
  yard.world.save(snapshot);
  const ObjectState pole = yard.pole;
  const std::uint64_t expected = yard.walk(15);
  const Points drawn = mesh_of(yard.world, yard.sheet).points();

  must(yard.world.remove(yard.sheet));
  const ComponentId later = must(yard.world.add_collider({}));
  must(yard.world.restore(snapshot));
  CHECK(!yard.world.parts(later));
  CHECK(must(yard.world.user(yard.fan)) == &yard.pole);
  CHECK(must(yard.world.user(yard.hoist)) == nullptr);
  must(yard.world.set_user(yard.hoist, &yard.pole));
  yard.pole = pole;
  CHECK(yard.walk(15) == expected);
  CHECK(mesh_of(yard.world, yard.sheet).points() == drawn);

  Yard other(must(Module::create()));
  must(other.world.restore(must(read_snapshot(snapshot_bytes(snapshot), "saved"))));
  other.pole = pole;
  CHECK(other.walk(15) == expected);
}

TEST_CASE("A world's snapshot leaves the game's own bytes alone") {
  Yard yard(must(Module::create()));
  Snapshot snapshot;
  snapshot.user = {std::byte{7}};
  yard.world.save(snapshot);
  must(yard.world.remove(yard.fan));
  const Snapshot read = must(read_snapshot(snapshot_bytes(snapshot), "saved"));
  CHECK(read.user == std::vector{std::byte{7}});
  must(yard.world.restore(read));
  CHECK(yard.world.parts(yard.fan));
}
