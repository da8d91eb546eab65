#include <map>
#include <set>

#include "region_grid.h"
#include "test.h"

namespace {

std::size_t check_search(const RegionGrid& grid, const std::map<std::uint32_t, WorldBox>& boxes, const WorldBox& box) {
  std::multiset<std::uint32_t> expected;
  std::multiset<std::uint32_t> found;
  for (const auto& [item, other] : boxes) {
    if (overlap(box, other)) expected.insert(item);
  }
  grid.for_each_in(box, [&](std::uint32_t item) { found.insert(item); });
  REQUIRE(found == expected);
  return found.size();
}

}  // namespace

TEST_CASE("The broad phase finds what brute force finds through any history of changes") {
  Random random(GENERATE(1U, 2U, 3U));
  const DVec3 middle = DVec3{1, 0.001, -1} * GENERATE(0.0, 5e8);
  const auto random_box = [&] {
    const DVec3 corner = middle + widen(random.in_cube(random.below(4) == 0 ? 3000 : 100));
    const auto side = [&] { return std::pow(10.0, random.between(-1, random.below(20) == 0 ? 4 : 1.5F)); };
    return WorldBox{corner, corner + DVec3{side(), side(), side()}};
  };
  WorkerGroup workers(2, {});
  RegionGrid grid;
  std::map<std::uint32_t, WorldBox> boxes;
  std::size_t found_in_all = 0;
  for (int round = 0; round < 30; ++round) {
    const bool deferred = round % 2 == 0;
    for (std::uint32_t item = 0; item < 3000; ++item) {
      if (round % 10 != 0 && random.below(10) != 0) continue;
      const std::uint32_t choice = random.below(10);
      if (!boxes.contains(item)) {
        grid.insert(item, boxes[item] = random_box(), choice < 3);
      } else if (choice < 2) {
        grid.remove(item);
        boxes.erase(item);
      } else {
        const DVec3 shift = widen(random.in_cube(5));
        boxes[item] = choice < 3 ? random_box() : WorldBox{boxes[item].min + shift, boxes[item].max + shift};
        grid.move(item, boxes[item], !deferred);
      }
    }
    if (deferred) grid.update(&workers);
    workers.dismiss();
    for (int query = 0; query < 20; ++query) {
      const WorldBox box = random_box();
      found_in_all += check_search(grid, boxes, box);
    }
  }
  CHECK(found_in_all > 300);
}
