// The editor's tools on a mesh of 100,000 vertices, and the editor itself with nothing to do.
#include <fmt/format.h>

#include <ctime>
#include <thread>

#include "processes.h"
#include "report.h"
#include "tool.h"

namespace supple::bench {
namespace {

using namespace editor;
using testing::must;

constexpr double half_frame_ms = 8.3;

// An upright square of 1 m, with folds, held by its top.
fs::path write_drape(const Folder& folder, int side) {
  std::string mesh;
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const double x = column / (side - 1.0);
      mesh += fmt::format("v {:.6f} {:.6f} {:.6f}\n", x, row / (side - 1.0), 0.03 * std::sin(25 * x));
    }
  }
  for (int corner = 1; corner <= side * (side - 1); ++corner) {
    if (corner % side != 0)
      mesh += fmt::format("f {} {} {} {}\n", corner, corner + 1, corner + side + 1, corner + side);
  }
  folder.write("drape.obj", mesh);
  return folder.write("drape.yaml",
                      "format: 1\ntype: scene\nactors:\n  - name: drape\n    position: [0, 1, 0]\n    blueprint:\n"
                      "      type: cloth\n      mesh: drape.obj\n      groups:\n"
                      "        top: {box: {min: [0, 1, -1], max: [1, 1, 1]}}\n    attachments: [{group: top}]\n");
}

void bench_tools(Report& report) {
  const Folder folder;
  Store store(folder / "state");
  EditorState state(must(Document::open(write_drape(folder, 317))), store);
  state.catch_up();
  state.preview.playing = false;
  state.camera = {.target = {0.5, 1.5, 0}, .yaw = 10, .pitch = 10, .range = 2};
  ToolOptions options;
  Sketch sketch;
  const std::unique_ptr<Tool> brush = make_tool(ToolKind::paint);
  const auto paint = [&](const Pointer& pointer) {
    return milliseconds([&] { brush->use(state, options, pointer, sketch); });
  };
  constexpr int strokes = 5;
  std::vector<double> dabs;
  std::vector<double> ends;
  for (int stroke = 0; stroke < strokes; ++stroke) {
    Vec2 at = {250, 150 + 70 * static_cast<float>(stroke)};
    paint({at, true, true});
    for (int dab = 0; dab < 30; ++dab) dabs.push_back(paint({at = at + Vec2{9, 0}, false, true}));
    ends.push_back(paint({at, false, false, true}));
    state.catch_up();
  }
  report.at_most("a brush dab", median(dabs), half_frame_ms, "ms");
  report.at_most("the end of a stroke, which writes the map", median(ends), half_frame_ms, "ms");

  const std::unique_ptr<Tool> select = make_tool(ToolKind::select);
  const double pick = median_milliseconds(21, [&] {
    select->use(state, options, {{400, 300}, true, true}, sketch);
    select->use(state, options, {{400, 300}, false, false, true}, sketch);
  });
  report.at_most("a pick", pick, half_frame_ms, "ms");
  report.at_least("points that it selected", static_cast<double>(count_selected(state.mask)), 1, "");

  std::vector<double> undos;
  std::vector<double> handovers;
  for (int stroke = 0; stroke < strokes; ++stroke) {
    undos.push_back(milliseconds([&] {
      state.document.undo();
      state.update(0);
      state.canvas();
    }));
    while (state.progress()->share < 1) std::this_thread::sleep_for(std::chrono::milliseconds(5));
    handovers.push_back(milliseconds([&] { state.update(0); }));
  }
  report.at_most("an undo, with the map read back", median(undos), half_frame_ms, "ms");
  Report::figure("the later frame that takes the newly cooked cloth", median(handovers), "ms");
}

#ifdef SUPPLE_EDITOR
// The real program, with a cloth open and playing, once that has gone to sleep.
void bench_idle(Report& report) {
  using namespace std::chrono_literals;
  const Folder folder;
  const auto await = [](const std::function<bool()>& condition) {
    for (int tries = 0; tries < 60; ++tries) {
      std::this_thread::sleep_for(500ms);
      if (condition()) return true;
    }
    return false;
  };
  pid_t server = spawn_in(folder, "", display_server, "display");
  pid_t program = 0;
  std::string last;
  const auto is_still = [&] {
    const std::string now = folder.read("report");
    return std::exchange(last, now) == now && !now.empty();
  };
  if (await([&] { return folder.read("display.out").ends_with('\n'); })) {
    program = spawn_in(folder, ":" + std::to_string(std::stoi(folder.read("display.out"))),
                       {SUPPLE_EDITOR, "--report", "report", write_drape(folder, 24)}, "editor");
  }
  double percent = HUGE_VAL;
  if (clockid_t clock = 0; program > 0 && await(is_still) && clock_getcpuclockid(program, &clock) == 0) {
    const auto used = [&] {
      timespec time{};
      clock_gettime(clock, &time);
      return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
    };
    const double before = used();
    std::this_thread::sleep_for(4s);
    percent = 100 * (used() - before) / 4;
  } else {
    std::puts("  The editor did not start and come to rest. It needs Xvfb.");
  }
  end_process(program, SIGKILL);
  end_process(server, SIGTERM);
  report.at_most("an idle editor, of one core", percent, 1, "%");
}
#endif

}  // namespace

void bench_editor(Report& report) {
  Report::heading("The editor, on a cloth of 100,489 vertices");
  bench_tools(report);
#ifdef SUPPLE_EDITOR
  bench_idle(report);
#endif
}

}  // namespace supple::bench
