// A scene from a file, running in a solver.
#pragma once

#include <functional>
#include <vector>

#include "commands.h"
#include "headless_context.h"
#include "supple/io.h"

namespace supple::cli {

struct Simulation {
  /// Prints what cooking repaired to standard error. A snapshot needs `with_sources`.
  static Result<Simulation> load(const SimulationOptions& options, bool with_sources = false);

  /// Takes the steps, with a progress bar on a terminal. Calls `at_frame` for the frame that it is at, and after each
  /// step.
  Status run(int frames, const std::function<Status(int)>& at_frame);

  /// Both are set for `--backend gpu`. They come first, so that they outlast the solver.
  std::unique_ptr<view::HeadlessContext> context;
  std::optional<Gpu> gpu;
  Scene scene;
  Solver solver;
  SceneHandles handles;
  std::vector<float> step_milliseconds;
  int frame = 0;  ///< The steps taken so far, counting those before a snapshot.
  std::filesystem::path file;
  std::set<std::filesystem::path> inputs;  ///< That file, and all that it names.
  std::vector<SourceValue> sources;
};

}  // namespace supple::cli
