// The layout of the window.
#include "app.h"

#include "supple/files/problems.h"
#include "widgets.h"

namespace supple::editor {
namespace {

constexpr double message_seconds = 8;
// The artist is taken to be at work for this long after touching the mouse or a key.
constexpr double working_seconds = 0.5;
constexpr ImGuiWindowFlags fixed_pane = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                        ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus |
                                        ImGuiWindowFlags_NoFocusOnAppearing;
constexpr ImGuiWindowFlags unscrolled = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

template <class Draw>
void pane(const char* name, ImVec2 low, ImVec2 high, ImGuiWindowFlags flags, const Draw& draw) {
  ImGui::SetNextWindowPos(low);
  ImGui::SetNextWindowSize({std::max(high.x - low.x, 4.0F), std::max(high.y - low.y, 4.0F)});
  if (ImGui::Begin(name, nullptr, fixed_pane | flags)) draw();
  ImGui::End();
}

// The gap between two panes. Dragging it by one unit along `way` adds one to `size`.
void splitter(const char* name, ImVec2 low, ImVec2 high, ImVec2 way, float& size, float most) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  pane(name, low, high, unscrolled | ImGuiWindowFlags_NoBackground, [&] {
    ImGui::InvisibleButton(name, ImGui::GetWindowSize());
    landmark(name);
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
      ImGui::SetMouseCursor(way.x != 0 ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
      ImGui::GetWindowDrawList()->AddRectFilled(low, high, ImGui::GetColorU32(colors::accent));
    }
    const ImVec2 moved = ImGui::GetIO().MouseDelta;
    if (ImGui::IsItemActive()) size += (moved.x * way.x + moved.y * way.y) * 100 / px(100);
  });
  ImGui::PopStyleVar();
  size = std::clamp(size, 60.0F, std::max(most * 100 / px(100), 60.0F));
}

void draw_panes(App& app, float top, ImVec2 end) {
  const float gap = px(4);
  const float bar = ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y;
  const auto fill = [&](const char* name, ImVec2 low, ImVec2 high, void (*draw)(App&), ImGuiWindowFlags flags = 0) {
    pane(name, low, high, flags, [&] { draw(app); });
  };
  fill("Toolbar", {0, top}, {end.x, top + bar}, draw_toolbar, unscrolled);
  top += bar + gap;
  const float left = px(app.left_width);
  const float right = app.sample ? end.x + gap : end.x - px(app.right_width);
  const float shelf = end.y - px(app.bottom_height);
  const float divide = top + px(app.outliner_height);
  // Errors need the room more than the plots do.
  const bool plots = !app.state->is_broken();
  const float middle = plots ? std::round(left + (right - left) * 0.52F) : right - gap;
  // The inspector comes before the viewport, so that a click there ends typing before it changes the selection.
  if (app.sample) {
    fill("Samples", {0, top}, {left, end.y}, draw_sample_list);
  } else {
    fill("Inspector", {right, top}, end, draw_inspector);
    fill("Tool", {0, divide + gap}, {left, end.y}, draw_tool_pane);
    fill("Outliner", {0, top}, {left, divide}, draw_outliner);
  }
  fill("Timeline", {left + gap, shelf - gap - bar}, {right - gap, shelf - gap}, draw_timeline, unscrolled);
  fill("Problems", {left + gap, shelf}, {middle, end.y}, app.sample ? draw_sample_notes : draw_problems);
  if (plots) fill("Costs", {middle + gap, shelf}, {right - gap, end.y}, draw_costs, unscrolled);
  fill("Viewport", {left + gap, top}, {right - gap, shelf - gap - bar}, draw_viewport,
       unscrolled | ImGuiWindowFlags_NoBackground);
  splitter("Left splitter", {left, top}, {left + gap, end.y}, {1, 0}, app.left_width, end.x * 0.25F);
  splitter("Bottom splitter", {left + gap, shelf - gap}, {right - gap, shelf}, {0, -1}, app.bottom_height,
           (end.y - top) * 0.6F);
  if (app.sample) return;
  splitter("Right splitter", {right - gap, top}, {right, end.y}, {-1, 0}, app.right_width, end.x * 0.33F);
  splitter("Outliner splitter", {0, divide}, {left, divide + gap}, {0, 1}, app.outliner_height, (end.y - top) * 0.8F);
}

std::string window_title(const App& app) {
  if (!app.state) return "Supple";
  if (app.sample) return name_of(app.samples[*app.sample]) + " - Supple samples";
  const Document& document = app.state->document;
  return (document.is_untitled() ? "Untitled" : path_text(document.main_file().filename())) +
         (document.is_modified() ? " *" : "") + " - Supple";
}

}  // namespace

void App::use_tool(ToolKind kind) {
  tool_kind = kind;
  tool = make_tool(kind);
  options.drawing.reset();
  if (!state) return;
  state->painting = false;
  state->path_point.reset();
  if (state->preview.build() != nullptr) state->preview.let_go();
}

void App::use_gpu(bool wanted) {
  gpu.reset();
  if (!wanted) return;
  Result<Gpu> made = Gpu::create({glfwGetProcAddress, Readback::wait});
  if (!made) return tell("The GPU cannot be used", made.error().message);
  gpu = *std::move(made);
}

void App::tell(const std::string& heading, const std::string& text) { question = {heading, text, {{"OK"}}}; }

bool App::is_busy() const { return (state && state->is_busy()) || (importing && !importing->import); }

bool App::update(double seconds) {
  bool changed = !message.empty() && (message_age += seconds) > message_seconds;
  if (changed) message.clear();
  if (!state) return changed;
  since_input = window.has_input() ? 0 : since_input + seconds;
  state->preview.gives_way = since_input < working_seconds;
  state->preview.set_backend(gpu ? gpu->backend() : nullptr);
  changed = state->update(seconds) || changed;
  if (std::string said = state->take_message(); !said.empty()) {
    message = std::move(said);
    message_age = 0;
    changed = true;
  }
  if (!state->conflicts.empty() && !has_dialog()) ask_about_conflict(*this);
  return changed;
}

void App::draw() {
  landmarks().clear();
  options.scale = px(100) / 100;
  if (std::exchange(window.close_asked, false)) once_saved(*this, [this] { finished = true; });
  for (const fs::path& file : std::exchange(window.dropped, {})) {
    if (!has_dialog()) take_dropped_file(*this, file);
  }
  if (state && !ImGui::IsAnyItemActive()) gesture = state->new_gesture();
  follow_keys(*this);
  draw_menus(*this);
  const float top = ImGui::GetFrameHeight();
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  if (state) {
    const float foot = size.y - ImGui::GetFrameHeight() - px(4);
    draw_panes(*this, top, {size.x, foot});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(10), px(2)});
    pane("Status", {0, foot}, size, unscrolled | ImGuiWindowFlags_NoBackground, [&] { draw_status(*this); });
    ImGui::PopStyleVar();
  } else {
    pane("Start", {0, top}, size, 0, [&] { draw_start_page(*this); });
  }
  if (then) std::exchange(then, {})();
  draw_dialogs(*this);
  window.set_title(window_title(*this));
}

}  // namespace supple::editor
