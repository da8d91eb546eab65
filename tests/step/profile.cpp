#include "supple/profile.h"

#include "busy_world.h"
#include "test.h"

TEST_CASE("A profile times the parts that run, and changes no result", "[cpu]") {
  StepProfile profile;
  const auto cost = [&](StepPart part) { return profile.nanoseconds[static_cast<std::size_t>(part)].load(); };
  std::array solvers = {must(Solver::create({busy_settings(false), 2})),
                        must(Solver::create({busy_settings(false), 2}))};
  solvers[0].set_profile(&profile);
  for (Solver& solver : solvers) {
    add_every_constraint(solver);
    for (int step = 0; step < 3; ++step) solver.step();
  }
  CHECK(solvers[0].hash() == solvers[1].hash());
  using enum StepPart;
  for (const StepPart part : {broad_phase, integration, distance, bend, volume, stitch, finishing})
    CHECK(cost(part) > 0);
  for (const StepPart part : {rod, shape_matching, chain, bodies, fluid}) CHECK(cost(part) == 0);

  const std::int64_t before = cost(distance);
  solvers[0].set_profile(nullptr);
  solvers[0].step();
  CHECK(cost(distance) == before);
}
