// The multilevel solver and the weave.
#include <fmt/format.h>

#include "heap.h"
#include "report.h"

namespace supple::bench {

using namespace testing;

namespace {

constexpr double wanted_stretch = 0.003;

#ifdef SUPPLE_HAS_JOLT
// The fewest substeps that hold the stretch, to within a tenth. More do not always stretch less, so it counts upwards.
ClothScene with_fewest_substeps(ClothScene scene, double stretch, const auto& make) {
  scene.substeps = 1;
  while (scene.substeps < 200 && !(simulate(scene, timed_frames, *make(scene)).stretch <= stretch))
    scene.substeps += std::max(scene.substeps / 10, 1);
  return scene;
}

void race_at_equal_stretch(Report& report, const ClothScene& scene, double stretch, double times_jolt) {
  Report::heading(fmt::format("One sheet of 64 x 64, at a stretch of {:.3g}%", 100 * stretch));
  const ClothScene own = with_fewest_substeps(scene, stretch, [](const ClothScene& s) { return make_supple(s, 1); });
  const ClothScene peer = with_fewest_substeps(scene, stretch, [](const ClothScene& s) { return make_jolt(s); });
  const std::array names = {fmt::format("Supple, {} substeps", own.substeps),
                            fmt::format("Jolt, {} substeps", peer.substeps)};
  const std::vector<Outcome> outcomes =
      race(scene, timed_frames,
           {{names[0], [&] { return make_supple(own, 1); }}, {names[1], [&] { return make_jolt(peer); }}});
  report.at_least("speed over Jolt's", outcomes[1].step_ms / outcomes[0].step_ms, times_jolt, "x");
}
#endif

void bench_levels(Report& report, std::uint32_t n) {
  Report::heading(fmt::format("One sheet of {0} x {0}, with coarse levels and without", n));
  const ClothScene scene = {bare_sheet(n, 2)};
  ClothScene plain = scene;
  plain.has_levels = false;
  const std::vector<Outcome> outcomes = race(scene, timed_frames,
                                             {{"with", [&] { return make_supple(scene, 1); }},
                                              {"with, two threads", [&] { return make_supple(scene, 2); }},
                                              {"without", [&] { return make_supple(plain, 1); }}});
  report.at_most("stretch", 100 * outcomes[0].stretch, 100 * wanted_stretch, "%");
  report.at_most("a step with over one without", outcomes[0].step_ms / outcomes[2].step_ms, 1.7, "x");
  Report::figure("the worst step, which builds the levels", outcomes[0].worst_ms, "ms");
}

void bench_weave(Report& report) {
  Report::heading("A skirt of 4,096 particles in a gusty wind, woven and not");
  SolverDefinition definition = wakeful();
  definition.settings.wind = {{2, 0, 1}, 2};
  std::array<Blueprint, 3> skirts = {skirt(128, 32), skirt(128, 32), skirt(128, 32)};
  skirts[1].properties.constraints.distance.reset();
  skirts[1].properties.constraints.weave.emplace();
  skirts[2].properties.constraints.bend->damping = 20;
  std::array times = {1e9, 1e9, 1e9};
  for (std::size_t turn = 0; turn < 3 * skirts.size(); ++turn) {
    Solver solver = must(Solver::create(definition));
    hang(solver, must(cook(skirts[turn % 3])), "waist");
    times[turn % 3] = std::min(times[turn % 3], median_milliseconds(timed_frames, [&] { solver.step(); }));
  }
  Report::figure("with distance", times[0], "ms");
  report.at_most("with weave, over that", times[1] / times[0], 1.5, "x");
  Report::figure("with damped bending, over that", times[2] / times[0], "x");

  Blueprint large = irregular_sheet(128, 2);
  large.properties = preset(Fabric::wool);
  large.properties.material.self_collision = false;
  const Cooked cooked = must(cook(large));
  Solver solver = must(Solver::create(wakeful()));
  const std::size_t before = bytes_in_use();
  hang(solver, cooked);
  solver.step();
  report.at_most("an instance with levels, for each particle",
                 static_cast<double>(bytes_in_use() - before) / cooked.particle_count(), 250, "B");
}

}  // namespace

void bench_fabric(Report& report) {
#ifdef SUPPLE_HAS_JOLT
  const ClothScene sheet = {bare_sheet(64, 2)};
  // Only one of Jolt's worlds may exist at a time.
  const double jolts_stretch = simulate(sheet, timed_frames, *make_jolt(sheet)).stretch;
  race_at_equal_stretch(report, sheet, jolts_stretch, 10);
  race_at_equal_stretch(report, sheet, wanted_stretch, 20);
#endif
  bench_levels(report, 128);
  bench_levels(report, 256);
  bench_weave(report);
}

}  // namespace supple::bench
