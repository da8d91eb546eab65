// Ropes, rods, bones and tearing.
#include <fmt/format.h>

#include <algorithm>

#include "floor.h"
#include "report.h"
#include "strand_engine.h"
#include "supple/io.h"
#include "supple/surface.h"

namespace supple::bench {

using namespace testing;

namespace {

class SuppleStrands final : public Engine {
 public:
  explicit SuppleStrands(const StrandScene& scene)
      : cooked(must(cook(scene.blueprint))), solver(must(Solver::create(wakeful(scene.substeps)))) {
    for (int copy = 0; copy < scene.copies; ++copy) {
      actors.push_back(hang(solver, cooked, "start", {StrandScene::place(copy)}));
      if (scene.load > 0) hang_weight(solver, actors.back(), "end", scene.load);
    }
  }

  void step() override { solver.step(); }
  Points points() const override { return points_of(solver, actors[0]); }
  Solver* own_solver() override { return &solver; }

  Cooked cooked;
  Solver solver;
  std::vector<ActorId> actors;
};

struct StrandRun {
  std::string name;
  std::function<std::unique_ptr<Engine>()> make;
  double step_ms = 1e300;
  // Of the whole length.
  double mean_stretch = 0;
  double worst_stretch = 0;
};

StrandRun supple_run(const std::string& name, const StrandScene& scene) {
  return {name, [=] { return std::make_unique<SuppleStrands>(scene); }};
}

// Three rounds of each in turn. Each keeps its fastest median.
std::vector<StrandRun> race_strands(std::vector<StrandRun> runs, int frames) {
  for (int round = 0; round < 3; ++round) {
    for (StrandRun& run : runs) {
      const std::unique_ptr<Engine> engine = run.make();
      const double rest = length_along(engine->points());
      std::vector<double> times(static_cast<std::size_t>(frames));
      for (double& time : times) {
        time = milliseconds([&] { engine->step(); });
        const double stretch = length_along(engine->points()) / rest - 1;
        run.worst_stretch = std::max(run.worst_stretch, stretch);
        run.mean_stretch += round == 0 ? std::abs(stretch) / frames : 0;
      }
      run.step_ms = std::min(run.step_ms, median(times));
    }
  }
  for (const StrandRun& run : runs)
    fmt::print("  {:<46}{:>10.3f} ms   stretch {:.3g}%, at worst {:.3g}%\n", run.name, run.step_ms,
               run.mean_stretch * 100, run.worst_stretch * 100);
  return runs;
}

void race_with_jolt([[maybe_unused]] Report& report, const StrandScene& scene, [[maybe_unused]] double times_jolt,
                    int own_substeps = substeps) {
  Blueprint chained = scene.blueprint;
  chained.properties.constraints.chain.emplace();
  const std::vector<StrandRun> runs = race_strands(
      {supple_run(fmt::format("Supple, {} substeps", own_substeps), {scene.blueprint, scene.copies, 0, own_substeps}),
       supple_run("Supple, with chain", {chained, scene.copies}),
#ifdef SUPPLE_HAS_JOLT
       {"Jolt", [&] { return make_jolt(scene); }}
#endif
      },
      timed_frames);
  report_floor(*runs[0].make(), {runs[0].step_ms, timed_frames, 0, true});
#ifdef SUPPLE_HAS_JOLT
  report.at_least("speed over Jolt's", runs[2].step_ms / runs[0].step_ms, times_jolt, "x");
  report.at_most("stretch over Jolt's", runs[0].mean_stretch / runs[2].mean_stretch, 1.25, "x");
#endif
}

void bench_tubes(const StrandScene& scene) {
  SuppleStrands engine(scene);
  run(engine.solver, 30);
  std::vector<Surface> surfaces(engine.actors.size(), Surface(engine.cooked));
  ParticlePositions positions;
  const double time = median_milliseconds(30, [&] {
    for (std::size_t i = 0; i < surfaces.size(); ++i) {
      must(engine.solver.read_positions(engine.actors[i], positions));
      must(surfaces[i].update(positions));
    }
  });
  Report::figure(fmt::format("their tubes, of {} vertices each", surfaces[0].vertices().size()), time, "ms");
}

}  // namespace

void bench_tonne(Report& report) {
  Report::heading("A tonne swings on a 10 m rope of 100 particles of 10 g");
  const StrandScene scene = {bare_rope({}, {10, 0, 0}, 100), 1, 1000};
  const std::vector<StrandRun> runs =
      race_strands({supple_run("Supple", scene),
#ifdef SUPPLE_HAS_JOLT
                    {"Jolt, 1,000 substeps",
                     [&] {
                       return make_jolt(StrandScene{scene.blueprint, 1, scene.load, 1000});
                     }}
#endif
                   },
                   240);
  report.at_most("worst stretch", 100 * runs[0].worst_stretch, 0.5, "%");
#ifdef SUPPLE_HAS_JOLT
  report.at_least("speed over Jolt's", runs[1].step_ms / runs[0].step_ms, 20, "x");
#endif

  Report::heading("The tower crane of the samples lifts, luffs and slews for ten seconds");
  const Scene crane = must(load_scene(SUPPLE_ROOT "/samples/tower_crane.yaml"));
  Solver solver = must(Solver::create(wakeful()));
  const SceneHandles handles = must(add_scene(solver, crane));
  std::vector<double> times(600);
  for (double& time : times) {
    must(play_script(solver, crane, handles, solver.time(), solver.time() + 1.0 / 60));
    time = milliseconds([&] { solver.step(); });
  }
  Report::figure("its step", median(times), "ms");
  Report::figure("its worst step", std::ranges::max(times), "ms");
  report.at_most("over the tonne's", median(times) / runs[0].step_ms, 3, "x");

  Report::heading("One chain of 10 cm segments swings 100 kg: the cost of a step for each segment");
  std::array costs = {1e9, 1e9};
  for (int round = 0; round < 3; ++round) {
    for (std::size_t i = 0; i < costs.size(); ++i) {
      const std::uint32_t segments = i == 0 ? 100 : 10000;
      SuppleStrands engine({bare_rope({}, Vec3{0.06F, -0.08F, 0} * static_cast<float>(segments), segments), 1, 100});
      costs[i] = std::min(costs[i], median_milliseconds(60, [&] { engine.step(); }) * 1e6 / segments);
    }
  }
  Report::figure("100 segments", costs[0], "ns");
  Report::figure("10,000 segments", costs[1], "ns");
  report.at_most("growth", 100 * (costs[1] / costs[0] - 1), 50, "%");
}

void bench_ropes(Report& report) {
  Report::heading("1,000 ropes of 32 segments, 2 m long, swing from one end");
  const StrandScene scene = {bare_rope({}, {2, 0, 0}, 32, false), 1000};
  race_with_jolt(report, scene, 8);
  bench_tubes(scene);
}

void bench_rods(Report& report) {
  Report::heading("200 rods of 32 segments, 2 m long, swing from one end");
  StrandScene scene = {bare_rod(2, 32, 1e7F, false), 200};
  scene.blueprint.properties.constraints.stretch_shear = {1e6F, 1e6F};  // Rigid, as Jolt's are.
  // These rods whip harder than Jolt's, so they take one more substep to stretch as little.
  race_with_jolt(report, scene, 4, substeps + 1);

  Report::heading("200 tails of 8 bones, posed before each step");
  Blueprint tail = {.type = ActorType::bones, .properties = usual_properties(ActorType::bones)};
  for (std::uint32_t i = 0; i <= 8; ++i) tail.bones.push_back({"", i - 1, {0.1F * static_cast<float>(i), 0, 0}});
  Solver solver = must(Solver::create(wakeful()));
  const Cooked cooked = must(cook(tail));
  std::vector<ActorId> tails(200);
  for (std::size_t i = 0; i < tails.size(); ++i)
    tails[i] = must(solver.add_actor(cooked, {{StrandScene::place(static_cast<int>(i))}}));
  std::vector<Pose> joints;
  Report::figure("posing, step and reading back",
                 median_milliseconds(
                     timed_frames,
                     [&] {
                       for (std::size_t i = 0; i < tails.size(); ++i) {
                         joints.assign(1, {StrandScene::place(static_cast<int>(i))});
                         const Quat wag = Quat::about({0, 1, 0}, static_cast<float>(8 * std::sin(5 * solver.time())));
                         while (joints.size() < tail.bones.size())
                           joints.push_back({joints.back().to_world({0.1F, 0, 0}), joints.back().rotation * wag});
                         must(solver.pose_bones(tails[i], joints));
                       }
                       solver.step();
                       for (const ActorId actor : tails) must(solver.read_bones(actor, joints));
                     }),
                 "ms");
}

void bench_tearing(Report& /*report*/) {
  Report::heading("A sheet of 64 x 64 with the usual constraints, which can tear");
  Blueprint sheet = bare_sheet(64, 2);
  sheet.properties = {Material()};
  sheet.properties.material.tear_force = 1e6F;
  Report::figure("cooking", median_milliseconds(5, [&] { must(cook(sheet)); }), "ms");
  Solver solver = must(Solver::create(wakeful()));
  const ActorId cloth = hang(solver, must(cook(sheet)));
  double x = 0;
  Report::figure("a cut of 10 cm",
                 median_milliseconds(15,
                                     [&] {
                                       x += 0.12;
                                       must(solver.cut(cloth, Blade{{{{x, 0.01, 0.95}, {x, 0.01, 1.05}, {x, -5, 1}}}}));
                                     }),
                 "ms");
  Report::figure("a step in which it does not tear", median_milliseconds(60, [&] { solver.step(); }), "ms");
}

}  // namespace supple::bench
