// Writing a surface into a host's own vertex and index buffers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "supple/space.h"
#include "supple/surface.h"

namespace supple::plugin {

/// Floats for each vertex, which need no alignment. Nothing between them is read or written.
struct Stream {
  void* first = nullptr;   ///< Null leaves it out.
  std::size_t stride = 0;  ///< Bytes from one vertex to the next. Zero packs them.
};

struct VertexBuffers {
  Stream positions;  ///< Three floats.
  Stream normals;    ///< Three.
  Stream tangents;   ///< Four: `cross(normal, tangent)` times the last points towards rising V.
  Stream uvs;        ///< Two.
  Stream colors;     ///< Three. White, unless it is a fluid, or a path or a mesh with colours.
  std::size_t vertex_capacity = 0;
  void* indices = nullptr;     ///< Null leaves them out, as one may while the revision stays the same.
  std::size_t index_size = 4;  ///< Bytes: 2 or 4.
  std::size_t index_capacity = 0;
};

struct SurfaceInfo {
  std::uint32_t vertices = 0;
  std::uint32_t indices = 0;
  /// Changes whenever the indices or the number of vertices do.
  std::uint32_t revision = 0;
  /// False if a buffer was too small, and then nothing was written. Empty buffers ask for the sizes alone.
  bool written = false;
  Box bounds;  ///< Of the positions that were written.
};

/// What a `Surface` or a `Ribbon` has to draw.
struct Drawable {
  DVec3 origin;
  std::span<const Surface::Vertex> vertices;
  std::span<const std::uint32_t> indices;
  std::span<const Vec3> colors;
  std::uint32_t revision = 0;

  static Drawable of(const Surface& s) { return {s.origin(), s.vertices(), s.indices(), s.colors(), s.revision()}; }
};

/// Writes it in the host's units, axes and winding, relative to `frame`, which is in the host's world.
Result<SurfaceInfo> write_vertices(const Drawable& drawable, const Space& space, const Pose& frame,
                                   const VertexBuffers& buffers);

}  // namespace supple::plugin
