// What `supple run --bake` writes: all that `supple render` would draw but the foam, as an animated glTF.
#pragma once

#include <map>

#include "interrupts.h"
#include "scene_view.h"
#include "simulation.h"
#include "supple/baking.h"

namespace supple::cli {

class BakedScene {
 public:
  /// The simulation must stay where it is.
  explicit BakedScene(const Simulation& simulation)
      : simulation_(simulation), view_(simulation.scene, simulation.handles) {}

  Status sample(int frame);
  Status save(const std::filesystem::path& file) const {
    const InterruptDelay delay;
    return bake_.save(file);
  }

 private:
  Result<std::size_t> object_for(const view::Model& model);
  Status sample_planes(const view::Frame& frame);
  Status sample_model(const view::Model& model);

  const Simulation& simulation_;
  view::SceneView view_;
  Bake bake_;
  std::vector<Surface::Vertex> plane_;
  std::map<const Surface::Vertex*, std::size_t> solids_;
  std::map<const std::string*, std::size_t> objects_;
};

}  // namespace supple::cli
