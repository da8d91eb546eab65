// The sample scenes on the GPU, against the CPU. docs/gpu.md states these tolerances.
#include "driver.h"
#include "supple/io.h"

namespace {

struct Sample {
  const char* name;
  int steps;
  double mean_gap;  // Between a particle and its twin, m.
};

constexpr double most_drift = 1e-3;  // Of an actor's centre, m.

std::vector<Points> play(const Scene& scene, Solver solver, int steps, bool is_on_gpu) {
  SceneHandles handles = must(add_scene(solver, scene));
  for (int step = 1; step <= steps; ++step) {
    must(pose_characters(solver, scene, handles, step / double{scene.settings.rate}));
    solver.step();
    for (const ActorId actor : handles.actors) REQUIRE(must(solver.whereabouts(actor)).on_gpu == is_on_gpu);
  }
  std::vector<Points> all;
  for (const ActorId actor : handles.actors) all.push_back(points_of(solver, actor));
  return all;
}

void check_sample(const Sample& sample) {
  INFO(sample.name);
  const Scene scene = must(load_scene(std::string(SUPPLE_ROOT "/samples/") + sample.name + ".yaml"));
  const std::vector<Points> expected = play(scene, on_cpu(scene.settings), sample.steps, false);
  const std::vector<Points> found = play(scene, on_gpu(scene.settings), sample.steps, true);
  for (std::size_t actor = 0; actor < found.size(); ++actor) {
    double gap = 0;
    for (std::size_t i = 0; i < found[actor].size(); ++i) gap += length(found[actor][i] - expected[actor][i]);
    CHECK(gap / static_cast<double>(found[actor].size()) < sample.mean_gap);
    CHECK(length(centre_of(found[actor]) - centre_of(expected[actor])) < most_drift);
  }
}

}  // namespace

TEST_CASE("The breeze sample agrees with the CPU", "[samples]") { check_sample({"breeze", 30, 1e-3}); }
TEST_CASE("The banner sample agrees with the CPU", "[samples]") { check_sample({"banner", 30, 1e-3}); }
TEST_CASE("The tablecloth sample agrees with the CPU", "[samples]") { check_sample({"tablecloth", 30, 3e-3}); }
TEST_CASE("The cape sample agrees with the CPU", "[samples]") { check_sample({"caped_runner", 20, 1e-3}); }
TEST_CASE("The cord sample agrees with the CPU", "[samples]") { check_sample({"cord_curtain", 60, 1e-3}); }
TEST_CASE("The jelly sample agrees with the CPU", "[samples]") { check_sample({"jelly_pile", 30, 1e-3}); }
TEST_CASE("The dam sample agrees with the CPU", "[samples]") { check_sample({"dam_break", 12, 5e-3}); }
