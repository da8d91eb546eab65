// Linear blend skinning, of a skin's particles by joints and of a drawn mesh by particles.
#ifndef SUPPLE_BLEND_H
#define SUPPLE_BLEND_H

#include <cstring>

#include "block.h"
#include "supple/surface.h"

namespace supple {

/// A vertex at rest. Its slots are the first rows of its four transforms, which have three rows each.
struct Blend {
  static constexpr std::size_t arity = 4;
  enum Field : std::size_t {
    weights = 0,
    position = 4,
    tangent = 7,
    bitangent = 10,  ///< The normal crossed with the tangent.
    handedness = 13,
    uv = 14,
    field_count = 16
  };
};

/// In order, eight to a block.
std::vector<Block<Blend>> pack_blends(std::span<const Surface::Vertex> vertices,
                                      std::span<const Influences> influences);

/// The three rows of its matrix.
inline void put_rows(const Transform& t, Float4* rows) {
  const auto& [x, y, z] = t.axes;
  rows[0] = {x.x, y.x, z.x, t.origin.x};
  rows[1] = {x.y, y.y, z.y, t.origin.y};
  rows[2] = {x.z, y.z, z.z, t.origin.z};
}

/// It writes either `vertices`, or `points` and `normals`.
struct BlendSweep {
  const Float4* rows;
  std::size_t count;
  Surface::Vertex* vertices;
  Float4* points;
  Float4* normals;
};

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

template <class R>
struct Blended {
  V3<R> position;
  V3<R> normal;
  V3<R> tangent;
};

// The normal comes from the two tangents, so that it stays square to a surface that is stretched.
template <class R>
HWY_INLINE Blended<R> blend_lanes(const auto& row_of, const auto& field) {
  const auto vector = [&](std::size_t i) { return V3<R>{field(i), field(i + 1), field(i + 2)}; };
  R parts[3][3];
  HWY_UNROLL(3)
  for (std::size_t axis = 0; axis < 3; ++axis) {
    V4<R> row = {splat<R>({}), R(0)};
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < Blend::arity; ++i) {
      const V4<R> own = row_of(i, axis);
      const R weight = field(Blend::weights + i);
      row = {row.xyz + own.xyz * weight, row.w + own.w * weight};
    }
    parts[0][axis] = dot(row.xyz, vector(Blend::position)) + row.w;
    parts[1][axis] = dot(row.xyz, vector(Blend::tangent));
    parts[2][axis] = dot(row.xyz, vector(Blend::bitangent));
  }
  const auto direction = [](const V3<R>& v) { return v * (R(1) / sqrt(dot(v, v) + R(tiny))); };
  const V3<R> tangent = {parts[1][0], parts[1][1], parts[1][2]};
  return {{parts[0][0], parts[0][1], parts[0][2]},
          direction(cross(tangent, V3<R>{parts[2][0], parts[2][1], parts[2][2]})),
          direction(tangent)};
}

template <class R>
void blend_vertices(std::span<const Block<Blend>> blocks, const BlendSweep& sweep) {
  using L = Lanes<R>;
  static_assert(sizeof(Surface::Vertex) == 3 * sizeof(Float4));
  static constexpr std::uint32_t strides[block_lanes] = {0, 48, 96, 144, 192, 240, 288, 336};
  for (std::size_t first = 0; first < sweep.count; first += L::count) {
    const Block<Blend>& block = blocks[first / block_lanes];
    const auto lane = static_cast<std::uint32_t>(first % block_lanes);
    const auto [position, normal, tangent] = blend_lanes<R>(
        [&](std::size_t i, std::size_t axis) { return L::gather(sweep.rows + axis, &block.offsets[i][lane]); },
        [&](std::size_t i) { return load_row<R>(block.fields[i], lane); });
    Float4 out[3 * L::count];
    const auto copy = [&](void* to, const Float4* from, std::size_t size) {
      if (first + L::count <= sweep.count) return std::memcpy(to, from, size * L::count);
      return std::memcpy(to, from, size * (sweep.count - first));
    };
    if (sweep.vertices == nullptr) {
      L::store({position, R(0)}, out);
      L::store({normal, R(0)}, out + L::count);
      copy(sweep.points + first, out, sizeof(Float4));
      copy(sweep.normals + first, out + L::count, sizeof(Float4));
      continue;
    }
    const V3<R> rest = load_rows<R>(block.fields, lane, Blend::handedness);
    L::scatter({position, normal.x}, out, strides);
    L::scatter({{normal.y, normal.z, tangent.x}, tangent.y}, out + 1, strides);
    L::scatter({{tangent.z, rest.x, rest.y}, rest.z}, out + 2, strides);
    copy(sweep.vertices + first, out, sizeof(Surface::Vertex));
  }
}

}  // namespace supple::HWY_NAMESPACE
#endif
