// Turns a running scene into frames.
#pragma once

#include <map>
#include <vector>

#include "cast.h"
#include "fluid_view.h"
#include "supple/scene.h"

namespace supple::view {

class SceneView {
 public:
  /// The scene and its handles must outlive the view.
  SceneView(const Scene& scene, const SceneHandles& handles);

  /// Focused on the actors and dynamic bodies. It points into this view, and holds until the next call.
  Frame frame(const Solver& solver);

 private:
  void add_bodies(const Solver& solver, bool dynamic, Frame& frame) const;

  const Scene& scene_;
  const SceneHandles& handles_;
  std::vector<Surface> surfaces_;
  std::map<std::size_t, FluidView> fluids_;  // By actor.
  /// By shape. Planes have none.
  std::map<const void*, Surface> solids_;
  Cast cast_;
  ParticlePositions positions_;
};

}  // namespace supple::view
