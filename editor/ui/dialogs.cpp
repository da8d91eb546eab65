// Questions, the file browser and the import dialog.
#include <fmt/format.h>

#include "app.h"
#include "schema.h"
#include "supple/files/problems.h"
#include "supple/geometry/bounds.h"
#include "widgets.h"
#include "yaml_words.h"

namespace supple::editor {
namespace {

bool was_pressed(const App& app, int key) { return app.window.key == KeyPress{key}; }

void draw_question(App& app) {
  title(app.question->title);
  paragraph(app.question->text, ImGui::GetStyleColorVec4(ImGuiCol_Text));
  ImGui::Spacing();
  std::optional<Question::Answer> chosen;
  const std::vector<Question::Answer>& answers = app.question->answers;
  for (const Question::Answer& answer : answers) {
    if (&answer != answers.data()) ImGui::SameLine();
    if (button(answer.text, {.lit = &answer == answers.data(), .width = px(120)})) chosen = answer;
  }
  if (was_pressed(app, GLFW_KEY_ENTER) && !ImGui::IsWindowAppearing()) chosen = answers.front();
  if (was_pressed(app, GLFW_KEY_ESCAPE)) chosen = answers.back();
  if (!chosen) return;
  app.question.reset();
  if (chosen->act) chosen->act();
}

void draw_browser(App& app) {
  title(app.browser->title);
  const Browser::Outcome outcome = was_pressed(app, GLFW_KEY_ESCAPE) ? Browser::Outcome{true} : app.browser->draw();
  if (!outcome.over) return;
  const Browser done = *std::exchange(app.browser, std::nullopt);
  if (outcome.file.empty()) return;
  app.folder = identity_of(outcome.file).parent_path();
  if (!done.is_for_writing() || Stamp::of(outcome.file) == Stamp{}) return done.then(outcome.file);
  app.question = {"Replace the file?",
                  path_text(outcome.file) + " exists already.",
                  {{"Replace", [then = done.then, file = outcome.file] { then(file); }},
                   {"Cancel", [&app, done] { app.browser = done; }}}};
}

void choose_type(Import& import, ImportAs role) {
  import.role = role;
  import.preset = role == ImportAs::softbody ? "jelly" : "cotton";
}

bool is_possible(const Import& import) { return import.role != ImportAs::softbody || import.solid_spacing > 0; }

void draw_unit(Import& import) {
  constexpr std::array<std::pair<const char*, float>, 4> units = {
      {{"Metres", 1.0F}, {"Centimetres", 0.01F}, {"Millimetres", 0.001F}, {"Inches", 0.0254F}}};
  std::vector<std::string> names;
  std::string shown = fmt::format("{:g} m", import.scale);
  for (const auto& [name, scale] : units) {
    names.emplace_back(name);
    if (scale == import.scale) shown = name;
  }
  field_name("Unit", "What one unit of the mesh is");
  const std::optional<std::string> chosen = choose("Unit", shown, names);
  for (const auto& [name, scale] : units) import.scale = chosen == name ? scale : import.scale;
  const float own_size = longest_side(import.bounds);
  auto size = static_cast<float>(to_digits(own_size * import.scale, 4));
  if (number_row("Longest side", size, {1e-3, 1e4, "m"}, "Type its real size, if you do not know the unit"))
    import.scale = static_cast<float>(to_digits(size / own_size, 4));
}

void draw_choices(Import& import) {
  const Vec3 own = extent(import.bounds);
  paragraph(fmt::format("{} points and {} triangles, {}. It is {:.4g} × {:.4g} × {:.4g} units.", import.points,
                        import.triangles, import.closed ? "closed" : "open", own.x, own.y, own.z));
  for (const std::string& repair : import.repairs) paragraph("Cooking " + repair + ".");
  ImGui::Separator();
  field_name("Make it");
  if (segments({"Cloth", "Softbody", "Collider", "Character"}, import.role)) choose_type(import, import.role);
  if (!is_possible(import))
    paragraph("This mesh is too thin or too small to hold a softbody's particles.", colors::error);
  if (import.role <= ImportAs::softbody) {
    field_name("Made of");
    import.preset = choose("Made of", import.preset,
                           presets_for(import.role == ImportAs::cloth ? ActorType::cloth : ActorType::softbody))
                        .value_or(import.preset);
  }
  draw_unit(import);
  field_name("Up axis", "Blender and 3ds Max have Z up, unless their exporter turned the mesh");
  segments({"Y", "Z"}, import.z_up);
  const Vec3 size = extent(import.placed_bounds());
  field_name("Size");
  label(fmt::format("{:.3g} m wide, {:.3g} m high, {:.3g} m deep", size.x, size.y, size.z));
  if (import.role == ImportAs::cloth && longest_side(import.placed_bounds()) > 3)
    paragraph("That is large for a garment. If it is one, set its longest side.", colors::warning);
}

void finish_import(App& app) {
  const Import import = *std::exchange(app.importing, std::nullopt)->import;
  if (!app.state) start_scene(app);
  EditorState& state = *app.state;
  // A cloth that nothing holds yet would only fall in a heap.
  if (import.role == ImportAs::cloth) {
    state.preview.playing = false;
    state.preview.reset();
    state.preview.at_rest = count_of(state.document, "characters") != 0;
  }
  state.select(import.add_to(state.document));
  state.frame_next_build();
  if (import.role == ImportAs::cloth) {
    const Vec3 size = extent(import.placed_bounds());
    state.camera.yaw = 0;
    state.camera.pitch = size.y < 0.1F * std::max(size.x, size.z) ? 35 : 0;
  }
  app.use_tool(import.role == ImportAs::collider || state.preview.at_rest ? ToolKind::move : ToolKind::select);
}

void draw_import(App& app) {
  ImportDialog& dialog = *app.importing;
  title("Import " + path_text(dialog.file.filename()));
  if (!dialog.import && dialog.reading.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    Result<Import> read = dialog.reading.get();
    if (!read) {
      app.importing.reset();
      return app.tell("It could not be imported", read.error().message);
    }
    Import& import = dialog.import.emplace(*std::move(read));
    choose_type(import, import.animated && dialog.role == ImportAs::cloth ? ImportAs::character : dialog.role);
  }
  const bool typing = ImGui::GetIO().WantTextInput;
  dialog.import ? draw_choices(*dialog.import) : paragraph("Reading the mesh…");
  ImGui::Spacing();
  const bool ready = dialog.import && is_possible(*dialog.import);
  const bool accepted = button("Import", {.lit = true, .enabled = ready, .width = px(120)});
  ImGui::SameLine();
  if (button("Cancel", {.width = px(120)}) || (!typing && was_pressed(app, GLFW_KEY_ESCAPE))) {
    app.abandoned.push_back(std::move(dialog.reading));
    return app.importing.reset();
  }
  if (accepted || (ready && !typing && was_pressed(app, GLFW_KEY_ENTER))) finish_import(app);
}

}  // namespace

void draw_dialogs(App& app) {
  // Each kind has its own window, so that none starts at the size of the last.
  const char* const wanted = app.question ? "Question" : app.browser ? "Browser" : app.importing ? "Import" : "";
  for (const std::string_view name : {"Question", "Browser", "Import"}) {
    if (name == wanted && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId)) ImGui::OpenPopup(wanted);
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({display.x / 2, display.y * 0.45F}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(px(540), display.x), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(18), px(16)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, px(6));
    const bool open = ImGui::BeginPopupModal(
        name.data(), nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar(2);
    if (!open) continue;
    landmarks().clear();  // Nothing under it can be reached.
    if (name != wanted) {
      ImGui::CloseCurrentPopup();
    } else {
      app.question ? draw_question(app) : app.browser ? draw_browser(app) : draw_import(app);
    }
    ImGui::EndPopup();
  }
}

}  // namespace supple::editor
