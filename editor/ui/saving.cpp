// Saving, and the questions that go with it.
#include <fmt/format.h>

#include <algorithm>

#include "app.h"
#include "supple/files/problems.h"

namespace supple::editor {
namespace {

using Then = std::function<void()>;

std::string listed_names(const std::vector<fs::path>& files) {
  constexpr std::size_t most = 6;
  std::string text;
  for (std::size_t i = 0; i < std::min(files.size(), most); ++i)
    text += (i == 0 ? "" : i + 1 == files.size() ? " and " : ", ") + path_text(files[i].filename());
  return files.size() > most ? fmt::format("{} and {} more", text, files.size() - most) : text;
}

void save_blueprint_elsewhere(App& app, const fs::path& blueprint, const Then& then) {
  const auto write = [&app, blueprint, then](const fs::path& file) {
    const Status status = app.state->document.save_copy(blueprint, file);
    if (status) return save(app, then);
    app.question = {
        "It could not be saved",
        status.error().message + "\n\nYour work is still here.",
        {{"Save elsewhere", [&app, blueprint, then] { save_blueprint_elsewhere(app, blueprint, then); }}, {"Cancel"}}};
  };
  const Document& document = app.state->document;
  browse(app, "Save a copy of " + path_text(blueprint.filename()), FileKind::yaml, write,
         path_text(document.name_for_copy(blueprint, document.main_file()).filename()));
}

// `again` repeats what has just been tried, for once the file has been checked out.
void finish_saving(App& app, const Status& status, const Then& elsewhere, const Then& again, const Then& then) {
  if (status) return then ? then() : void();
  if (!app.state->conflicts.empty()) return;
  app.question = {"It could not be saved",
                  status.error().message + "\n\nYour work is still here.",
                  {{"Save elsewhere", elsewhere}, {"Try again", again}, {"Cancel"}}};
}

void write_as(App& app, const fs::path& file, SharedEdits shared, const Then& then) {
  finish_saving(
      app, app.state->save_as(file, shared), [&app, then] { save_as(app, then); },
      [&app, file, shared, then] { write_as(app, file, shared, then); }, then);
}

void ask_about_shared_edits(App& app, const fs::path& file, const Then& then) {
  const Document& document = app.state->document;
  const std::vector<fs::path> shared = document.shared_edits();
  if (shared.empty()) return write_as(app, file, SharedEdits::copy, then);
  const auto answer = [&](SharedEdits how) { return [&app, file, how, then] { write_as(app, file, how, then); }; };
  std::vector<fs::path> copies(shared.size());
  std::ranges::transform(shared, copies.begin(), [&](const fs::path& blueprint) {
    return document.name_for_copy(blueprint, identity_of(file));
  });
  const bool is_one = shared.size() == 1;
  app.question = {is_one ? "Copy the blueprint too?" : "Copy the blueprints too?",
                  fmt::format("You have changed {}, which other scenes may use.\n\nCopy saves the changes as {}, for "
                              "this scene alone. Overwrite changes every scene that uses {}.",
                              listed_names(shared), listed_names(copies), is_one ? "it" : "them"),
                  {{"Copy", answer(SharedEdits::copy)}, {"Overwrite", answer(SharedEdits::original)}, {"Cancel"}}};
}

}  // namespace

void save(App& app, const std::function<void()>& then) {
  const Document& document = app.state->document;
  if (document.is_untitled()) return save_as(app, then);
  // If only blueprints are in the way, the scene can keep its name.
  const auto elsewhere = [&app, then] {
    const std::vector<fs::path> blocked = app.state->document.unwritable_edits();
    const std::vector<fs::path> shared = app.state->document.shared_edits();
    const auto is_shared = [&](const fs::path& file) { return std::ranges::count(shared, file) != 0; };
    if (blocked.empty() || !std::ranges::all_of(blocked, is_shared)) return save_as(app, then);
    save_blueprint_elsewhere(app, blocked[0], then);
  };
  finish_saving(
      app, app.state->save(), elsewhere, [&app, then] { save(app, then); }, then);
}

void save_as(App& app, const std::function<void()>& then) {
  const Document& document = app.state->document;
  const std::string name = !document.is_untitled()             ? path_text(document.main_file().filename())
                           : count_of(document, "actors") != 0 ? name_of(document, {"actors", 0}) + ".yaml"
                                                               : "scene.yaml";
  browse(
      app, "Save as", FileKind::yaml, [&app, then](const fs::path& file) { ask_about_shared_edits(app, file, then); },
      name);
}

}  // namespace supple::editor
