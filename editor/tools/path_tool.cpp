// Draws a rope or a rod, and edits its path. A click on the curve inserts a point, and one elsewhere extends the path
// from its selected end.
#include "catalog.h"
#include "paths.h"
#include "supple/geometry/spline.h"
#include "tool.h"
#include "yaml_words.h"

namespace supple::editor {
namespace {

// Points go on the axis plane that most faces the camera, so that a rope drawn from the front is flat and upright.
Vec3 drawing_normal(const Camera& camera) {
  const Vec3 forward = camera.forward();
  if (std::abs(forward.y) > 0.85F) return {0, 1, 0};
  return std::abs(forward.x) > std::abs(forward.z) ? Vec3{1, 0, 0} : Vec3{0, 0, 1};
}

class PathTool final : public Tool {
 public:
  void use(EditorState& state, ToolOptions& options, const Pointer& pointer, Sketch& sketch) override {
    if (options.drawing) return begin_path(state, options, pointer, sketch);
    first_.reset();
    if (!read(state)) {
      if (pointer.pressed) select_at(state, pointer.at);
      return;
    }
    const std::optional<Handle> hovered = handle_at(state, pointer.at, 9 * options.scale);
    if (pointer.pressed) press(state, options, pointer, hovered);
    if (held_ && pointer.at != last_ && read(state)) follow(state, options, pointer);
    last_ = pointer.at;
    if (!pointer.down) held_.reset();
    if (read(state)) draw(state, held_ ? held_ : hovered, sketch);
  }

 private:
  enum Grip : std::size_t { before, after, point, curve };
  struct Handle {
    Grip grip;
    std::size_t index;  ///< Of the point, or of the one before a place on the curve.
    DVec3 at;
  };

  static std::optional<DVec3> place(const EditorState& state, const ToolOptions& options, const Pointer& pointer,
                                    DVec3 near) {
    const Vec3 normal = drawing_normal(state.camera);
    const std::optional<DVec3> at = state.camera.on_plane(pointer.at, near, normal);
    if (!at) return at;
    const DVec3 rounded = snapped(*at, position_step(state, options, pointer, *at));
    return rounded + widen(normal) * dot(near - rounded, widen(normal));
  }

  void begin_path(EditorState& state, ToolOptions& options, const Pointer& pointer, Sketch& sketch) {
    const std::optional<DVec3> at = place(state, options, pointer, first_.value_or(snapped(state.camera.target, 0.1)));
    if (first_) {
      sketch.strokes.push_back({{state.camera.project(*first_).pixel, pointer.at}, Sketch::Ink::faint});
      sketch.knobs.push_back({state.camera.project(*first_).pixel, 6, Sketch::Ink::hot});
    }
    if (!pointer.pressed || !at || at == first_) return;
    if (!first_) {
      first_ = at;
      return;
    }
    state.select(add_strand(state.document, *std::exchange(options.drawing, std::nullopt), *first_, *at));
    state.path_point = 1;
  }

  bool read(const EditorState& state) {
    if (!state.part().is_actor()) return false;
    path_ = path_of(state.document, state.blueprint());
    pose_ = pose_of(state.document, state.part());
    curve_.clear();
    if (path_.points.size() < 2) return false;
    const Spline spline(path_);
    const std::size_t samples = std::min<std::size_t>(spline.span_count() * 24, 4000);
    for (std::size_t i = 0; i <= samples && spline.length() > 0; ++i) {
      const Spline::Place on = spline.at(spline.length() * static_cast<double>(i) / static_cast<double>(samples));
      curve_.push_back({curve, on.span, pose_.to_world(narrow(on.position))});
    }
    return true;
  }

  std::vector<Handle> knobs(const EditorState& state) const {
    std::vector<Handle> all;
    for (std::size_t i = 0; i < path_.points.size(); ++i)
      all.push_back({point, i, pose_.to_world(path_.points[i].position)});
    const std::size_t chosen = state.path_point.value_or(no_index);
    if (chosen >= path_.points.size()) return all;
    const std::array<Vec3, 2> tangents = tangents_of(path_, chosen);
    for (const Grip grip : {before, after}) {
      if (tangents[grip] != Vec3{})
        all.push_back({grip, chosen, pose_.to_world(path_.points[chosen].position + tangents[grip])});
    }
    return all;
  }

  std::optional<Handle> handle_at(const EditorState& state, Vec2 pixel, float slack) const {
    const auto on_screen = [&](const Handle& handle) { return state.camera.project(handle.at).pixel; };
    const auto away = [&](const Handle& handle) { return distance(on_screen(handle), pixel); };
    if (const Handle knob = std::ranges::min(knobs(state), {}, away); away(knob) < slack) return knob;
    for (std::size_t i = 1; i < curve_.size(); ++i) {
      const Vec2 from = on_screen(curve_[i - 1]);
      const Vec2 to = on_screen(curve_[i]);
      if (distance(pixel, from, to) > slack * 0.7F) continue;
      return Handle{curve, curve_[i - 1].index,
                    curve_[i - 1].at + (curve_[i].at - curve_[i - 1].at) * double{share_along(pixel, from, to)}};
    }
    return std::nullopt;
  }

  void press(EditorState& state, const ToolOptions& options, const Pointer& pointer, std::optional<Handle> handle) {
    gesture_ = state.new_gesture();
    last_ = pointer.at;
    std::ranges::fill(state.mask, 0);
    if (!handle) {
      const std::size_t end = state.path_point.value_or(no_index);
      if (path_.closed || (end != 0 && end != path_.points.size() - 1)) return state.path_point.reset();
      const std::optional<DVec3> at = place(state, options, pointer, pose_.to_world(path_.points[end].position));
      if (!at) return;
      handle = {point, end == 0 ? 0 : end + 1, *at};
      insert_point(state.document, state.blueprint(), handle->index, pose_.to_local(*at), gesture_);
    } else if (handle->grip == curve) {
      handle = {point, handle->index + 1, handle->at};
      insert_point(state.document, state.blueprint(), handle->index, pose_.to_local(handle->at), gesture_);
    }
    state.path_point = handle->index;
    held_ = handle;
  }

  // A handle takes the other with it, unless Shift is held or the two have been parted before.
  void follow(EditorState& state, const ToolOptions& options, const Pointer& pointer) const {
    const std::optional<DVec3> at = place(state, options, pointer, held_->at);
    if (!at || held_->index >= path_.points.size()) return;
    const auto set = [&](const char* key, Vec3 value) {
      set_point(state.document, state.blueprint(), held_->index, key, value, gesture_);
    };
    if (held_->grip == point) return set("position", pose_.to_local(*at));
    const PathPoint& now = path_.points[held_->index];
    const Vec3 offset = pose_.to_local(*at) - now.position;
    constexpr std::array<const char*, 2> keys = {"tangent_in", "tangent_out"};
    const std::size_t other = 1 - held_->grip;
    const bool parted = now.tangent_in && now.tangent_out;
    if (pointer.shift && !parted) set(keys[other], tangents_of(path_, held_->index)[other]);
    const bool other_rules = !pointer.shift && !parted && (other == before ? now.tangent_in : now.tangent_out);
    other_rules ? set(keys[other], -offset) : set(keys[held_->grip], offset);
  }

  void draw(const EditorState& state, const std::optional<Handle>& hot, Sketch& sketch) const {
    const auto pixel = [&](DVec3 at) { return state.camera.project(at).pixel; };
    Sketch::Stroke line;
    for (const Handle& on : curve_) {
      if (state.camera.project(on.at).depth > 0) line.points.push_back(pixel(on.at));
    }
    sketch.strokes.push_back(line);
    for (const Handle& knob : knobs(state)) {
      if (state.camera.project(knob.at).depth <= 0) continue;
      const bool is_point = knob.grip == point;
      const bool is_hot = hot && hot->grip == knob.grip && hot->index == knob.index;
      if (!is_point)
        sketch.strokes.push_back(
            {{pixel(pose_.to_world(path_.points[knob.index].position)), pixel(knob.at)}, Sketch::Ink::z});
      const Sketch::Ink ink = !is_point                        ? Sketch::Ink::z
                              : knob.index == state.path_point ? Sketch::Ink::hot
                                                               : Sketch::Ink::plain;
      sketch.knobs.push_back({pixel(knob.at), (is_point ? 5.5F : 4.0F) + (is_hot ? 2.0F : 0.0F), ink, !is_point});
    }
    if (hot && hot->grip == curve) sketch.knobs.push_back({pixel(hot->at), 4, Sketch::Ink::faint});
  }

  Path path_;
  Pose pose_;
  std::vector<Handle> curve_;
  std::optional<DVec3> first_;
  std::optional<Handle> held_;
  std::uint64_t gesture_ = 0;
  Vec2 last_;
};

}  // namespace

std::unique_ptr<Tool> make_path_tool() { return std::make_unique<PathTool>(); }

}  // namespace supple::editor
