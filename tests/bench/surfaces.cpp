// Contact of cloth with cloth.
#include <fmt/format.h>

#include <numeric>

#include "cloth_trials.h"
#include "figures.h"
#include "heap.h"
#include "report.h"
#include "supple/geometry/welding.h"
#include "supple/io.h"

namespace supple::bench {

using namespace testing;

namespace {

struct Times {
  double median = 1e300;
  double mean = 1e300;
  double worst = 1e300;
  double megabytes = 0;
};

// `make()` gives a function that takes a step. A busy machine only ever adds time, so each figure is the best of a few
// runs.
Times time_steps(int runs, int steps, const std::function<std::function<void()>()>& make) {
  Times best;
  for (int run = 0; run < runs; ++run) {
    const std::size_t before = bytes_in_use();
    const std::function<void()> step = make();
    std::vector<double> times;
    for (int i = 0; i < steps; ++i) {
      times.push_back(milliseconds(step));
      best.megabytes = std::max(best.megabytes, static_cast<double>(bytes_in_use() - before) / 1e6);
    }
    best.median = std::min(best.median, median(times));
    best.mean = std::min(best.mean, std::accumulate(times.begin(), times.end(), 0.0) / steps);
    best.worst = std::min(best.worst, std::ranges::max(times));
  }
  return best;
}

Times time_trial(int runs, int steps, const std::function<void(ClothTrial&)>& set_up,
                 std::size_t* crossings = nullptr) {
  std::shared_ptr<ClothTrial> trial;
  const Times times = time_steps(runs, steps, [&]() -> std::function<void()> {
    const auto own = std::make_shared<ClothTrial>();
    set_up(*own);
    if (--runs == 0) trial = own;
    return [own] { own->solver.step(); };
  });
  if (crossings != nullptr) *crossings = trial->crossings();
  return times;
}

constexpr std::uint32_t flag_side = 33;

Times time_flag(bool self_collision) {
  return time_trial(3, 240, [&](ClothTrial& trial) {
    Blueprint flag = cotton_square(flag_side);
    flag.properties.material.self_collision = self_collision;
    must(trial.solver.attach({{trial.add(flag, {}, {90, 0, 0}), "edge"}}));
    SolverSettings settings;
    settings.wind.velocity = {8, 0, 1};
    must(trial.solver.set_settings(settings));
  });
}

Times time_scene(const Scene& scene, int threads, int runs, int steps) {
  return time_steps(runs, steps, [&]() -> std::function<void()> {
    const auto solver =
        std::make_shared<Solver>(must(Solver::create({.settings = scene.settings, .threads = threads})));
    return [&scene, solver, handles = must(add_scene(*solver, scene)), time = 0.0]() mutable {
      must(pose_characters(*solver, scene, handles, time += 1.0 / 60));
      solver->step();
    };
  });
}

void bench_skirt(Report& report) {
  Report::heading("A cotton skirt of 1,152 particles on a runner");
  Scene scene = must(load_scene(SUPPLE_ROOT "/samples/caped_runner.yaml"));
  scene.characters[0].turn = 0;
  scene.characters[0].velocity = {0, 0, 3};
  Blueprint blueprint = skirt(48, 24);
  for (Vec3& p : blueprint.mesh.positions) {
    const Vec3 out = normalized(Vec3{p.x, 0, p.z});
    const float down = (1 - p.y) / 0.56F;
    p = {out.x * (0.17F + 0.28F * down), 1.05F - 0.6F * down, out.z * (0.135F + 0.315F * down)};
  }
  blueprint.groups = {{"waist", Box{{-1, 1.049F, -1}, {1, 2, 1}}}};
  blueprint.wearer = Wearer{std::make_shared<const Mesh>(scene.characters[0].character->mesh)};
  blueprint.properties = preset(Fabric::cotton);
  blueprint.properties.constraints.skin.emplace().group = "waist";
  std::array<Times, 2> times;
  for (std::size_t whole = 0; whole < 2; ++whole) {
    blueprint.properties.material.self_collision = whole != 0;
    blueprint.properties.material.collision = whole != 0 ? ContactForm::surface : ContactForm::particles;
    scene.actors[0].cooked = must(cook(blueprint));
    times[whole] = time_scene(scene, 1, 3, 120);
  }
  Report::figure("with particles only", times[0].median, "ms");
  report.at_most("with surfaces and self-collision, over that", times[1].median / times[0].median, 4, "x");
  Report::figure("its worst step", times[1].worst, "ms");
}

void bench_sample_pile(Report& report) {
  Report::heading("samples/pile.yaml, by the mean step");
  const Scene scene = must(load_scene(SUPPLE_ROOT "/samples/pile.yaml"));
  const Times one = time_scene(scene, 1, 2, 300);
  Report::figure("step", one.mean, "ms");
  Report::figure("the worst step", one.worst, "ms");
  report.at_most("in steps of the plain flag", one.mean / time_flag(false).median, 33.5, "x");
  report.at_least("two threads over one", one.mean / time_scene(scene, 2, 2, 300).mean, 1.6, "x");
}

// A gown whose triangles are four times as large at the hem as at the waist, and uneven.
void drop_gown(ClothTrial& trial) {
  Blueprint gown = skirt(100, 80);
  Random random(1);
  for (Vec3& p : gown.mesh.positions) {
    const float down = (1 - p.y) / 0.56F;
    const float radius = 0.12F + 0.35F * down * down;
    p = normalized(Vec3{p.x, 0, p.z}) * radius + Vec3{0, 1.3F - down * (0.45F + 0.75F * down), 0};
    // The two ends of each ring must stay together.
    p += Vec3{0, p.z != 0 ? random.between(-0.015F, 0.015F) * radius : 0, 0};
  }
  gown.properties = preset(Fabric::cotton);
  const WeldedMesh welded = must(weld(gown.mesh));
  gown.mesh = {.positions = welded.points};
  for (const auto [a, b, c] : welded.triangles) gown.mesh.add_face({a, b, c});
  gown.groups.clear();
  trial.add(gown, {}, {3, 0, 0});
  must(trial.solver.add_collider({}));
}

}  // namespace

void bench_surfaces(Report& report) {
  Report::heading("A cotton flag of 33 x 33 in a wind");
  const Times plain = time_flag(false);
  const Times watched = time_flag(true);
  Report::figure("with no self-collision", plain.median, "ms");
  report.at_most("with it, over that", watched.median / plain.median, 1.5, "x");
  Report::figure("its worst step", watched.worst, "ms");

  bench_skirt(report);
  bench_sample_pile(report);

  const auto judge = [&](int runs, int steps, std::size_t particles, const std::function<void(ClothTrial&)>& set_up) {
    std::size_t crossings = 0;
    const Times times = time_trial(runs, steps, set_up, &crossings);
    Report::figure("step", times.median, "ms");
    Report::figure("the worst step", times.worst, "ms");
    report.at_most("that, in plain flags of as many particles",
                   times.worst / time_flag(false).median * flag_side * flag_side / static_cast<double>(particles), 100,
                   "x");
    report.at_most("memory", times.megabytes, 300, "MB");
    report.at_most("crossings at the end", static_cast<double>(crossings), 0, "");
  };
  for (const Violence& violence : violences) {
    Report::heading(fmt::format("Cotton of 33 x 33, {}", violence.name));
    ClothTrial counted;
    violence.set_up(counted, flag_side);
    judge(3, violence.steps, counted.particle_count(), [&](ClothTrial& trial) { violence.set_up(trial, flag_side); });
  }
  Report::heading("A gown of 8,000 uneven particles that falls in a heap");
  judge(1, 100, 8000, drop_gown);
}

}  // namespace supple::bench
