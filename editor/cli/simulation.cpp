#include "simulation.h"

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>

#include "supple/io.h"

namespace supple::cli {
namespace {

using Clock = std::chrono::steady_clock;

class ProgressBar {
 public:
  explicit ProgressBar(int total) : total_(total) {}
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() {
    if (shown_) std::fputs("\r\033[K", stderr);
  }

  void show(int done) {
    if (!on_terminal_ || Clock::now() < next_) return;
    next_ = Clock::now() + std::chrono::milliseconds(100);
    shown_ = true;
    constexpr std::int64_t width = 30;
    fmt::print(stderr, "\r[{:<{}}] frame {} of {}", std::string(static_cast<std::size_t>(width * done / total_), '#'),
               width, done, total_);
  }

 private:
  int total_;
  bool on_terminal_ = isatty(STDERR_FILENO) != 0;
  bool shown_ = false;
  Clock::time_point next_;
};

void warn_of_blow_up(std::string_view kind, const std::string& name) {
  fmt::print(stderr, "supple: warning: {} '{}' blew up and was stopped; use gentler values or more substeps\n", kind,
             name);
}

}  // namespace

Result<Simulation> Simulation::load(const SimulationOptions& options) {
  std::vector<std::string> notes;
  Result<Scene> scene = load_scene(options.file, &notes);
  if (!scene) return scene.error();
  for (const std::string& note : notes) fmt::print(stderr, "{}\n", note);
  Result<Solver> solver = Solver::create({scene->settings, options.threads, {}, options.isa});
  if (!solver) return solver.error();
  Result<SceneHandles> handles = add_scene(*solver, *scene);
  if (!handles) return handles.error();
  return Simulation{*std::move(scene), *std::move(solver), *std::move(handles), {}};
}

Status Simulation::run(int frames, const std::function<Status(int)>& at_frame) {
  Status status = at_frame(frame);
  {
    ProgressBar bar(frames);
    for (int done = 1; status && done <= frames; ++done) {
      ++frame;
      // Each cue comes before the step that starts nearest to its time.
      const double rate = scene.settings.rate;
      status = play_script(solver, scene, handles, (frame - 1.5) / rate, (frame - 0.5) / rate);
      if (status) status = pose_characters(solver, scene, handles, frame / rate);
      if (!status) break;
      const Clock::time_point start = Clock::now();
      solver.step();
      step_milliseconds.push_back(std::chrono::duration<float, std::milli>(Clock::now() - start).count());
      status = at_frame(frame);
      bar.show(done);
    }
  }
  for (std::size_t i = 0; i < handles.actors.size(); ++i) {
    if (solver.actor_state(handles.actors[i])->recoveries == 0) continue;
    warn_of_blow_up("actor", scene.actors[i].name);
  }
  for (std::size_t i = 0; i < handles.bodies.size(); ++i) {
    if (!scene.bodies[i].dynamic || solver.body_state(handles.bodies[i])->recoveries == 0) continue;
    warn_of_blow_up("body", scene.bodies[i].name);
  }
  return status;
}

}  // namespace supple::cli
