// Cooked files, spawning and rollback.
#include <fmt/format.h>

#include <cstdio>
#include <filesystem>

#include "busy_world.h"
#include "heap.h"
#include "report.h"
#include "small_world.h"
#include "supple/io.h"
#include "supple/saving.h"

namespace supple::bench {
namespace {

using namespace testing;

const std::filesystem::path project_root = SUPPLE_ROOT;
constexpr std::array shipped_blueprints = {"flag",   "curtain", "balloon", "cape", "rabbit",
                                           "barrel", "spring",  "tail",    "water"};

std::filesystem::path shipped(std::string_view name) { return project_root / fmt::format("blueprints/{}.yaml", name); }

// As a game would: into a buffer that it has, with no YAML library.
Cooked read_cooked_file(const std::string& file, std::span<std::byte> room) {
  std::FILE* const in = std::fopen(file.c_str(), "rb");
  std::setvbuf(in, nullptr, _IONBF, 0);
  const std::size_t size = std::fread(room.data(), 1, room.size(), in);
  std::fclose(in);
  return must(read_cooked(room.first(size), "bench"));
}

void time_loading(Report& report, const std::string& name) {
  const std::string file = (std::filesystem::temp_directory_path() / "supple-bench.cooked").string();
  std::vector<std::byte> bytes = cooked_bytes(must(load_cooked(shipped(name))));
  must(save_file(file, {reinterpret_cast<const char*>(bytes.data()), bytes.size()}));
  const double cooking = median_milliseconds(9, [&] { must(load_cooked(shipped(name))); });
  const double loading = median_milliseconds(51, [&] { read_cooked_file(file, bytes); });
  std::filesystem::remove(file);
  report.at_least(
      fmt::format("{}: cooks in {:.3f} ms, {} kB load in {:.3f}", name, cooking, bytes.size() / 1000, loading),
      cooking / loading, 20, "x");
}

void time_spawning(Report& report, const std::string& name) {
  const Cooked cooked = must(load_cooked(shipped(name)));
  if (cooked.type() == ActorType::fluid) return;
  Solver solver = must(Solver::create(wakeful()));
  std::vector<double> spawns;
  for (int i = 0; i < 101; ++i) {
    ActorId actor;
    spawns.push_back(milliseconds([&] { actor = must(solver.add_actor(cooked)); }));
    solver.step();
    if (i < 100) must(solver.remove_actor(actor));
  }
  const double step = median_milliseconds(51, [&] { solver.step(); });
  report.at_most(fmt::format("{}: spawns in {:.4f} ms", name, median(spawns)), median(spawns) / step, 1, "x");
}

// As a game with rollback would: a step between each save or restore and the next. `step` returns its time.
void time_rollback(Report* report, std::string_view name, Solver& solver, const std::function<double()>& step) {
  for (int frame = 0; frame < 60; ++frame) step();
  Snapshot snapshot;
  std::vector<double> steps;
  std::array<std::vector<double>, 2> times;
  for (int frame = 0; frame < 21; ++frame) {
    steps.push_back(step());
    times[0].push_back(milliseconds([&] { solver.save(snapshot); }));
  }
  for (int frame = 0; frame < 21; ++frame) {
    step();
    times[1].push_back(milliseconds([&] { must(solver.restore(snapshot)); }));
  }
  for (std::size_t i = 0; i < times.size(); ++i) {
    const double time = median(times[i]);
    const std::string what = fmt::format("{}: {} in {:.4f} ms", name, i == 0 ? "saves" : "restores", time);
    if (report != nullptr) report->at_most(what, time / median(steps), 1, "x");
    if (report == nullptr) Report::figure(what, time / median(steps), "x");
  }
}

void time_sample(Report& report, const std::string& name) {
  Scene scene = must(load_scene(project_root / fmt::format("samples/{}.yaml", name)));
  scene.settings.sleep = false;
  Solver solver = must(Solver::create({scene.settings, 1}));
  SceneHandles handles = must(add_scene(solver, scene));
  time_rollback(&report, name, solver, [&] {
    const double length = 1 / double{scene.settings.rate};
    must(play_script(solver, scene, handles, solver.time() - length / 2, solver.time() + length / 2));
    must(pose_characters(solver, scene, handles, solver.time() + length));
    return milliseconds([&] { solver.step(); });
  });
}

// These have the cheapest steps for what they hold. With no report, they have no target.
void time_crowd(Report* report, std::string_view name, const std::function<void(Solver&)>& fill) {
  Solver solver = must(Solver::create(wakeful()));
  fill(solver);
  time_rollback(report, name, solver, [&] { return milliseconds([&] { solver.step(); }); });
}

void time_crowds(Report& report) {
  const auto instances = [](const Blueprint& blueprint, const char* group, int count) {
    return [=, cooked = must(cook(blueprint))](Solver& solver) {
      for (int i = 0; i < count; ++i) hang(solver, cooked, group, {{4.0 * i, 0, 0}});
    };
  };
  const auto sheets = instances(bare_sheet(16, 1), "near", 208);
  const auto one_sheet = instances(bare_sheet(32, 1), "near", 1);
  std::vector<ColliderDefinition> posts(10000, {.shape = must(Shape::box({1, 1, 1}))});
  for (std::size_t i = 0; i < posts.size(); ++i) posts[i].pose.position = {2.0 * static_cast<double>(i), -9, 0};
  time_crowd(&report, "208 sheets", sheets);
  time_crowd(&report, "1,000 ropes", instances(bare_rope({}, {1, 0, 0}, 32, false), "start", 1000));
  time_crowd(&report, "a sheet, a level of 10,000", [&](Solver& solver) {
    one_sheet(solver);
    must(solver.add_level(must(Level::prepare(posts))));
  });
  time_crowd(nullptr, "the same, added singly", [&](Solver& solver) {
    one_sheet(solver);
    for (const ColliderDefinition& post : posts) must(solver.add_collider(post));
  });
  time_crowd(nullptr, "208 sheets asleep", [&](Solver& solver) {
    sheets(solver);
    must(solver.set_settings({.gravity = {}}));
  });
}

// Every second, what came four seconds ago goes, and more comes 10 m further on.
void measure_churn(Report& report) {
  std::vector<Cooked> blueprints;
  blueprints.reserve(small_kinds.size());
  for (const std::string& kind : small_kinds) blueprints.push_back(must(cook(small_blueprint(kind))));
  const Shape cube = must(Shape::box({0.1F, 0.1F, 0.1F}));
  constexpr int rate = 15;
  Solver solver = must(Solver::create({{.rate = rate, .substeps = 2}, 1}));
  must(solver.add_collider({}));
  std::array<SceneHandles, 4> living;
  std::array<std::size_t, 2> peaks{};
  const std::size_t before = bytes_in_use();
  constexpr std::size_t hour = 3600;
  for (std::size_t second = 0; second < hour; ++second) {
    SceneHandles& handles = living[second % living.size()];
    remove_scene(solver, std::exchange(handles, {}));
    const DVec3 place = {10.0 * static_cast<double>(second), 0.3, 0};
    const ActorId actor = must(solver.add_actor(blueprints[second % blueprints.size()], {{place}, {}, {}, true}));
    handles.actors = {actor};
    handles.bodies = {must(solver.add_collider({{place - DVec3{0, 0.25, 0}}, {}, cube})),
                      must(solver.add_body({{{place + DVec3{0, 0.2, 0}}, {}, cube}, {0.1F}}))};
    handles.zones = {must(solver.add_zone({.position = place, .strength = 1}))};
    must(solver.add_joint({JointType::ball, handles.bodies[1], {}, place + DVec3{0.1, 0.3, 0}}));
    if (!solver.fill(actor, {{}, {0.06F, 0.06F, 0.06F}}))
      must(solver.attach({{actor, "start"}, {}, 0.01F, {}, handles.bodies[1]}));
    run(solver, rate);
    std::size_t& peak = peaks[second < hour / 6 ? 0 : 1];
    peak = std::max(peak, bytes_in_use() - before);
  }
  Report::figure("most memory in the first ten minutes", static_cast<double>(peaks[0]) / 1e3, "kB");
  report.at_most("most in the other fifty, over that", static_cast<double>(peaks[1]) / static_cast<double>(peaks[0]),
                 1.02, "x");
}

}  // namespace

void bench_saving(Report& report) {
  Report::heading("A cooked file against its YAML, both from the disk's cache");
  for (const char* name : shipped_blueprints) time_loading(report, name);
  Report::heading("Spawning an instance, against one step of it alone");
  for (const char* name : shipped_blueprints) time_spawning(report, name);
  Report::heading("Saving and restoring a world, against one step of it with sleep off");
  for (const char* name : {"breeze", "tablecloth", "tearing_sail", "crane", "coil_spring", "crowd", "jelly_pile",
                           "pyramid", "ball_stacks", "ragdoll", "pouring", "sand_pile"})
    time_sample(report, name);
  time_crowds(report);
  Report::heading("An hour of spawning and removing");
  measure_churn(report);
}

}  // namespace supple::bench
