// Snapshots of a world's components: as the first release stored them, and damaged.
#include "../plugin/host.h"
#include "bytes.h"

namespace {

// As it was written, the world had these, and a seventh that had been removed. The sheet is 1 m square, and hangs from
// its first two particles.
constexpr ComponentId sheet = {0, 1};
constexpr ComponentId hoist = {1, 1};
constexpr ComponentId fan = {2, 1};
constexpr ComponentId ball = {3, 1};
constexpr ComponentId guard = {4, 1};
constexpr ComponentId pond = {5, 1};
constexpr ComponentId removed = {6, 1};

Snapshot first_world() { return must(read_snapshot(stored_bytes(stored_folder / "0.1/components.world"), "a")); }
World empty_world() { return must(World::create(must(Module::create()), {.threads = 1})); }

}  // namespace

TEST_CASE("A world that the first release saved opens with all its components, and saves again") {
  World world = empty_world();
  must(world.restore(first_world()));
  if (GENERATE(false, true)) {
    Snapshot again;
    world.save(again);
    world = empty_world();
    must(world.restore(must(read_snapshot(snapshot_bytes(again), "a"))));
  }
  CHECK(must(world.parts(fan)).zone);
  CHECK(must(world.parts(guard)).aggregate);
  CHECK(!world.parts(removed));
  CHECK(must(world.state(ball)).transform.position.x == 3);
  const ActorId water = must(world.parts(pond)).actor;
  CHECK(must(world.solver().cooked(water)).type() == ActorType::fluid);
  CHECK(points_of(world.solver(), water).size() == 8);
  must(world.move(hoist, {{{0.05, 2, 0}}}));
  tick(world);
  CHECK(length(mesh_of(world, sheet).points()[0] - DVec3{0.05, 2, 0}) < 1e-4);
  CHECK(must(world.add_collider({})) == ComponentId{removed.index, 2});
}

TEST_CASE("Damaged components are refused or harmless, in the first release's form") {
  Snapshot snapshot = first_world();
  World world = empty_world();
  const Bytes sound = snapshot.user;
  int refused = 0;
  for (std::size_t i = 0; i < sound.size(); i += 3) {
    snapshot.user = sound;
    snapshot.user[i] = std::byte{0xff};
    refused += world.restore(snapshot) ? 0 : 1;
    static_cast<void>(world.before_physics(1.0 / 60));
    snapshot.user.resize(i + 1);
    if (i + 1 < sound.size()) REQUIRE(!world.restore(snapshot));
  }
  CHECK(refused > 10);
}

TEST_CASE("Damaged components are refused or harmless") {
  World world = empty_world();
  must(world.restore(first_world()));
  Snapshot snapshot;
  world.solver().save(snapshot);
  const std::size_t first = snapshot_bytes(snapshot).size();
  world.save(snapshot);
  const Bytes sound = snapshot_bytes(snapshot);
  int refused = 0;
  int opened = 0;
  for (std::size_t i = first; i < sound.size(); i += 11) {
    Bytes bytes = sound;
    bytes[i] = i % 2 == 0 ? std::byte{0xff} : std::byte{1};
    seal(bytes);
    const Result<Snapshot> read = read_snapshot(bytes, "a");
    ++(read ? opened : refused);
    if (!read) continue;
    must(world.restore(*read));
    static_cast<void>(world.before_physics(1.0 / 60));
  }
  CHECK(refused > 10);
  CHECK(opened > 10);
}
