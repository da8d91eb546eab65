// Rigid bodies and joints.
#include <fmt/format.h>

#include <algorithm>

#include "body_engine.h"
#include "floor.h"
#include "report.h"

namespace supple::bench {

using namespace testing;

namespace {

using Maker = std::function<std::unique_ptr<Engine>()>;
using Measure = std::function<double(const Points&)>;

struct Trial {
  double step_ms = HUGE_VAL;
  double error = 0;
};

// The median step, and the worst error, once the scene has had `settling` frames. It keeps the fastest round.
Trial trial(const Maker& make, int settling, int frames, const Measure& error, int rounds = 2) {
  Trial best;
  for (int round = 0; round < rounds; ++round) {
    const std::unique_ptr<Engine> engine = make();
    for (int frame = 0; frame < settling; ++frame) engine->step();
    std::vector<double> times;
    for (int frame = 0; frame < frames; ++frame) {
      times.push_back(milliseconds([&] { engine->step(); }));
      if (const double now = error(engine->points()); !(now <= best.error)) best.error = now;
    }
    best.step_ms = std::min(best.step_ms, median(times));
  }
  return best;
}

void print(std::string_view name, const Trial& outcome, std::string_view error) {
  fmt::print("  {:<46}{:>10.3f} ms   {} {:.3g} mm\n", name, outcome.step_ms, error, outcome.error * 1000);
}

// Tries more steps and more iterations, and keeps the fastest way that is accurate enough.
Trial cheapest(std::string_view name, const std::function<Trial(Effort, int)>& attempt, double most_error) {
  Trial best;
  Effort chosen;
  for (const int iterations : {2, 4, 10, 20, 40, 80}) {
    for (const int steps : {1, 2, 3, 4, 6, 8, 12}) {
      const Trial outcome = attempt({steps, iterations, true}, 1);
      if (outcome.step_ms > best.step_ms) break;
      if (outcome.error < most_error) std::tie(best, chosen) = std::pair(outcome, Effort{steps, iterations, true});
    }
  }
  best.step_ms = std::min(best.step_ms, attempt(chosen, 2).step_ms);
  print(fmt::format("{}, on {} steps of {} iterations", name, chosen.steps, chosen.iterations), best, "overlap");
  return best;
}

BodyScene pit(int count) {
  constexpr int layers = 10;
  const int across = static_cast<int>(std::ceil(std::sqrt(count / double{layers})));
  BodyScene scene = {0.15F};
  const float spacing = 2.2F * scene.size;
  scene.walls = spacing * static_cast<float>(across) / 2;
  Random random(4);
  for (int i = 0; i < count; ++i) {
    const auto [x, y, z] = std::array{i % across, i / (across * across), i / across % across};
    const Vec3 cell = {static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F, static_cast<float>(z) + 0.5F};
    scene.places.push_back(cell * spacing - Vec3{scene.walls, 0, scene.walls} + random.in_cube(0.09F * scene.size));
  }
  return scene;
}

}  // namespace

void bench_stacks(Report& report) {
  Report::heading("80 stacks of 15 balls of radius 0.15 m, dropped from just apart: their third second");
  constexpr std::size_t high = 15;
  BodyScene scene = {0.15F};
  for (std::size_t i = 0; i < 80 * high; ++i) {
    const auto [x, y, z] = std::array{i / high % 10, i % high, i / high / 10};
    scene.places.push_back(
        Vec3{4 * static_cast<float>(x), 1.05F + 2.05F * static_cast<float>(y), 4 * static_cast<float>(z)} * scene.size);
  }
  const auto overlap = [&](const Points& at) {
    double worst = 0;
    for (std::size_t i = 0; i < at.size(); ++i)
      worst = std::max(worst, std::abs(at[i].y - (i % high == 0 ? -scene.size : at[i - 1].y) - 2 * scene.size));
    return worst;
  };
  const Trial own = trial([&] { return make_supple(scene, 1); }, 120, 60, overlap, 3);
  print("Supple", own, "overlap");
  report_floor(*make_supple(scene, 1), {own.step_ms, 60, 120});
  print("Supple, two threads", trial([&] { return make_supple(scene, 2); }, 120, 60, overlap, 3), "overlap");
  report.at_most("overlap", own.error * 1000, 2, "mm");
  const auto race_with = [&](std::string_view name, std::unique_ptr<Engine> (*make)(const BodyScene&, Effort)) {
    const auto attempt = [&](Effort effort, int rounds) {
      return trial([&] { return make(scene, effort); }, 120, 60, overlap, rounds);
    };
    report.at_least(fmt::format("speed over {}'s", name), cheapest(name, attempt, 0.002).step_ms / own.step_ms, 1, "x");
  };
#ifdef SUPPLE_HAS_JOLT
  race_with("Jolt", make_jolt);
#endif
  race_with("Bullet", make_bullet);
}

void bench_pyramid(Report& report) {
  Report::heading("A pyramid of 1,240 boxes of 1 m, for 60 s");
  BodyScene scene = {0.5F, true};
  for (int level = 0; level < 15; ++level) {
    for (int i = 0; i < (15 - level) * (15 - level); ++i) {
      const auto along = [&](int index) { return (static_cast<float>(index) + static_cast<float>(level) / 2) * 1.05F; };
      scene.places.push_back({along(i % (15 - level)), 0.5F + static_cast<float>(level), along(i / (15 - level))});
    }
  }
  const auto drift = [&](const Points& at) {
    double worst = 0;
    for (std::size_t i = 0; i < at.size(); ++i) worst = std::max(worst, length(at[i] - widen(scene.places[i])));
    return worst;
  };
  const Trial own = trial([&] { return make_supple(scene, 1); }, 0, 3600, drift, 1);
  print("Supple", own, "furthest move");
  report_floor(*make_supple(scene, 1), {own.step_ms, 60, 120});
  print("Supple, two threads, for 10 s", trial([&] { return make_supple(scene, 2); }, 0, 600, drift, 1),
        "furthest move");
  report.at_most("furthest move", own.error * 1000, 20, "mm");
#ifdef SUPPLE_HAS_JOLT
  const Trial jolt = trial([&] { return make_jolt(scene, {}); }, 0, 3600, drift, 1);
  print("Jolt at its defaults", jolt, "furthest move");
  report.at_most("step over Jolt's", own.step_ms / jolt.step_ms, 2, "x");
#endif
}

void bench_pit(Report& report) {
  Report::heading("Balls dropped ten deep into a pit: their third second");
  const auto nothing = [](const Points& /*at*/) { return 0.0; };
  std::vector<double> costs;
  for (const int count : {1000, 10000}) {
    const BodyScene scene = pit(count);
    const auto time = [&](const Maker& make) { return trial(make, 120, 60, nothing).step_ms; };
    const double own = time([&] { return make_supple(scene, 1); });
    costs.push_back(own / count);
    Report::figure(fmt::format("{} balls", count), own, "ms");
    report_floor(*make_supple(scene, 1), {own, 60, 120});
    const double shared = time([&] { return make_supple(scene, 2); });
    Report::figure("  on two threads", shared, "ms");
    if (count == 10000) report.at_least("  their speed over one's", own / shared, 1.5, "x");
    Report::figure("  in their first second, as they fall",
                   trial([&] { return make_supple(scene, 1); }, 0, 60, nothing).step_ms, "ms");
#ifdef SUPPLE_HAS_JOLT
    Report::figure("  Jolt at its defaults", time([&] { return make_jolt(scene, {}); }), "ms");
#endif
  }
  report.at_most("the cost for each ball, 10,000 over 1,000", costs[1] / costs[0], 1.5, "x");
}

void bench_loads(Report& /*report*/) {
  for (const int across : {1, 10}) {
    Report::heading(fmt::format("A tonne rests on {} cans of 100 g, in a wind that they feel", across * across));
    SolverDefinition definition = wakeful();
    definition.settings.wind.velocity = {3, 0, 0};
    Solver solver = must(Solver::create(definition));
    must(solver.add_collider({}));
    const Shape can = must(Shape::cylinder(0.04F, 0.12F));
    for (int row = 0; row < across; ++row) {
      for (int column = 0; column < across; ++column) {
        const DVec3 place = {0.09 * (row - (across - 1) / 2.0), 0.06, 0.09 * (column - (across - 1) / 2.0)};
        must(solver.add_body({{{place}, {}, can}, {.mass = 0.1F, .drag = 1}}));
      }
    }
    const ColliderId crate = must(solver.add_body({{{{0, 0.62, 0}}, {}, must(Shape::box({1, 1, 1}))}, {1000.0F}}));
    std::vector<double> times(120);
    for (double& time : times) time = milliseconds([&] { solver.step(); });
    Report::figure("its step", median(times), "ms");
    Report::figure("its worst step", std::ranges::max(times), "ms");
    Report::figure("it sinks", 1000 * (0.62 - must(solver.body_state(crate)).pose.position.y), "mm");
  }
}

void bench_chains(Report& /*report*/) {
  Report::heading("100 chains of 12 balls on ball joints, swinging down from level");
  constexpr std::uint32_t links = 12;
  BodyScene scene = {0.1F};
  for (std::uint32_t i = 0; i < 100 * links; ++i) {
    const std::uint32_t chain = i / links;
    scene.places.push_back({0.25F * static_cast<float>(i % links), 4, static_cast<float>(chain)});
    scene.joints.push_back({i, i % links == 0 ? no_index : i - 1});
  }
  // Two centres can be no further apart than they start.
  const auto stretch = [](const Points& at) {
    double worst = 0;
    for (std::size_t i = 1; i < at.size(); ++i)
      worst = std::max(worst, i % links == 0 ? 0 : length(at[i] - at[i - 1]) - 0.25);
    return worst;
  };
  const Trial own = trial([&] { return make_supple(scene, 1); }, 0, 180, stretch);
  print("Supple", own, "stretch");
  report_floor(*make_supple(scene, 1), {own.step_ms, 180});
#ifdef SUPPLE_HAS_JOLT
  print("Jolt at its defaults", trial([&] { return make_jolt(scene, {}); }, 0, 180, stretch), "stretch");
#endif
}

}  // namespace supple::bench
