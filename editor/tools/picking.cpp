#include "picking.h"

#include "supple/geometry/triangle_mesh.h"

namespace supple::editor {
namespace {

// By the number of crossings to its right.
bool is_enclosed(Vec2 point, std::span<const Vec2> outline) {
  bool inside = false;
  for (std::size_t i = 0, before = outline.size() - 1; i < outline.size(); before = i++) {
    const Vec2 a = outline[i];
    const Vec2 b = outline[before];
    if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y))
      inside = !inside;
  }
  return inside;
}

// A bit for each side of the square round a pixel that a point is beyond. What has a bit at every corner misses it.
std::vector<std::uint8_t> sides_of(std::span<const Lens::Image> images, Vec2 pixel, float slack) {
  std::vector<std::uint8_t> sides(images.size());
  for (std::size_t i = 0; i < images.size(); ++i) {
    const Vec2 off = images[i].pixel - pixel;
    sides[i] = static_cast<std::uint8_t>((off.x < -slack ? 1 : 0) | (off.x > slack ? 2 : 0) | (off.y < -slack ? 4 : 0) |
                                         (off.y > slack ? 8 : 0));
  }
  return sides;
}

}  // namespace

std::optional<float> cast_at(const Surface& surface, const Pose& pose, const Ray& ray) {
  const Vec3 origin = pose.to_local(ray.origin) - narrow(surface.origin());
  const Vec3 direction = pose.rotation.inverse() * ray.direction;
  const auto corner = [&](std::size_t index) { return surface.vertices()[surface.indices()[index]].position; };
  std::optional<float> nearest;
  for (std::size_t i = 0; i < surface.indices().size(); i += 3) {
    const std::optional<float> along = cast_at_triangle(origin, direction, {corner(i), corner(i + 1), corner(i + 2)});
    if (along && (!nearest || along < nearest)) nearest = along;
  }
  return nearest;
}

Picker::Picker(const WeldedPoints& welded, const ParticlePositions& points, const Camera& camera)
    : welded_(welded), points_(points), camera_(camera), lens_(camera.lens(points.origin)), images_(welded.size()) {
  std::ranges::transform(points.offsets, images_.begin(), lens_);
}

std::optional<Pick> Picker::on_triangle(Vec2 pixel) const {
  const std::vector<std::uint8_t> sides = sides_of(images_, pixel, 0.01F);
  const Vec3 direction = camera_.ray(pixel).direction;
  const std::vector<Vec3>& at = points_.offsets;
  float nearest = 3e38F;
  const Triangle* found = nullptr;
  for (const Triangle& t : welded_.triangles) {
    if ((sides[t[0]] & sides[t[1]] & sides[t[2]]) != 0) continue;
    const float along = cast_at_triangle(lens_.eye, direction, {at[t[0]], at[t[1]], at[t[2]]}).value_or(3e38F);
    if (along >= nearest) continue;
    nearest = along;
    found = &t;
  }
  if (found == nullptr) return std::nullopt;
  const Vec3 hit = lens_.eye + direction * nearest;
  const std::uint32_t point =
      std::ranges::min(*found, {}, [&](std::uint32_t corner) { return length(at[corner] - hit); });
  return Pick{point, points_.origin + widen(hit), lens_(hit).depth};
}

std::optional<Pick> Picker::on_edge(Vec2 pixel, float slack) const {
  const std::vector<std::uint8_t> sides = sides_of(images_, pixel, slack);
  std::optional<Pick> best;
  for (const auto& [a, b] : welded_.edges) {
    if ((sides[a] & sides[b]) != 0 || images_[a].depth <= 0 || images_[b].depth <= 0) continue;
    const float away = distance(pixel, images_[a].pixel, images_[b].pixel);
    if (away > slack) continue;
    slack = away;
    const float share = share_along(pixel, images_[a].pixel, images_[b].pixel);
    const Vec3 hit = points_.offsets[a] * (1 - share) + points_.offsets[b] * share;
    best = {share < 0.5F ? a : b, points_.origin + widen(hit), lens_(hit).depth};
  }
  return best;
}

std::optional<Pick> Picker::at(Vec2 pixel, float slack) const {
  const std::optional<Pick> pick = on_triangle(pixel);
  return pick ? pick : on_edge(pixel, slack);
}

Mask Picker::inside(std::span<const Vec2> outline, bool hidden_too) const {
  Mask mask(welded_.size());
  for (std::size_t point = 0; point < mask.size(); ++point)
    mask[point] = images_[point].depth > 0 && is_enclosed(images_[point].pixel, outline) ? 1 : 0;
  if (hidden_too || count_selected(mask) == 0) return mask;
  TriangleMesh surface;
  surface.points = points_.offsets;
  surface.triangles = welded_.triangles;
  surface.index();
  for (std::size_t point = 0; point < mask.size(); ++point) {
    if (mask[point] == 0) continue;
    // The ray stops a few pixels short, or the point's own triangles would hide it.
    const Vec3 sight = points_.offsets[point] - lens_.eye;
    const float reach = length(sight) - 4 * images_[point].depth / lens_.focal_length;
    if (surface.cast(lens_.eye, normalized(sight), reach)) mask[point] = 0;
  }
  return mask;
}

std::vector<Picker::Touch> Picker::under_brush(Vec2 pixel, float radius, bool hidden_too) const {
  std::vector<Touch> touched;
  if (hidden_too || welded_.triangles.empty()) {
    for (std::uint32_t point = 0; point < images_.size(); ++point) {
      const float away = distance(images_[point].pixel, pixel);
      if (away <= radius && images_[point].depth > 0) touched.push_back({point, away / radius});
    }
    return touched;
  }
  const std::optional<Pick> hit = at(pixel, radius);
  if (!hit) return touched;
  const float reach = radius * hit->depth / lens_.focal_length;
  const Vec3 middle =
      narrow(camera_.on_plane(pixel, hit->position, lens_.forward).value_or(hit->position) - points_.origin);
  Mask seen(welded_.size());
  std::vector<std::uint32_t> open = {hit->point};
  seen[hit->point] = 1;
  while (!open.empty()) {
    const std::uint32_t point = open.back();
    open.pop_back();
    const float away = length(points_.offsets[point] - middle);
    if (away <= reach) touched.push_back({point, away / reach});
    if (away > reach && point != hit->point) continue;
    for (const std::uint32_t next : welded_.neighbours[point]) {
      if (std::exchange(seen[next], std::uint8_t{1}) == 0) open.push_back(next);
    }
  }
  return touched;
}

}  // namespace supple::editor
