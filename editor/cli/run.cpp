// supple run
#include <fmt/format.h>

#include <algorithm>

#include "recording.h"

namespace supple::cli {
namespace {

void print_summary(Simulation& simulation, const RunOptions& options) {
  std::vector<float>& times = simulation.step_milliseconds;
  std::sort(times.begin(), times.end());
  const float median = times.empty() ? 0 : times[times.size() / 2];
  const float longest = times.empty() ? 0 : times.back();
  std::size_t particles = 0;
  const Solver& solver = simulation.solver;
  ParticlePositions positions;
  for (const ActorId actor : simulation.handles.actors)
    particles += solver.read_positions(actor, positions) ? positions.size() : 0;
  if (options.json) {
    fmt::print(
        R"({{"frames": {}, "particles": {}, "isa": "{}", "step_ms": {{"median": {}, "max": {}}}, "hash": "{:016x}"}})"
        "\n",
        options.frames, particles, solver.isa(), median, longest, solver.hash());
    return;
  }
  const auto bodies =
      std::ranges::count_if(simulation.scene.bodies, [](const Scene::Body& body) { return body.dynamic.has_value(); });
  fmt::print("Simulated {} frames of {} particles{}, with {} on {} thread{}.\n", options.frames, particles,
             bodies == 0 ? "" : fmt::format(" and {} {}", bodies, bodies == 1 ? "body" : "bodies"), solver.isa(),
             solver.threads(), solver.threads() == 1 ? "" : "s");
  fmt::print("A step took {:.3f} ms (median), and {:.3f} ms at most. State hash {:016x}.\n", median, longest,
             solver.hash());
  if (options.export_folder.empty() && options.trace_file.empty()) {
    fmt::print("To see it, use `supple render` or add `--export DIR`.\n");
  }
}

}  // namespace

Status run(const RunOptions& options) {
  Result<Simulation> simulation = Simulation::load(options);
  if (!simulation) return simulation.error();
  std::optional<Trace> trace;
  std::optional<Export> meshes;
  if (!options.trace_file.empty()) trace.emplace(options.trace_file);
  if (!options.export_folder.empty()) meshes.emplace(options.export_folder, simulation->scene);
  Status status = simulation->run(options.frames, [&](int frame) {
    if (frame % options.every != 0 && frame != options.frames) return Status();
    const Status traced = trace ? trace->sample(*simulation, frame) : Status();
    return traced && meshes ? meshes->sample(*simulation, frame) : traced;
  });
  if (status && trace) status = trace->finish();
  if (status) print_summary(*simulation, options);
  return status;
}

}  // namespace supple::cli
