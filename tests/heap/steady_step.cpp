#include "busy_world.h"
#include "heap.h"
#include "test.h"

TEST_CASE("A step in a steady scene allocates nothing") {
  Solver solver = must(Solver::create({busy_settings(GENERATE(false, true)), 2}));
  fill_with_everything(solver, false);
  const std::size_t at_start = allocation_count();
  run(solver, 200);
  const std::size_t before = allocation_count();
  run(solver, 20);
  const std::size_t after = allocation_count();
  CHECK(before > at_start);
  CHECK(after == before);
}
