#include "supple/vertex_buffers.h"

#include <algorithm>
#include <cstring>

#include "pose.h"
#include "supple/geometry/bounds.h"
#include "validation.h"

namespace supple::plugin {
namespace {

Status check_stream(const Stream& stream, std::size_t floats, const char* name) {
  if (stream.first == nullptr || stream.stride == 0 || stream.stride >= floats * sizeof(float)) return {};
  return invalid("the stride of the " + std::string(name) + " is in bytes, and must be at least " +
                     std::to_string(floats * sizeof(float)),
                 name);
}

template <class Value>
void put_vertex(const Stream& stream, std::size_t vertex, const Value& value) {
  if (stream.first == nullptr) return;
  const std::size_t stride = stream.stride == 0 ? sizeof value : stream.stride;
  std::memcpy(static_cast<std::byte*>(stream.first) + vertex * stride, &value, sizeof value);
}

template <class Index>
void put_indices(std::span<const std::uint32_t> indices, bool reversed, void* out) {
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const std::array triangle = {static_cast<Index>(indices[i]), static_cast<Index>(indices[i + (reversed ? 2 : 1)]),
                                 static_cast<Index>(indices[i + (reversed ? 1 : 2)])};
    put_vertex({out}, i / 3, triangle);
  }
}

}  // namespace

Result<SurfaceInfo> write_vertices(const Drawable& drawable, const Space& space, const Pose& frame,
                                   const VertexBuffers& buffers) {
  SUPPLE_TRY(space.check());
  SUPPLE_TRY(validate(space.from_host(frame)));
  SUPPLE_TRY(check_stream(buffers.positions, 3, "positions"));
  SUPPLE_TRY(check_stream(buffers.normals, 3, "normals"));
  SUPPLE_TRY(check_stream(buffers.tangents, 4, "tangents"));
  SUPPLE_TRY(check_stream(buffers.uvs, 2, "uvs"));
  SUPPLE_TRY(check_stream(buffers.colors, 3, "colors"));
  SurfaceInfo info = {static_cast<std::uint32_t>(drawable.vertices.size()),
                      static_cast<std::uint32_t>(drawable.indices.size()), drawable.revision};
  if (buffers.indices != nullptr) {
    if (buffers.index_size != 2 && buffers.index_size != 4) return invalid("an index has 2 or 4 bytes", "index_size");
    if (buffers.index_size == 2 && info.vertices > 65536)
      return invalid("this surface has over 65,536 vertices; give it indices of 4 bytes", "index_size");
    if (info.indices > buffers.index_capacity) return info;
  }
  if (info.vertices > buffers.vertex_capacity) return info;

  const Quat back = normalized(frame.rotation).inverse();
  const Transform turn = {{back * space.axes[0], back * space.axes[1], back * space.axes[2]}};
  const Vec3 shift = narrow(back * (space.to_host(drawable.origin) - frame.position));
  const float mirror = space.v_down ? -space.handedness() : space.handedness();
  for (std::size_t i = 0; i < info.vertices; ++i) {
    const Surface::Vertex& vertex = drawable.vertices[i];
    const Vec3 position = shift + turn.direction(vertex.position) * space.units_per_metre;
    info.bounds = i == 0 ? Box{position, position} : merged(info.bounds, position);
    put_vertex(buffers.positions, i, position);
    put_vertex(buffers.normals, i, turn.direction(vertex.normal));
    const Vec3 tangent = turn.direction(vertex.tangent);
    put_vertex(buffers.tangents, i, std::array{tangent.x, tangent.y, tangent.z, vertex.handedness * mirror});
    put_vertex(buffers.uvs, i, space.convert_uv(vertex.uv));
    put_vertex(buffers.colors, i, i < drawable.colors.size() ? drawable.colors[i] : Vec3{1, 1, 1});
  }
  if (buffers.indices != nullptr) {
    (buffers.index_size == 2 ? put_indices<std::uint16_t>
                             : put_indices<std::uint32_t>)(drawable.indices, space.clockwise, buffers.indices);
  }
  info.written = true;
  return info;
}

}  // namespace supple::plugin
