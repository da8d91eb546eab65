// supple run
#include <fmt/format.h>

#include <algorithm>

#include "baked_scene.h"
#include "recording.h"
#include "saved_files.h"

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
  if (simulation.gpu) {
    const auto is_there = [&](ActorId actor) { return solver.whereabouts(actor)->on_gpu; };
    fmt::print("{} of {} actors ended on the GPU, {}.\n", std::ranges::count_if(simulation.handles.actors, is_there),
               simulation.handles.actors.size(), simulation.gpu->name());
  }
  fmt::print("A step took {:.3f} ms (median), and {:.3f} ms at most. State hash {:016x}.\n", median, longest,
             solver.hash());
  if (options.export_folder.empty() && options.trace_file.empty() && options.bake_file.empty()) {
    fmt::print("To see it, use `supple render` or add `--bake FILE.glb`.\n");
  }
}

Status check_run_outputs(const RunOptions& options, std::set<std::filesystem::path> inputs,
                         const std::optional<Export>& meshes) {
  std::vector<Output> outputs = {
      {"--trace", options.trace_file, true}, {"--bake", options.bake_file}, {"--save", options.save_file}};
  std::erase_if(outputs, [](const Output& output) { return output.file.empty(); });
  // A run may go on from a snapshot, and then replace it.
  if (!options.resume_file.empty() && !is_same_file(options.resume_file, options.save_file))
    inputs.insert(options.resume_file);
  if (!meshes) return check_outputs(outputs, inputs);
  // The folder comes first, since another output may be meant to go into it.
  std::error_code failure;
  const bool is_new = std::filesystem::create_directories(options.export_folder, failure);
  if (failure)
    return Error{
        ErrorCode::cannot_write, fmt::format("{}: cannot write: {}", options.export_folder, failure.message()), {}};
  std::ranges::move(meshes->outputs(outputs), std::back_inserter(outputs));
  Status status = check_outputs(outputs, inputs);
  if (!status && is_new) std::filesystem::remove(options.export_folder, failure);
  return status;
}

Status record(Simulation& simulation, const RunOptions& options) {
  const FrameChoice frames = {simulation.frame, simulation.frame + options.frames, options.every};
  std::optional<Trace> trace;
  std::optional<Export> meshes;
  std::optional<BakedScene> bake;
  if (!options.export_folder.empty()) meshes.emplace(options.export_folder, simulation.scene, frames);
  Status status = check_run_outputs(options, simulation.inputs, meshes);
  if (status && !options.trace_file.empty()) status = trace.emplace().open(options.trace_file);
  if (!status) return status;
  if (!options.bake_file.empty()) bake.emplace(simulation);
  status = simulation.run(options.frames, [&](int frame) {
    if (!frames.takes(frame)) return Status();
    Status sampled = trace ? trace->sample(simulation, frame) : Status();
    if (sampled && bake) sampled = bake->sample(frame);
    return sampled && meshes ? meshes->sample(simulation, frame) : sampled;
  });
  if (status && trace) status = trace->finish();
  if (status && bake) status = bake->save(options.bake_file);
  if (status && !options.save_file.empty()) status = save_simulation(simulation, options.save_file);
  return status;
}

}  // namespace

Status run(const RunOptions& options) {
  if (!options.bake_file.empty() && !Bake::can_save_as(options.bake_file))
    return Error{ErrorCode::invalid_value, "--bake writes glTF; end the file's name in .glb or .gltf", {}};
  Result<Simulation> simulation = Simulation::load(options, !options.save_file.empty() || !options.resume_file.empty());
  if (!simulation) return simulation.error();
  Status status = options.resume_file.empty() ? Status() : resume_simulation(*simulation, options.resume_file);
  if (status) status = record(*simulation, options);
  if (status) print_summary(*simulation, options);
  return status;
}

}  // namespace supple::cli
