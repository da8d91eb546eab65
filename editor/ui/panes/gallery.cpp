// The sample browser: the editor's viewport, timeline and plots beside a list of the samples, with nothing to edit.
#include <fmt/format.h>

#include "app.h"
#include "supple/files/problems.h"
#include "widgets.h"

namespace supple::editor {
namespace {

std::string census_of(const Preview& preview) {
  std::size_t particles = 0;
  for (const ParticlePositions& actor : preview.still().actors) particles += actor.size();
  const Scene& scene = *preview.build()->scene;
  const auto bodies = std::ranges::count_if(scene.bodies, [](const Scene::Body& body) { return body.moves(); });
  const int threads = preview.solver().threads();
  return fmt::format("{} particles, {} moving {}\n{} substeps, {} on {} thread{}", particles, bodies,
                     bodies == 1 ? "body" : "bodies", scene.settings.substeps, preview.solver().isa(), threads,
                     threads == 1 ? "" : "s");
}

}  // namespace

std::string name_of(const Sample& sample) { return spoken(path_text(sample.file.stem())); }

void show_sample(App& app, std::size_t index) {
  once_saved(app, [&app, index] {
    if (index >= app.samples.size())
      return app.tell("There are no samples", "They belong in " + path_text(shipped_folder() / "samples") + ".");
    Result<Document> copy = untitled_copy(app.samples[index].file, app.folder);
    if (!copy) return app.tell("It could not be opened", copy.error().message);
    const ToolKind tool = app.sample ? app.tool_kind : ToolKind::grab;
    take_up(app, *std::move(copy));
    app.sample = index;
    app.state->select({});
    app.use_tool(tool);
  });
}

// It starts on the one that `./dev run` does, which is light enough for any machine.
void browse_samples(App& app) {
  const auto first = std::ranges::find(app.samples, "breeze", [](const Sample& sample) { return sample.file.stem(); });
  show_sample(app, first != app.samples.end() ? static_cast<std::size_t>(first - app.samples.begin()) : 0);
}

void turn_sample(App& app, bool forward) {
  show_sample(app, (app.sample.value_or(0) + (forward ? 1 : app.samples.size() - 1)) % app.samples.size());
}

void draw_sample_list(App& app) {
  for (std::size_t i = 0; i < app.samples.size(); ++i) {
    if (list_row(name_of(app.samples[i]), i == app.sample)) app.then = [&app, i] { show_sample(app, i); };
    if (i == app.sample && std::exchange(app.listed_sample, i) != i && !ImGui::IsItemVisible()) ImGui::SetScrollHereY();
  }
}

void draw_sample_notes(App& app) {
  if (!app.sample) return;
  const Sample& sample = app.samples[*app.sample];
  title(name_of(sample));
  paragraph(sample.about, ImGui::GetStyleColorVec4(ImGuiCol_Text));
  if (app.state->preview.build() != nullptr) paragraph(census_of(app.state->preview));
  if (!app.state->is_broken()) return;
  for (const Problem& problem : app.state->problems()) {
    paragraph(problem.message, colors::error);
    landmark("Error");
  }
}

}  // namespace supple::editor
