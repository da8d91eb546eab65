// The solver and cloth, with nothing to collide with.
#include <fmt/format.h>

#include <algorithm>

#include "floor.h"
#include "heap.h"
#include "report.h"
#include "supple/surface.h"

namespace supple::bench {

using namespace testing;

namespace {

void bench_sheet(Report& report, std::uint32_t n, float side, int copies, [[maybe_unused]] double times_jolt) {
  Report::heading(fmt::format("{} of {} x {}, {} m wide, held along one edge",
                              copies == 1 ? "One sheet" : fmt::format("{} sheets", copies), n, n, side));
  const ClothScene scene = {bare_sheet(n, side), copies};
  const std::vector<Outcome> outcomes = race(scene, timed_frames,
                                             {
                                                 {"Supple", [&] { return make_supple(scene, 1); }},
                                                 {"Supple, two threads", [&] { return make_supple(scene, 2); }},
#ifdef SUPPLE_HAS_JOLT
                                                 {"Jolt", [&] { return make_jolt(scene); }},
#endif
                                                 {"Bullet", [&] { return make_bullet(scene); }, 1},
                                             });
  report_floor(*make_supple(scene, 1), {outcomes[0].step_ms, timed_frames, 0, copies > 1});
#ifdef SUPPLE_HAS_JOLT
  report.at_least("speed over Jolt's", outcomes[2].step_ms / outcomes[0].step_ms, times_jolt, "x");
  if (std::isnan(outcomes[2].stretch)) std::puts("  Jolt's sheet blew up, so its stretch is taken as infinite.");
  report.at_most("stretch over Jolt's", outcomes[0].stretch / std::fmin(outcomes[2].stretch, HUGE_VAL), 1.25, "x");
#endif
  if (n * n * static_cast<std::uint32_t>(copies) > 50000) {
    report.at_least("two threads over one", outcomes[0].step_ms / outcomes[1].step_ms, 1.6, "x");
  }
}

double step_time(const ClothScene& scene, int steps) {
  const auto engine = make_supple(scene, 1);
  return median_milliseconds(steps, [&] { engine->step(); });
}

// Every constraint type at once, on a ball with two halves sewn together and a soft pin.
double busiest_instance(Solver& solver) {
  Blueprint blueprint = {
      .mesh = make_ball(0.5F, 32),
      .groups = {{"top", Box{{-1, 0.49F, -1}, {1, 1, 1}}}, {"bottom", Box{{-1, -1, -1}, {1, -0.49F, 1}}}}};
  blueprint.properties.material.self_collision = false;
  blueprint.properties.constraints.volume.emplace();
  const Cooked cooked = must(cook(blueprint));
  const std::size_t before = bytes_in_use();
  const ActorId ball = hang(solver, cooked, "top");
  must(solver.attach({{ball, "bottom"}, {}, 1}));
  must(solver.stitch({{ball, "bottom"}, {ball, "bottom"}}));
  solver.step();
  return static_cast<double>(bytes_in_use() - before) / cooked.particle_count();
}

}  // namespace

void bench_sheets(Report& report) {
  bench_sheet(report, 64, 2, 1, 4);
  bench_sheet(report, 256, 2, 1, 4);
  bench_sheet(report, 16, 1, 208, 8);
}

void bench_garment(Report& report) {
  Report::heading("A skirt of 4,096 particles with the usual constraints, in a gusty wind");
  const Cooked cooked = must(cook(skirt(128, 32)));
  SolverDefinition definition = wakeful();
  definition.settings.wind = {{2, 0, 1}, 2};
  Solver solver = must(Solver::create(definition));
  const ActorId actor = hang(solver, cooked, "waist");
  Report::figure("step", median_milliseconds(timed_frames, [&] { solver.step(); }), "ms");
  Surface surface(cooked);
  ParticlePositions positions;
  const auto update = [&] {
    must(solver.read_positions(actor, positions));
    must(surface.update(positions));
  };
  Report::figure("surface: positions, normals and tangents", median_milliseconds(timed_frames, update), "ms");
  Blueprint rubber = skirt(128, 32);
  rubber.properties.constraints.area.emplace();
  Solver with_area = must(Solver::create(definition));
  hang(with_area, must(cook(rubber)), "waist");
  Report::figure("step, with area constraints too", median_milliseconds(timed_frames, [&] { with_area.step(); }), "ms");

  Report::heading("A ball of 4,098 particles with the usual constraints, volume, pins and stitches");
  Solver busy = must(Solver::create(definition));
  report.at_most("memory of an instance, for each particle", busiest_instance(busy), 200, "B");
  Report::figure("step", median_milliseconds(timed_frames, [&] { busy.step(); }), "ms");
}

void bench_scaling(Report& report) {
  Report::heading("One sheet with 3 cm edges: the cost of a step for each particle");
  std::vector<double> costs;
  for (const std::uint32_t n : {32U, 100U, 316U, 1000U}) {
    costs.push_back(step_time({bare_sheet(n, 0.03F * static_cast<float>(n))}, n < 300 ? timed_frames : 30) * 1e6 /
                    (n * n));
    Report::figure(fmt::format("{} particles", n * n), costs.back(), "ns");
  }
  report.at_most("the dearest over the smallest", std::ranges::max(costs) / costs[0], 2, "x");
  std::array times = {1e9, 1e9};
  for (int round = 0; round < 3; ++round) {
    times = {std::min(times[0], step_time({irregular_sheet(256, 8)}, 40)),
             std::min(times[1], step_time({bare_sheet(256, 8)}, 40))};
  }
  report.at_most("an irregular, shuffled mesh over a grid", times[0] / times[1], 1.3, "x");
}

void bench_overheads(Report& report) {
  Report::heading("Sleeping and cooking");
  Solver solver = must(Solver::create({.threads = 1}));
  Blueprint damped = bare_sheet(16, 1);
  damped.properties.material.damping = 2;
  const Cooked cooked = must(cook(damped));
  for (int copy = 0; copy < 208; ++copy)
    hang(solver, cooked, "near", {ClothScene::place(copy), Quat::from_degrees({90, 0, 0})});
  const double awake = median_milliseconds(20, [&] { solver.step(); });
  run(solver, 600);
  report.at_most("208 sheets asleep over awake",
                 100 * median_milliseconds(timed_frames, [&] { solver.step(); }) / awake, 2, "%");

  Blueprint large = irregular_sheet(225, 2);
  large.properties = {};
  large.properties.constraints.tether->group = "near";
  report.at_most("cooking 100,352 triangles", median_milliseconds(3, [&] { must(cook(large)); }), 1000, "ms");
}

}  // namespace supple::bench
