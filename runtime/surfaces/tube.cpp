#include "tube.h"

#include <algorithm>

#include "matrix.h"
#include "polygon.h"

namespace supple {
namespace {

constexpr float sharp_cosine = 0.501F;

// Anticlockwise, with no corner twice in a row.
std::vector<Vec3> outline_of(const TubeSettings& settings) {
  std::vector<Vec3> corners;
  for (const Vec2 corner : settings.section) corners.push_back({corner.x, corner.y, 0});
  for (int i = 0; settings.section.empty() && i < settings.sides; ++i)
    corners.push_back(Quat::about({0, 0, 1}, 360 * static_cast<float>(i) / static_cast<float>(settings.sides)) *
                      Vec3{1, 0, 0});
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  if (corners.back() == corners.front()) corners.pop_back();
  float area = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) area += cross(corners[i], corners[(i + 1) % corners.size()]).z;
  if (area < 0) std::reverse(corners.begin() + 1, corners.end());
  return corners;
}

}  // namespace

Tube::Tube(const TubeSettings& settings) : smoothing_(settings.smoothing), per_metre_(1 / settings.uv_length) {
  const std::vector<Vec3> corners = outline_of(settings);
  const std::size_t count = corners.size();
  const auto side = [&](std::size_t from) { return corners[(from + 1) % count] - corners[from % count]; };
  const auto facing = [&](std::size_t from) { return normalized(cross(side(from), {0, 0, 1})); };
  float gone = 0;
  for (std::size_t i = 0; i <= count; ++i) {
    const Vec3 before = facing(i + count - 1);
    const Vec3 after = facing(i);
    const auto add = [&](Vec3 normal, bool joined) {
      columns_.push_back({{corners[i % count].x, corners[i % count].y}, {normal.x, normal.y}, gone, joined});
    };
    if (settings.section.empty() || dot(before, after) > sharp_cosine) {
      add(normalized(before + after), i > 0);
    } else {
      if (i > 0) add(before, true);
      if (i < count) add(after, false);
    }
    gone += i < count ? length(side(i)) : 0;
  }
  for (Column& column : columns_) column.v /= gone;
  if (!settings.caps) return;
  for (const Vec3 corner : corners) corners_.push_back({corner.x, corner.y});
  triangulate(corners, cap_);
}

void Tube::connect(std::span<const Ring> rings, std::vector<std::uint32_t>& indices) const {
  indices.clear();
  std::uint32_t first = 0;
  std::uint32_t before = 0;
  for (const Ring& ring : rings) {
    for (std::uint32_t i = 0; ring.joined && i < columns_.size(); ++i) {
      if (columns_[i].joined)
        indices.insert(indices.end(),
                       {before + i - 1, before + i, first + i, before + i - 1, first + i, first + i - 1});
    }
    before = std::exchange(first, first + static_cast<std::uint32_t>(columns_.size()));
    if (!ring.capped) continue;
    for (const auto [a, b, c] : cap_)
      indices.insert(indices.end(), {first + a, first + (ring.joined ? b : c), first + (ring.joined ? c : b)});
    first += static_cast<std::uint32_t>(corners_.size());
  }
}

void Tube::sweep(std::span<const Ring> rings, std::vector<Surface::Vertex>& vertices, std::vector<Vec3>* colors) const {
  vertices.resize(rings.size() * columns_.size() +
                  static_cast<std::size_t>(std::ranges::count_if(rings, &Ring::capped)) * corners_.size());
  if (colors != nullptr) colors->clear();
  Surface::Vertex* out = vertices.data();
  for (const Ring& ring : rings) {
    const auto [x, y, z] = Mat3::of(ring.frame).columns;
    const Vec3 wide = x * ring.radius;
    const Vec3 high = y * ring.radius;
    for (const Column& column : columns_) {
      *out++ = {ring.position + wide * column.place.x + high * column.place.y,
                x * column.normal.x + y * column.normal.y,
                z,
                -1,
                {ring.u * per_metre_, column.v}};
    }
    const float side = ring.joined ? 1 : -1;
    for (std::size_t i = 0; ring.capped && i < corners_.size(); ++i) {
      const Vec2 corner = corners_[i];
      *out++ = {ring.position + wide * corner.x + high * corner.y,
                z * side,
                x,
                side,
                {0.5F + corner.x / 2, 0.5F + corner.y / 2}};
    }
    if (colors != nullptr) colors->resize(static_cast<std::size_t>(out - vertices.data()), ring.color);
  }
}

}  // namespace supple
