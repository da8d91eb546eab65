// supple render
#include <fmt/format.h>

#include "headless_context.h"
#include "outputs.h"
#include "renderer.h"
#include "scene_view.h"
#include "simulation.h"

namespace supple::cli {

Status render(const RenderOptions& options) {
  const std::filesystem::path extension = std::filesystem::path(options.output).extension();
  if (extension != ".png" && extension != ".PNG") {
    return Error{ErrorCode::invalid_value, "pictures are written as PNG; end the output's name in .png", {}};
  }
  Result<Simulation> simulation = Simulation::load(options);
  if (!simulation) return simulation.error();
  if (Status safe = check_output("-o", options.output, simulation->inputs); !safe) return safe;
  if (!simulation->context) {
    auto context = view::HeadlessContext::create();
    if (!context) return context.error();
    simulation->context = *std::move(context);
  }
  const auto renderer = view::Renderer::create(options.width, options.height);
  if (!renderer) return renderer.error();
  if (Status ran = simulation->run(options.frames, [](int /*frame*/) { return Status(); }); !ran) return ran;

  view::SceneView scene_view(simulation->scene, simulation->handles, simulation->gpu);
  view::Frame frame = scene_view.frame(simulation->solver);
  frame.camera = options.camera;
  (*renderer)->draw(frame);
  Status saved = write_output(options.output, view::encode_png((*renderer)->read()));
  if (saved) fmt::print("Drew frame {} to {}.\n", options.frames, options.output);
  return saved;
}

}  // namespace supple::cli
