// Selects points by click, box, lasso and brush. Shift adds to the selection and Ctrl takes away.
#include "tool.h"

namespace supple::editor {
namespace {

class SelectTool final : public Tool {
 public:
  void use(EditorState& state, ToolOptions& options, const Pointer& pointer, Sketch& sketch) override {
    const bool brushes = options.shape == SelectShape::brush && state.actor() != nullptr;
    if (brushes) sketch.circle(pointer.at, options.brush.radius, Sketch::Ink::plain);
    if (pointer.pressed) {
      trail_ = {pointer.at};
      dragged_ = false;
    }
    if (trail_.empty()) return;
    if (brushes) brush(state, options, pointer);
    if (distance(trail_.back(), pointer.at) > 1) trail_.push_back(pointer.at);
    dragged_ = dragged_ || distance(trail_[0], pointer.at) > 4 * options.scale;
    const Vec2 from = trail_[0];
    const Vec2 to = pointer.at;
    const std::vector<Vec2> outline =
        options.shape == SelectShape::lasso ? trail_ : std::vector<Vec2>{from, {to.x, from.y}, to, {from.x, to.y}};
    if (dragged_ && !brushes) sketch.strokes.push_back({outline, Sketch::Ink::plain, true});
    if (pointer.down) return;
    trail_.clear();
    if (!brushes) dragged_ ? enclose(state, options, pointer, outline) : click(state, pointer);
  }

 private:
  static Picker picker(const EditorState& state, std::size_t actor) {
    return {*state.preview.build()->actors[actor].welded, state.preview.points(actor), state.camera};
  }

  static void take(EditorState& state, const Pointer& pointer, const Mask& points) {
    state.path_point.reset();
    if (!pointer.shift && !pointer.ctrl) std::ranges::fill(state.mask, 0);
    for (std::size_t point = 0; point < points.size(); ++point) {
      if (points[point] != 0) state.mask[point] = pointer.ctrl ? 0 : 1;
    }
  }

  void brush(EditorState& state, const ToolOptions& options, Pointer pointer) const {
    const Picker seen = picker(state, state.part().index);
    Mask points(state.mask.size());
    const float radius = options.brush.radius;
    for (const Vec2 at :
         pointer.pressed ? std::vector{pointer.at} : steps_between(trail_.back(), pointer.at, radius / 2)) {
      for (const Picker::Touch& touch : seen.under_brush(at, radius, options.select_hidden)) points[touch.point] = 1;
    }
    pointer.shift = pointer.shift || !pointer.pressed;
    take(state, pointer, points);
  }

  // With no actor selected, or none of its points enclosed, it turns to the first that has some.
  static void enclose(EditorState& state, const ToolOptions& options, const Pointer& pointer,
                      std::span<const Vec2> outline) {
    const auto inside = [&](std::size_t actor) { return picker(state, actor).inside(outline, options.select_hidden); };
    Mask points = state.actor() != nullptr ? inside(state.part().index) : Mask();
    const std::size_t actors = state.preview.build() != nullptr ? state.preview.build()->actors.size() : 0;
    for (std::size_t actor = 0; actor < actors && count_selected(points) == 0 && !pointer.shift && !pointer.ctrl;
         ++actor) {
      if (Mask others = inside(actor); count_selected(others) != 0) {
        state.select({"actors", actor});
        points = std::move(others);
      }
    }
    if (state.actor() != nullptr) take(state, pointer, points);
  }

  // The first click on an actor selects it, and the next a point of it.
  static void click(EditorState& state, const Pointer& pointer) {
    const std::optional<Preview::Found> found = state.preview.find(state.camera, pointer.at);
    const bool elsewhere = found ? found->part != state.part() : count_selected(state.mask) == 0;
    if (state.actor() == nullptr || (elsewhere && !pointer.shift && !pointer.ctrl)) return select_at(state, pointer.at);
    Mask points(state.mask.size());
    if (const std::optional<Pick> pick = picker(state, state.part().index).at(pointer.at, 8)) points[pick->point] = 1;
    take(state, pointer, points);
  }

  std::vector<Vec2> trail_;
  bool dragged_ = false;
};

}  // namespace

std::unique_ptr<Tool> make_select_tool() { return std::make_unique<SelectTool>(); }

}  // namespace supple::editor
