#include <atomic>
#include <numbers>

#include "slot_map.h"
#include "spelling.h"
#include "test.h"
#include "worker_group.h"

TEST_CASE("Rotations agree with the standard library's trigonometry") {
  Random random(1);
  for (int i = 0; i < 500; ++i) {
    const float degrees = random.between(-1000, 1000);
    const double radians = degrees * std::numbers::pi / 180;
    const Vec3 turned = Quat::about({0, 0, 3}, degrees) * Vec3{1, 0, 0};
    REQUIRE(length(widen(turned) - DVec3{std::cos(radians), std::sin(radians), 0}) < 5e-7);
  }
}

TEST_CASE("Euler angles turn about X then Y then Z") {
  CHECK(length(Quat::from_degrees({90, 90, 0}) * Vec3{0, 1, 0} - Vec3{1, 0, 0}) < 1e-6F);
  CHECK(length(Quat::from_degrees({0, 90, 90}) * Vec3{0, 0, 1} - Vec3{0, 1, 0}) < 1e-6F);
}

TEST_CASE("A handle goes stale when its slot is reused") {
  SlotMap<ActorId, int> map;
  const ActorId first = map.add(1);
  REQUIRE(map.remove(first));
  const ActorId second = map.add(2);
  CHECK(second.index == first.index);
  CHECK(map.find(first) == nullptr);
  CHECK(map.find(ActorId{}) == nullptr);
  CHECK(*map.find(second) == 2);
}

TEST_CASE("A worker group of threads runs every item exactly once", "[threads]") {
  WorkerGroup workers(GENERATE(1, 2, 5), {});
  Random random(2);
  for (int round = 0; round < 300; ++round) {
    std::vector<int> visits(random.below(40));
    workers.for_each(static_cast<std::uint32_t>(visits.size()),
                     [&](std::uint32_t item, std::size_t /*member*/) { ++visits[item]; });
    REQUIRE(std::ranges::count(visits, 1) == std::ssize(visits));
    if (round % 7 == 0) workers.dismiss();
  }
  workers.dismiss();
}

TEST_CASE("The built-in pool really runs items side by side") {
  WorkerGroup workers(2, {});
  std::atomic<int> arrived = 0;
  std::array<std::size_t, 2> members{};
  workers.for_each(2, [&](std::uint32_t item, std::size_t member) {
    members[item] = member;
    for (++arrived; arrived < 2;) std::this_thread::yield();
  });
  workers.dismiss();
  CHECK(members[0] != members[1]);
}

TEST_CASE("A misspelt word gets the nearest right one") {
  constexpr std::array<std::string_view, 3> words = {"density", "damping", "top"};
  CHECK(suggest("densty", words) == "did you mean 'density'?");
  CHECK(suggest("tpo", words) == "did you mean 'top'?");
  CHECK(suggest("colour", words) == "write one of 'density', 'damping', 'top'");
}

TEST_CASE("An exception on any member of a worker group reaches the caller, once no other is at work", "[threads]") {
  WorkerGroup workers(3, {});
  for (std::uint32_t thrower = 0; thrower < 60; ++thrower) {
    const WorkerGroup::Shift shift(workers);
    std::atomic<int> at_work = 0;
    const auto work = [&](std::uint32_t item, std::size_t /*member*/) {
      if (item == thrower) throw std::bad_alloc();
      ++at_work;
      std::this_thread::yield();
      --at_work;
    };
    CHECK_THROWS_AS(workers.for_each(60, work), std::bad_alloc);
    CHECK(at_work == 0);
  }
  CHECK(!workers.is_assembled());
  std::atomic<int> done = 0;
  const WorkerGroup::Shift shift(workers);
  workers.for_each(60, [&](std::uint32_t /*item*/, std::size_t /*member*/) { ++done; });
  CHECK(done == 60);
}
