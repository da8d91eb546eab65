#include "polyhedron.h"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "matrix.h"

namespace supple {
namespace {

// With this many points or fewer, looking at them all is quicker than climbing.
constexpr std::size_t few_points = 32;
// Of the hull's size: how far a triangle may lie from a face's plane and still belong to it.
constexpr double flatness = 2e-5;

template <class Range>
std::uint32_t furthest_of(const Range& among, std::span<const DVec3> points, DVec3 direction) {
  std::uint32_t best = among[0];
  double height = dot(points[best], direction);
  for (const std::uint32_t point : among) {
    const double here = dot(points[point], direction);
    best = here > height ? point : best;
    height = std::max(here, height);
  }
  return best;
}

// The outline of points in a plane, by Andrew's monotone chain.
std::vector<std::uint32_t> outline_of(std::vector<std::uint32_t> members, std::span<const DVec3> points, DVec3 normal) {
  const DVec3 across = perpendicular(normal);
  const DVec3 up = cross(normal, across);
  std::ranges::sort(members, {},
                    [&](std::uint32_t p) { return std::tuple(dot(points[p], across), dot(points[p], up), p); });
  members.erase(std::unique(members.begin(), members.end()), members.end());
  std::vector<std::uint32_t> outline;
  for (int half = 0; half < 2; ++half) {
    const std::size_t floor = outline.size() + 2;
    for (const std::uint32_t point : members) {
      while (outline.size() >= floor) {
        const DVec3 last = points[outline.back()];
        if (dot(cross(last - points[outline[outline.size() - 2]], points[point] - last), normal) > 0) break;
        outline.pop_back();
      }
      outline.push_back(point);
    }
    outline.pop_back();
    std::reverse(members.begin(), members.end());
  }
  return outline;
}

// Keeps the corners that lie furthest in evenly spread directions.
std::vector<std::uint32_t> thinned(const std::vector<std::uint32_t>& outline, std::span<const DVec3> points,
                                   DVec3 normal) {
  if (outline.size() <= Polyhedron::most_corners) return outline;
  std::vector<std::uint32_t> kept;
  for (std::size_t i = 0; i < Polyhedron::most_corners; ++i) {
    const Quat turn = Quat::about(narrow(normal), 360.0F * static_cast<float>(i) / Polyhedron::most_corners);
    kept.push_back(furthest_of(outline, points, turn * perpendicular(normal)));
  }
  return outline_of(kept, points, normal);
}

// Returns the outline of each face.
std::vector<std::vector<std::uint32_t>> merge_faces(const TriangleMesh& hull, std::span<const DVec3> points,
                                                    std::vector<DVec3>& normals, std::vector<std::uint32_t>& face_of) {
  const Buckets<> fans = triangles_at_vertices(hull.triangles, points.size());
  const auto area = [&](std::uint32_t index) {
    const Triangle& t = hull.triangles[index];
    return cross(points[t[1]] - points[t[0]], points[t[2]] - points[t[0]]);
  };
  // The largest triangles have the surest normals, so faces grow from those.
  std::vector<std::uint32_t> order(hull.triangles.size());
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::sort(order, {}, [&](std::uint32_t t) { return std::pair(-dot(area(t), area(t)), t); });
  const double tolerance = flatness * double{longest_side(bounds_of(hull.points))};
  std::vector<std::uint32_t> seen_by(points.size(), no_index);
  std::vector<std::vector<std::uint32_t>> outlines;
  for (const std::uint32_t seed : order) {
    if (face_of[seed] != no_index) continue;
    const auto face = static_cast<std::uint32_t>(normals.size());
    const DVec3 normal = normals.emplace_back(normalized(area(seed), {0, 1, 0}));
    face_of[seed] = face;
    std::vector<std::uint32_t> members(hull.triangles[seed].begin(), hull.triangles[seed].end());
    const auto in_plane = [&](std::uint32_t p) {
      return std::abs(dot(points[p] - points[members[0]], normal)) <= tolerance;
    };
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
    for (std::size_t next = 0; next < members.size(); ++next) {
      if (std::exchange(seen_by[members[next]], face) == face) continue;
      for (const std::uint32_t other : fans[members[next]]) {
        const Triangle& t = hull.triangles[other];
        if (face_of[other] != no_index || dot(area(other), normal) < 0 || !std::ranges::all_of(t, in_plane)) continue;
        face_of[other] = face;
        members.insert(members.end(), t.begin(), t.end());
      }
    }
    outlines.push_back(thinned(outline_of(members, points, normal), points, normal));
  }
  return outlines;
}

}  // namespace

Polyhedron::Polyhedron(const TriangleMesh& hull) {
  for (const Vec3 point : hull.points)
    centre += points.emplace_back(widen(point)) / static_cast<double>(hull.points.size());
  std::vector<std::uint32_t> face_of(hull.triangles.size(), no_index);
  const auto outlines = merge_faces(hull, points, normals, face_of);
  corners.fill(outlines.size(), [&](const auto& put) {
    for (std::size_t face = 0; face < outlines.size(); ++face) {
      for (const std::uint32_t point : outlines[face]) put(face, point);
    }
  });
  const auto for_each_corner = [&](const auto& visit) {
    for (std::uint32_t triangle = 0; triangle < hull.triangles.size(); ++triangle) {
      for (std::uint32_t corner = 0; corner < 3; ++corner) visit(Side{triangle, corner});
    }
  };
  faces_at.fill(points.size(), [&](const auto& put) {
    for_each_corner([&](Side side) { put(side.from(hull.triangles), face_of[side.triangle]); });
  });
  seeds_.resize(points.size());
  std::iota(seeds_.begin(), seeds_.end(), 0U);
  if (points.size() <= few_points) return;
  neighbours_.fill(points.size(), [&](const auto& put) {
    for_each_corner([&](Side side) { put(side.from(hull.triangles), side.to(hull.triangles)); });
  });
  std::vector<std::uint32_t> extremes(8);
  for (std::size_t i = 0; i < 8; ++i)
    extremes[i] = furthest_of(seeds_, points, {i & 1 ? 1.0 : -1, i & 2 ? 1.0 : -1, i & 4 ? 1.0 : -1});
  seeds_ = std::move(extremes);
}

std::uint32_t Polyhedron::furthest(DVec3 direction) const {
  std::uint32_t best = furthest_of(seeds_, points, direction);
  while (neighbours_.size() != 0) {
    const std::uint32_t next = furthest_of(neighbours_[best], points, direction);
    if (!(dot(points[next], direction) > dot(points[best], direction))) break;
    best = next;
  }
  return best;
}

std::uint32_t Polyhedron::face_towards(std::uint32_t point, DVec3 direction) const {
  return furthest_of(faces_at[point], normals, direction);
}

}  // namespace supple
