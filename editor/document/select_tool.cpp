// Selects points by click, box, lasso and brush. Shift adds to the selection and Ctrl takes away.
#include "tool.h"

namespace supple::editor {
namespace {

class SelectTool final : public Tool {
 public:
  void use(Studio& studio, ToolOptions& options, const Pointer& pointer, Sketch& sketch) override {
    const bool brushes = options.shape == SelectShape::brush && studio.actor() != nullptr;
    if (brushes) sketch.circle(pointer.at, options.brush.radius, Sketch::Ink::plain);
    if (pointer.pressed) {
      trail_ = {pointer.at};
      dragged_ = false;
    }
    if (trail_.empty()) return;
    if (brushes) brush(studio, options, pointer);
    if (distance(trail_.back(), pointer.at) > 1) trail_.push_back(pointer.at);
    dragged_ = dragged_ || distance(trail_[0], pointer.at) > 4 * options.scale;
    const Vec2 from = trail_[0];
    const Vec2 to = pointer.at;
    const std::vector<Vec2> outline =
        options.shape == SelectShape::lasso ? trail_ : std::vector<Vec2>{from, {to.x, from.y}, to, {from.x, to.y}};
    if (dragged_ && !brushes) sketch.strokes.push_back({outline, Sketch::Ink::plain, true});
    if (pointer.down) return;
    trail_.clear();
    if (!brushes) dragged_ ? enclose(studio, options, pointer, outline) : click(studio, pointer);
  }

 private:
  static Picker picker(const Studio& studio, std::size_t actor) {
    return {*studio.preview.build()->actors[actor].net, studio.preview.points(actor), studio.camera};
  }

  static void take(Studio& studio, const Pointer& pointer, const Mask& points) {
    studio.path_point.reset();
    if (!pointer.shift && !pointer.ctrl) std::ranges::fill(studio.mask, 0);
    for (std::size_t point = 0; point < points.size(); ++point) {
      if (points[point] != 0) studio.mask[point] = pointer.ctrl ? 0 : 1;
    }
  }

  void brush(Studio& studio, const ToolOptions& options, Pointer pointer) const {
    const Picker seen = picker(studio, studio.part().index);
    Mask points(studio.mask.size());
    const float radius = options.brush.radius;
    for (const Vec2 at :
         pointer.pressed ? std::vector{pointer.at} : steps_between(trail_.back(), pointer.at, radius / 2)) {
      for (const Picker::Touch& touch : seen.under_brush(at, radius, options.select_hidden)) points[touch.point] = 1;
    }
    pointer.shift = pointer.shift || !pointer.pressed;
    take(studio, pointer, points);
  }

  // With no actor selected, or none of its points enclosed, it turns to the first that has some.
  static void enclose(Studio& studio, const ToolOptions& options, const Pointer& pointer,
                      std::span<const Vec2> outline) {
    const auto inside = [&](std::size_t actor) { return picker(studio, actor).inside(outline, options.select_hidden); };
    Mask points = studio.actor() != nullptr ? inside(studio.part().index) : Mask();
    const std::size_t actors = studio.preview.build() != nullptr ? studio.preview.build()->actors.size() : 0;
    for (std::size_t actor = 0; actor < actors && count_selected(points) == 0 && !pointer.shift && !pointer.ctrl;
         ++actor) {
      if (Mask others = inside(actor); count_selected(others) != 0) {
        studio.select({"actors", actor});
        points = std::move(others);
      }
    }
    if (studio.actor() != nullptr) take(studio, pointer, points);
  }

  // The first click on an actor selects it, and the next a point of it.
  static void click(Studio& studio, const Pointer& pointer) {
    const std::optional<Preview::Found> found = studio.preview.find(studio.camera, pointer.at);
    const bool elsewhere = found ? found->part != studio.part() : count_selected(studio.mask) == 0;
    if (studio.actor() == nullptr || (elsewhere && !pointer.shift && !pointer.ctrl))
      return select_at(studio, pointer.at);
    Mask points(studio.mask.size());
    if (const std::optional<Pick> pick = picker(studio, studio.part().index).at(pointer.at, 8)) points[pick->point] = 1;
    take(studio, pointer, points);
  }

  std::vector<Vec2> trail_;
  bool dragged_ = false;
};

}  // namespace

std::unique_ptr<Tool> make_select_tool() { return std::make_unique<SelectTool>(); }

}  // namespace supple::editor
