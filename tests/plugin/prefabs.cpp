// Scenes as assets.
#include "frames.h"
#include "host.h"

namespace {

// A gate on a hinge, with a flag on it that has a tail stitched on, a sign that hangs from a post, and a fan.
Scene gatehouse(float damping = 4) {
  Scene scene;
  scene.bodies = {{"floor"},
                  {"post", {{{0, 1, 0}}, {}, box_of({0.1F, 2, 0.1F})}},
                  {"gate",
                   {{{0.6, 0.5, 0}}, {}, box_of({1, 0.8F, 0.05F})},
                   {},
                   {},
                   {},
                   BodyProperties{.mass = 20, .spin_damping = 5}}};
  scene.joints = {
      {2,
       {},
       {.type = JointType::hinge, .anchor = {0.1, 0.5, 0}, .settings = {.motor = Motor{.speed = 90, .target = 30}}},
       "hinge"}};
  scene.actors = {{"flag", pennant(damping), {upright({0.2, 3, 0})}, {{"near"}}},
                  {"tail", pennant(damping), {upright({0.2, 2.5, 0})}}};
  scene.stitches = {{{0, "far"}, {1, "near"}}};
  scene.zones = {{.position = {0.4, 2.5, 0}, .direction = {0, 0, 1}, .radius = 3, .strength = 2}};
  return scene;
}

struct Placed {
  World& world;
  ComponentId prefab;

  ComponentParts parts(std::string_view name) const { return must(world.parts(must(world.find(prefab, name)))); }
  /// The tail's particles, and the gate's middle and far edge.
  Points points(double scale = 1, bool mirrored = false) const {
    Points all = drawn_points(world.solver(), parts("tail").actor);
    const Pose gate = must(world.solver().collider_pose(parts("gate").collider));
    all.insert(all.end(), {gate.position, gate.to_world({static_cast<float>(mirrored ? -scale : scale) / 2, 0, 0})});
    all = seen_from(must(world.state(prefab)).transform, all);
    for (DVec3& point : all) point = DVec3{mirrored ? -point.x : point.x, point.y, point.z} / scale;
    return all;
  }
};

World prefab_world(const Module& module) {
  return must(World::create(module, {.settings = wakeful().settings, .threads = 1}));
}

}  // namespace

TEST_CASE("A prefab works alike wherever it is placed, at any size, mirrored, and from its cooked bytes") {
  Module module = must(Module::create());
  World world = prefab_world(module);
  const Prefab prefab = module.adopt_prefab("gatehouse", gatehouse());
  const Prefab cooked = module.adopt_prefab("cooked", must(read_prefab(prefab_bytes(gatehouse()), "gatehouse")));
  const Placed first = {world, must(world.add_prefab(prefab))};
  const Placed moved = {world, must(world.add_prefab(cooked, {{{100, -50, 7}, Quat::about({0, 1, 0}, 120)}}))};
  const Placed giant = {world,
                        must(world.add_prefab(prefab, {.transform = {{-40, 0, 0}}, .scale = 2, .mirrored = true}))};
  const Placed grown = {world, must(world.add_prefab(prefab, {{{0, 0, 40}}}))};
  const Placed carried = {world, must(world.add_prefab(prefab, {{{0, 0, -40}}}))};
  tick(world, 60);
  must(world.set_scale(grown.prefab, 0.5F));
  for (int frame = 1; frame <= 60; ++frame) {
    must(world.move(carried.prefab, {{{0, 0.02 * frame, -40}, Quat::about({0, 1, 0}, static_cast<float>(frame))}}));
    tick(world);
  }
  must(world.teleport(moved.prefab, {{200, 0, 0}, Quat::about({0, 1, 0}, -45)}));
  tick(world);
  CHECK(farthest_move(first.points(), moved.points()) < 0.002);
  tick(world, 240);
  CHECK(must(world.solver().joint_state(first.parts("hinge").joint)).position == Approx(30).margin(0.5));
  CHECK(first.points()[63].z == within(std::sin(std::atan(2 / gravity)), 0.05));
  CHECK(farthest_move(first.points(), giant.points(2, true)) < 0.01);
  CHECK(farthest_move(first.points(), grown.points(0.5)) < 0.01);

  CHECK(farthest_move(first.points(), carried.points()) < 0.02);
  CHECK(!world.cast_ray({{500, 10, 500}}));
}

TEST_CASE("A prefab's components are found by name, and go together") {
  Module module = must(Module::create());
  World world = prefab_world(module);
  const ComponentId id = must(world.add_prefab(module.adopt_prefab("gatehouse", gatehouse())));
  CHECK(has(world.find(id, "flog").error().message, "'flag'"));
  CHECK(!world.find(id, "floor"));
  CHECK(must(world.members(id, true)).size() == 2);
  const Placed placed = {world, id};
  CHECK((placed.parts("flag.near").attachment && placed.parts("stitch1").stitch && placed.parts("zone1").zone));
  const std::vector<ComponentId> members = must(world.members(id));
  CHECK(members.size() == 8);
  must(world.remove(must(world.find(id, "flag.near"))));
  tick(world, 60);
  CHECK(highest(drawn_points(world.solver(), placed.parts("flag").actor)) < 2);
  must(world.remove(id));
  for (const ComponentId member : members) CHECK(!world.parts(member));
  CHECK(world.solver().overlap({ball_of(100)}).empty());
  CHECK(module.asset_count() == 0);

  Scene broken = gatehouse();
  broken.stitches[0].b.group = "hem";
  CHECK(has(world.add_prefab(module.adopt_prefab("broken", broken)).error().message, "broken: "));
  CHECK(world.solver().overlap({ball_of(100)}).empty());
}

TEST_CASE("A prefab that is reloaded keeps its handles, through a rollback too") {
  Module module = must(Module::create());
  World world = prefab_world(module);
  const Placed placed = {world, must(world.add_prefab(module.adopt_prefab("gatehouse", gatehouse()), {{{5, 0, 0}}}))};
  const ComponentId flag = must(world.find(placed.prefab, "flag"));
  const ComponentId zone = must(world.find(placed.prefab, "zone1"));
  const ActorId actor = placed.parts("flag").actor;
  const ColliderId gate = placed.parts("gate").collider;
  tick(world, 200);
  const Points settled = placed.points();
  Snapshot snapshot;
  world.save(snapshot);

  module.adopt_prefab("gatehouse", gatehouse(6));
  tick(world);
  CHECK(must(world.solver().properties(actor)).material.damping == 6);
  CHECK(farthest_move(settled, placed.points()) < 0.002);

  Scene changed = gatehouse(7);
  changed.zones.clear();
  changed.bodies.push_back({"ball", {{{0, 5, 5}}, {}, ball_of(1)}});
  for (Scene::Actor& moved : changed.actors) moved.definition.pose.position.y += 1;
  module.adopt_prefab("gatehouse", changed);
  for (int again = 0; again < 2; ++again) {
    tick(world, 30);
    CHECK(must(world.find(placed.prefab, "flag")) == flag);
    CHECK(placed.parts("flag").actor == actor);
    if (again == 0) CHECK(placed.parts("gate").collider == gate);
    CHECK(!world.parts(zone));
    CHECK(world.owner(world.cast_ray({{5, 10, 5}}).thing) == must(world.find(placed.prefab, "ball")));
    CHECK(lowest(drawn_points(world.solver(), placed.parts("tail").actor)) == Approx(3).margin(0.02));
    must(world.restore(must(read_snapshot(snapshot_bytes(snapshot), "saved"))));
  }
}
