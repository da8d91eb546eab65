// An open document with no window, and a pointer to work its tools with.
#pragma once

#include "catalog.h"
#include "folder.h"
#include "test.h"
#include "tool.h"

using namespace supple::editor;

/// An upright square of 1 m, facing along Z, with so many vertices to a side. `shuffled` numbers them backwards.
inline std::string panel_obj(int side, bool shuffled = false) {
  std::string text;
  const int count = side * side;
  for (int i = 0; i < count; ++i) {
    const int vertex = shuffled ? count - 1 - i : i;
    const int row = vertex / side;
    text += "v " + std::to_string(1.0 * (vertex % side) / (side - 1)) + " " + std::to_string(1.0 * row / (side - 1)) +
            " 0\n";
  }
  for (int corner = 0; corner < count - side; ++corner) {
    if (corner % side == side - 1) continue;
    text += "f";
    for (const int vertex : {corner, corner + 1, corner + side + 1, corner + side})
      text += " " + std::to_string(shuffled ? count - vertex : vertex + 1);
    text += "\n";
  }
  return text;
}

inline const std::string panel_scene = R"(# A panel.
format: 1
type: scene
actors:
  - name: panel   # the only one
    blueprint:
      type: cloth
      mesh: panel.obj
    position: [0, 1, 0]
bodies:
  - {name: floor, shape: plane}
)";

struct Workbench {
  explicit Workbench(const std::string& scene = panel_scene) {
    folder.write("panel.obj", panel_obj(11));
    open(folder.write("scene.yaml", scene));
  }

  void open(const fs::path& file) {
    state = std::make_unique<EditorState>(must(Document::open(file)), store);
    state->catch_up();
    state->preview.playing = false;
    state->camera = {.target = {0.5, 1.5, 0}, .yaw = 0, .pitch = 0, .range = 3};
  }

  Document& document() const { return state->document; }
  std::string text() const { return document().text(document().scene_file()).text(); }
  const Cooked& cooked() const { return state->preview.build()->scene->actors[0].cooked; }
  Vec2 pixel(DVec3 at) const { return state->camera.project(at).pixel; }

  void take(ToolKind kind) { tool = make_tool(kind); }
  /// Through points of the world. One point is a click.
  void drag(std::initializer_list<DVec3> points, bool shift = false, bool ctrl = false) {
    Sketch sketch;
    for (const DVec3& at : points)
      tool->use(*state, options, {pixel(at), &at == points.begin(), true, false, shift, ctrl}, sketch);
    tool->use(*state, options, {pixel(*(points.end() - 1)), false, false, true, shift, ctrl}, sketch);
    state->catch_up();
  }

  void run(int steps) const {
    for (int step = 0; step < steps; ++step) state->preview.step();
  }
  /// Lets it notice files that have changed.
  void look_at_files() const {
    state->update(1);
    state->catch_up();
  }

  Folder folder;
  Store store{folder / "state"};
  std::unique_ptr<EditorState> state;
  std::unique_ptr<Tool> tool = make_tool(ToolKind::select);
  ToolOptions options;
};
