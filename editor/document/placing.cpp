#include "placing.h"

#include <numbers>

#include "paths.h"
#include "values.h"
#include "yaml_words.h"

namespace supple::editor {
namespace {

// About X, then Y, then Z. Of the two ways to say it, the one that turns less.
DVec3 angles_of(Quat rotation) {
  const DVec3 x = rotation * DVec3{1, 0, 0};
  const DVec3 y = rotation * DVec3{0, 1, 0};
  const DVec3 z = rotation * DVec3{0, 0, 1};
  const double level = std::hypot(x.x, x.y);
  const DVec3 first = DVec3{level > 1e-4 ? std::atan2(y.z, z.z) : std::atan2(-z.y, y.y), std::atan2(-x.z, level),
                            level > 1e-4 ? std::atan2(x.y, x.x) : 0} *
                      (180 / std::numbers::pi);
  const DVec3 second = {std::remainder(first.x + 180, 360), std::remainder(180 - first.y, 360),
                        std::remainder(first.z + 180, 360)};
  return snapped(length(second) < length(first) ? second : first, 0.01);
}

void scale_number(Document& document, const Spot& spot, double by, std::optional<double> usual = {}) {
  const std::optional<double> value = document.find(spot) != nullptr ? number_in(document.find(spot)) : usual;
  if (value) set_value(document, spot, yaml_number(to_digits(*value * by, 4)));
}

void scale_mesh(Document& document, const Spot& holder, double by) {
  scale_number(document, holder / (document.find(holder / "fit") != nullptr ? "fit" : "scale"), by, 1);
}

void scale_path(Document& document, const Spot& blueprint, float by) {
  const Path path = path_of(document, blueprint);
  for (std::size_t i = 0; i < path.points.size(); ++i) {
    const PathPoint& point = path.points[i];
    set_point(document, blueprint, i, "position", point.position * by);
    if (point.tangent_in) set_point(document, blueprint, i, "tangent_in", *point.tangent_in * by);
    if (point.tangent_out) set_point(document, blueprint, i, "tangent_out", *point.tangent_out * by);
  }
}

}  // namespace

std::optional<DVec3> pivot_of(const Document& document, const Build* build, const Part& part) {
  if (part.list.empty() || part.list == "stitches" || part.list == "script") return std::nullopt;
  if (part.list != "joints") return pose_of(document, part).position;
  const std::optional<DVec3> anchor = vector_in(document.find(spot_of(document, part) / "anchor"));
  if (anchor || build == nullptr || part.index >= build->scene->joints.size()) return anchor;
  return build->scene->joints[part.index].definition.anchor;
}

bool stretches(const Document& document, const Part& part) {
  const Spot spot = spot_of(document, part);
  return part.list == "bodies" &&
         (document.find(spot / "size") != nullptr || document.find(spot / "length") != nullptr);
}

void move_part(Document& document, const Part& part, DVec3 to) {
  const auto [keys, frame] = seat_of(document, part);
  set_value(document, keys / (part.list == "joints" ? "anchor" : "position"),
            yaml_vector(snapped(frame.rotation.inverse() * (to - frame.position), 1e-6)));
}

void place_part(Document& document, const Part& part, const Pose& pose) {
  const Pose now = pose_of(document, part);
  if (length(now.position - pose.position) > 1e-6) move_part(document, part, pose.position);
  const Quat by = pose.rotation * now.rotation.inverse();
  if (std::abs(by.w) < 1 - 1e-7F) turn_part(document, part, by);
}

void turn_part(Document& document, const Part& part, Quat by) {
  const Spot spot = spot_of(document, part);
  if (part.list != "joints" && part.list != "zones") {
    const auto [keys, frame] = seat_of(document, part);
    return set_value(document, keys / "rotation",
                     yaml_vector(angles_of(frame.rotation.inverse() * by * pose_of(document, part).rotation)));
  }
  const Spot axis = spot / (part.list == "joints" ? "axis" : "direction");
  set_value(document, axis, yaml_vector(snapped(by * vector_in(document.find(axis)).value_or(DVec3{0, 1, 0}), 1e-4)));
}

void scale_part(Document& document, const Part& part, DVec3 by) {
  const Spot spot = part.is_actor() ? blueprint_of(document, part.index) : spot_of(document, part);
  if (document.find(spot / "path") != nullptr) return scale_path(document, spot, static_cast<float>(by.x));
  if (document.find(spot / "mesh") != nullptr) return scale_mesh(document, spot, by.x);
  if (part.list == "zones") return scale_number(document, spot / "radius", by.x, 1);
  if (part.is_actor() || part.list == "joints") return;
  scale_number(document, spot / "radius", by.x != 1 ? by.x : by.z);
  scale_number(document, spot / "length", by.y);
  if (const std::optional<DVec3> size = vector_in(document.find(spot / "size")))
    set_value(
        document, spot / "size",
        yaml_vector(DVec3{to_digits(size->x * by.x, 4), to_digits(size->y * by.y, 4), to_digits(size->z * by.z, 4)}));
}

}  // namespace supple::editor
