#include "scene_view.h"

#include <array>

namespace supple::view {
namespace {

constexpr std::array<Vec3, 5> palette = {{{0.80F, 0.25F, 0.22F},
                                          {0.22F, 0.47F, 0.72F},
                                          {0.93F, 0.69F, 0.20F},
                                          {0.27F, 0.60F, 0.44F},
                                          {0.55F, 0.38F, 0.68F}}};

}  // namespace

SceneView::SceneView(const Scene& scene, const SceneHandles& handles) : scene_(scene), handles_(handles) {
  for (const Scene::Actor& actor : scene.actors) surfaces_.emplace_back(actor.cooked);
}

Frame SceneView::frame(const Solver& solver) {
  Frame frame;
  for (std::size_t i = 0; i < surfaces_.size(); ++i) {
    Surface& surface = surfaces_[i];
    if (!solver.read_positions(handles_.actors[i], positions_) || !surface.update(positions_)) continue;
    frame.models.push_back({surface.vertices(),
                            surface.indices(),
                            {surface.origin()},
                            scene_.actors[i].color.value_or(palette[i % palette.size()])});
  }
  frame.focus = focus_on(frame.models);
  for (const Scene::Body& body : scene_.bodies) frame.grounds.push_back(body.collider.pose);
  // With no floor in the scene, the grid goes at zero, or lower if that would hide something.
  const double lowest = frame.focus.centre.y - double{frame.focus.radius};
  if (frame.grounds.empty()) frame.grounds.push_back({{0, std::min(lowest, 0.0), 0}});
  return frame;
}

}  // namespace supple::view
