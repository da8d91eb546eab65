// A small host for a world.
#pragma once

#include "supple/world.h"
#include "test.h"

using namespace supple::plugin;

struct HostMesh {
  std::vector<Surface::Vertex> vertices;
  std::vector<std::uint32_t> indices;
  SurfaceInfo info;

  Points points() const {
    Points all;
    for (const Surface::Vertex& vertex : vertices) all.push_back(widen(vertex.position));
    return all;
  }
};

/// In the world, unless `frame` is unset.
inline HostMesh mesh_of(World& world, ComponentId actor, const std::optional<Pose>& frame = Pose{}) {
  const SurfaceInfo sizes = must(world.write_surface(actor, {}));
  HostMesh mesh = {std::vector<Surface::Vertex>(sizes.vertices), std::vector<std::uint32_t>(sizes.indices)};
  Surface::Vertex& first = mesh.vertices.front();
  constexpr std::size_t stride = sizeof first;
  mesh.info = must(world.write_surface(actor,
                                       {{&first.position, stride},
                                        {&first.normal, stride},
                                        {&first.tangent, stride},
                                        {&first.uv, stride},
                                        {},
                                        sizes.vertices,
                                        mesh.indices.data(),
                                        4,
                                        sizes.indices},
                                       frame));
  return mesh;
}

inline void tick(World& world, int frames = 1) {
  for (int frame = 0; frame < frames; ++frame) {
    must(world.before_physics(1.0 / 60));
    world.after_physics();
  }
}

/// Its user pointers are to `ObjectState`s.
inline WorldDefinition with_objects(Space space = {}) {
  return {.space = space,
          .threads = 1,
          .objects = {[](void* user, ObjectState& state) { state = *static_cast<ObjectState*>(user); },
                      [](void* user, const ObjectState& state) { *static_cast<ObjectState*>(user) = state; }}};
}
