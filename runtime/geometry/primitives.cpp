// Meshes made from a few numbers.
#include <algorithm>
#include <array>
#include <map>

#include "supple/mesh.h"

namespace supple {
namespace {

void add_triangle(Mesh& mesh, std::array<std::uint32_t, 3> vertices, bool with_uvs) {
  for (const std::uint32_t vertex : vertices) mesh.corners.push_back({vertex, with_uvs ? vertex : no_index});
  mesh.face_sizes.push_back(3);
}

}  // namespace

Mesh make_sheet(std::uint32_t columns, std::uint32_t rows, float width, float depth) {
  columns = std::max(columns, 2U);
  rows = std::max(rows, 2U);
  Mesh mesh;
  for (std::uint32_t row = 0; row < rows; ++row) {
    for (std::uint32_t column = 0; column < columns; ++column) {
      const float u = static_cast<float>(column) / static_cast<float>(columns - 1);
      const float v = static_cast<float>(row) / static_cast<float>(rows - 1);
      mesh.positions.push_back({u * width, 0, v * depth});
      mesh.uvs.push_back({u, 1 - v});
      if (row + 1 == rows || column + 1 == columns) continue;
      const std::uint32_t a = row * columns + column;
      const std::uint32_t b = a + 1;
      const std::uint32_t d = a + columns;
      const std::uint32_t c = d + 1;
      const bool odd = (row + column) % 2 == 1;
      add_triangle(mesh, odd ? std::array{a, c, b} : std::array{a, d, b}, true);
      add_triangle(mesh, odd ? std::array{a, d, c} : std::array{b, d, c}, true);
    }
  }
  return mesh;
}

// An octahedron whose faces are cut into triangles and pushed out.
Mesh make_ball(float radius, std::uint32_t divisions) {
  const int n = static_cast<int>(std::max(divisions, 1U));
  Mesh mesh;
  std::map<std::array<int, 3>, std::uint32_t> numbers;
  const auto spread = [n](int steps) {  // A sine evens out the triangles' sizes.
    return Quat::about({1, 0, 0}, 180.0F * static_cast<float>(steps) / static_cast<float>(n)).x;
  };
  for (int octant = 0; octant < 8; ++octant) {
    const std::array<int, 3> sign = {octant % 2 * 2 - 1, octant / 2 % 2 * 2 - 1, octant / 4 * 2 - 1};
    const auto vertex = [&](int i, int j) {
      const std::array<int, 3> at = {sign[0] * i, sign[1] * j, sign[2] * (n - i - j)};
      const auto [entry, is_new] = numbers.try_emplace(at, static_cast<std::uint32_t>(mesh.positions.size()));
      if (is_new) mesh.positions.push_back(normalized(Vec3{spread(at[0]), spread(at[1]), spread(at[2])}) * radius);
      return entry->second;
    };
    const auto add = [&](std::array<std::uint32_t, 3> triangle) {
      if (sign[0] * sign[1] * sign[2] < 0) std::swap(triangle[1], triangle[2]);
      add_triangle(mesh, triangle, false);
    };
    for (int i = 0; i < n; ++i) {
      for (int j = 0; i + j < n; ++j) {
        add({vertex(i, j), vertex(i + 1, j), vertex(i, j + 1)});
        if (i + j + 1 < n) add({vertex(i + 1, j), vertex(i + 1, j + 1), vertex(i, j + 1)});
      }
    }
  }
  return mesh;
}

}  // namespace supple
