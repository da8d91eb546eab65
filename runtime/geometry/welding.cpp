#include "supple/geometry/welding.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "polygon.h"
#include "spelling.h"
#include "validation.h"

namespace supple {
namespace {

Status check_mesh(const Mesh& mesh) {
  const auto fault = [](const std::string& what) { return invalid("the mesh " + what, "mesh"); };
  if (mesh.positions.size() > Mesh::max_vertices || mesh.corners.size() > std::size_t{Mesh::max_vertices} * 8) {
    return fault("is larger than the limit of " + std::to_string(Mesh::max_vertices) + " vertices; decimate it");
  }
  const auto sane = [](Vec3 v) { return std::abs(v.x) < 1e15F && std::abs(v.y) < 1e15F && std::abs(v.z) < 1e15F; };
  if (!std::all_of(mesh.positions.begin(), mesh.positions.end(), sane) ||
      !std::all_of(mesh.normals.begin(), mesh.normals.end(), sane) ||
      !std::all_of(mesh.uvs.begin(), mesh.uvs.end(), [&](Vec2 uv) {
        return sane({uv.x, uv.y, 0});
      })) {
    return fault("has a coordinate that is not a number, or is beyond 1e15");
  }
  if (std::accumulate(mesh.face_sizes.begin(), mesh.face_sizes.end(), std::size_t{0}) != mesh.corners.size()) {
    return fault("has face sizes that do not add up to its number of corners");
  }
  if (!std::ranges::all_of(mesh.colors, sane)) return fault("has a colour that is not a number");
  if (std::any_of(mesh.face_sizes.begin(), mesh.face_sizes.end(), [](auto n) { return n > Mesh::max_face_corners; })) {
    return fault("has a face with more than " + std::to_string(Mesh::max_face_corners) + " corners; triangulate it");
  }
  for (const Mesh::Corner& corner : mesh.corners) {
    if (corner.position >= mesh.positions.size() || (corner.uv != no_index && corner.uv >= mesh.uvs.size()) ||
        (corner.normal != no_index && corner.normal >= mesh.normals.size())) {
      return fault("has a face that uses a vertex, UV or normal past the end of its list");
    }
  }
  return {};
}

// For each item, the first one with an equal key.
template <class Key>
std::vector<std::uint32_t> first_equals(const std::vector<Key>& keys) {
  std::vector<std::uint32_t> order(keys.size());
  std::iota(order.begin(), order.end(), 0U);
  std::stable_sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) { return keys[a] < keys[b]; });
  std::vector<std::uint32_t> first(keys.size());
  for (std::size_t i = 0; i < order.size(); ++i) {
    first[order[i]] = i > 0 && keys[order[i]] == keys[order[i - 1]] ? first[order[i - 1]] : order[i];
  }
  return first;
}

class Welder {
 public:
  explicit Welder(const Mesh& mesh) : mesh_(mesh) {
    std::vector<std::array<float, 3>> keys;
    keys.reserve(mesh.positions.size());
    for (const Vec3 p : mesh.positions) keys.push_back({p.x, p.y, p.z});
    first_equal_ = first_equals(keys);
  }

  WeldedMesh run() {
    cut_faces();
    number_points();
    drop_repeats();
    note(orient_consistently(out_.triangles, out_.points.size()), "turned", "triangle", "triangles",
         "to match the winding around it, for the simulation only");
    return std::move(out_);
  }

 private:
  std::uint32_t vertex_at(std::uint32_t corner) const { return first_equal_[mesh_.corners[corner].position]; }

  void note(std::size_t count, std::string_view verb, std::string_view one, std::string_view many,
            std::string_view why) {
    if (count != 0)
      out_.repairs.push_back(std::string(verb) + " " + counted(count, one, many) + " " + std::string(why));
  }

  void cut_faces() {
    std::vector<std::uint32_t> ring;
    std::vector<Vec3> points;
    std::vector<Triangle> cut;
    std::size_t collapsed = 0;
    std::size_t polygons = 0;
    std::uint32_t end = 0;
    for (const std::uint32_t size : mesh_.face_sizes) {
      const std::uint32_t first = std::exchange(end, end + size);
      ring.clear();
      points.clear();
      cut.clear();
      for (std::uint32_t corner = first; corner < end; ++corner) {
        if (vertex_at(corner) == vertex_at(corner + 1 == end ? first : corner + 1)) continue;
        ring.push_back(corner);
        points.push_back(mesh_.positions[vertex_at(corner)]);
      }
      triangulate(points, cut);
      const std::size_t before = out_.drawn.size();
      for (const auto [a, b, c] : cut) {
        if (points[a] == points[b] || points[b] == points[c] || points[c] == points[a]) continue;
        out_.drawn.push_back({ring[a], ring[b], ring[c]});
      }
      collapsed += out_.drawn.size() == before ? 1U : 0U;
      polygons += out_.drawn.size() > before + 1 ? 1U : 0U;
    }
    note(polygons, "cut", "quad or polygon", "quads or polygons", "into triangles");
    note(collapsed, "dropped", "face", "faces", "with fewer than three distinct corners");
  }

  void number_points() {
    std::vector<bool> used(mesh_.positions.size());
    for (const Triangle& triangle : out_.drawn) {
      for (const std::uint32_t corner : triangle) used[vertex_at(corner)] = true;
    }
    std::size_t unused = 0;
    out_.point_at_vertex.assign(mesh_.positions.size(), no_index);
    for (std::uint32_t vertex = 0; vertex < mesh_.positions.size(); ++vertex) {
      if (!used[first_equal_[vertex]]) {
        ++unused;
      } else if (first_equal_[vertex] != vertex) {
        out_.point_at_vertex[vertex] = out_.point_at_vertex[first_equal_[vertex]];
      } else {
        out_.point_at_vertex[vertex] = static_cast<std::uint32_t>(out_.points.size());
        out_.points.push_back(mesh_.positions[vertex]);
      }
    }
    note(mesh_.positions.size() - unused - out_.points.size(), "welded", "vertex", "vertices",
         "to another in the same place");
    note(unused, "left out", "vertex", "vertices", "that no face uses");
  }

  void drop_repeats() {
    std::vector<Triangle> all = out_.drawn;
    for (Triangle& triangle : all) {
      for (std::uint32_t& index : triangle) index = out_.point_at_vertex[vertex_at(index)];
    }
    std::vector<Triangle> keys = all;
    for (Triangle& key : keys) std::sort(key.begin(), key.end());
    const std::vector<std::uint32_t> first = first_equals(keys);
    for (std::uint32_t i = 0; i < all.size(); ++i) {
      if (first[i] == i) out_.triangles.push_back(all[i]);
    }
    note(all.size() - out_.triangles.size(), "found", "repeated triangle", "repeated triangles",
         "and simulated each once");
  }

  const Mesh& mesh_;
  std::vector<std::uint32_t> first_equal_;
  WeldedMesh out_;
};

}  // namespace

Result<WeldedMesh> weld(const Mesh& mesh) {
  SUPPLE_TRY(check_mesh(mesh));
  WeldedMesh welded = Welder(mesh).run();
  if (welded.triangles.empty()) return invalid("the mesh has no face with three distinct corners", "mesh");
  return welded;
}

}  // namespace supple
