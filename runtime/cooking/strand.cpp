#include "strand.h"

#include <algorithm>

#include "spelling.h"
#include "strand_frames.h"
#include "strand_layout.h"
#include "supple/geometry/spline.h"
#include "validation.h"

namespace supple {
namespace {

constexpr std::size_t most_control_points = 1U << 16;
constexpr float shortest_segment = 1e-6F;  // m

Error fault_in(std::string_view list, std::size_t index, const Error& error) {
  return invalid(error.message, std::string(list) + "." + std::to_string(index) + "." + error.key);
}

// Each control point's value: its own, or a blend of the nearest that are given.
template <class T>
std::vector<T> spread(const Path& path, const Spline& spline, std::optional<T> PathPoint::*member, T otherwise) {
  std::vector<T> values(path.points.size(), otherwise);
  std::optional<std::size_t> last;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::optional<T>& given = path.points[i].*member;
    if (!given) {
      if (last) values[i] = values[*last];
      continue;
    }
    values[i] = *given;
    for (std::size_t between = last ? *last + 1 : 0; between < i; ++between) {
      const double back = spline.distance_to(i) - spline.distance_to(between);
      const double gap = last ? spline.distance_to(i) - spline.distance_to(*last) : 0;
      values[between] = last ? *given + (values[*last] - *given) * static_cast<float>(back / (gap + 1e-300)) : *given;
    }
    last = i;
  }
  return values;
}

Status check_path(const Path& path) {
  if (path.points.size() < 2) return invalid("a path needs at least two points", "path");
  if (path.points.size() > most_control_points)
    return invalid("the path has more than the limit of " + std::to_string(most_control_points) + " points", "path");
  if (path.segments && path.spacing) return invalid("give segments or spacing, not both", "spacing");
  SUPPLE_TRY(validate_member(segments_field, path.segments));
  SUPPLE_TRY(validate_member(spacing_field, path.spacing));
  for (std::size_t i = 0; i < path.points.size(); ++i) {
    const PathPoint& point = path.points[i];
    if (const Status status = validate(point); !status) return fault_in("path", i, status.error());
    const bool misplaced = (point.name == "start" && i != 0) || (point.name == "end" && i + 1 != path.points.size());
    if (misplaced)
      return fault_in("path", i, invalid("the groups start and end always exist; choose another name", "name"));
  }
  return {};
}

class PathCook {
 public:
  PathCook(const Path& path, CookedData& data)
      : path_(path),
        data_(data),
        spline_(path),
        twists_(spread(path, spline_, &PathPoint::twist, 0.0F)),
        colors_(spread(path, spline_, &PathPoint::color, Vec3{1, 1, 1})) {}

  // Evenly, but that one lies on each point that has a name.
  Status place_particles(std::vector<Group>& groups) {
    const double whole = spline_.length();
    if (!(whole > 10 * double{shortest_segment}))
      return invalid("the path has no length; move its points apart", "path");
    std::vector<std::size_t> stops;
    for (std::size_t i = 1; i < spline_.span_count(); ++i) {
      if (!path_.points[i].name.empty()) stops.push_back(i);
    }
    stops.push_back(spline_.span_count());
    const Result<std::size_t> segments = count_segments(stops.size());
    SUPPLE_TRY(segments);
    add_particle(0);
    double from = 0;
    for (std::size_t stop = 0; stop < stops.size(); ++stop) {
      const double to = spline_.distance_to(stops[stop]);
      const std::size_t first = data_.links.size() - 1;
      const std::size_t last =
          std::clamp(static_cast<std::size_t>(std::llround(to / whole * static_cast<double>(*segments))), first + 1,
                     *segments - (stops.size() - 1 - stop));
      for (std::size_t i = first + 1; i <= last; ++i)
        add_particle(
            i == last ? to : from + (to - from) * static_cast<double>(i - first) / static_cast<double>(last - first));
      if (stops[stop] < path_.points.size()) name(path_.points[stops[stop]].name, last, groups);
      from = to;
    }
    name(path_.points[0].name, 0, groups);
    groups.push_back({"start", {}, {0}});
    groups.push_back({"end", {}, {static_cast<std::uint32_t>(*segments - (path_.closed ? 1 : 0))}});
    return {};
  }

  Status join_particles() {
    double along = 0;
    for (std::uint32_t slot = 1; slot < data_.links.size(); ++slot) {
      Link& link = data_.links[slot];
      const Vec3 edge = data_.rest[slot] - data_.rest[slot - 1];
      link.from = slot - 1;
      link.length = length(edge);
      if (!(link.length >= shortest_segment))
        return invalid("two particles fall in one place; use fewer segments, or move the path's points apart", "path");
      link.direction = edge / link.length;
      link.u = static_cast<float>(std::exchange(along, along + double{link.length}));
      link.density = (densities_[slot - 1] + densities_[slot]) / 2;
    }
    if (path_.closed) {
      data_.links.back().twist = data_.links[0].twist;
      data_.links[0] = data_.links.back();
      data_.links.pop_back();
      data_.rest.pop_back();
    }
    return {};
  }

 private:
  Result<std::size_t> count_segments(std::size_t stretches) const {
    const std::size_t fewest = std::max<std::size_t>(stretches, path_.closed ? 3 : 1);
    if (path_.segments) {
      if (*path_.segments >= fewest) return std::size_t{*path_.segments};
      return invalid("this path needs at least " + counted(fewest, "segment", "segments"), "segments");
    }
    const double count = spline_.length() / double{path_.spacing.value_or(5 * data_.properties.material.radius)} + 0.5;
    if (path_.spacing && count > Path::max_segments + 1) {
      return invalid("this makes more than the limit of " + std::to_string(Path::max_segments) + " segments; raise it",
                     "spacing");
    }
    return std::max(static_cast<std::size_t>(path_.spacing ? count : std::clamp(count, 8.0, 200.0)), fewest);
  }

  static void name(const std::string& text, std::size_t particle, std::vector<Group>& groups) {
    if (!text.empty() && text != "start" && text != "end")
      groups.push_back({text, {}, {static_cast<std::uint32_t>(particle)}});
  }

  void add_particle(double distance) {
    const Spline::Place place = spline_.at(distance);
    const std::size_t next = (place.span + 1) % path_.points.size();
    const auto mix = [&](auto a, auto b) { return a + (b - a) * place.share; };
    const auto factor = [&](std::optional<float> PathPoint::*member, float usual) {
      return mix((path_.points[place.span].*member).value_or(usual), (path_.points[next].*member).value_or(usual)) /
             usual;
    };
    const Material& material = data_.properties.material;
    data_.rest.push_back(narrow(place.position));
    data_.links.push_back({.twist = mix(twists_[place.span], twists_[next]),
                           .radius = factor(&PathPoint::radius, material.radius),
                           .color = mix(colors_[place.span], colors_[next])});
    densities_.push_back(factor(&PathPoint::density, material.density));
  }

  const Path& path_;
  CookedData& data_;
  Spline spline_;
  std::vector<float> twists_;
  std::vector<Vec3> colors_;
  std::vector<float> densities_;
};

}  // namespace

Result<std::vector<Group>> cook_path(const Path& path, CookedData& data) {
  SUPPLE_TRY(check_path(path));
  std::vector<Group> groups;
  PathCook cook(path, data);
  SUPPLE_TRY(cook.place_particles(groups));
  SUPPLE_TRY(cook.join_particles());
  data.has_colors = std::ranges::any_of(path.points, [](const PathPoint& point) { return point.color.has_value(); });
  const Quat first = upright_frame(data.links[1].direction);
  transport_frames(
      data.links, data.rest, [&](std::uint32_t /*slot*/) { return first; },
      [&](std::uint32_t slot) -> Quat& { return data.links[slot].frame; });
  return groups;
}

Result<std::vector<Group>> cook_bones(std::span<const Bone> bones, CookedData& data) {
  if (bones.size() < 2 || bones.size() > most_control_points)
    return invalid("give from 2 to " + std::to_string(most_control_points) + " joints", "bones");
  const Material& material = data.properties.material;
  std::vector<Group> groups = {{"roots"}};
  std::vector<std::uint8_t> joined(bones.size());
  for (std::uint32_t i = 0; i < bones.size(); ++i) {
    const Bone& bone = bones[i];
    Status status = validate(PathPoint{.position = bone.position, .density = bone.density, .radius = bone.radius});
    if (status) status = validate(Pose{{}, bone.rotation});
    if (!status) return fault_in("bones", i, status.error());
    data.rest.push_back(bone.position);
    Link& link = data.links.emplace_back(Link{.frame = normalized(bone.rotation),
                                              .radius = bone.radius.value_or(material.radius) / material.radius,
                                              .from = bone.parent});
    if (!bone.name.empty()) groups.push_back({bone.name, {}, {i}});
    if (!link.has_segment()) {
      groups[0].vertices.push_back(i);
      continue;
    }
    if (bone.parent >= i) return fault_in("bones", i, invalid("a joint's parent must be listed before it", "parent"));
    const Bone& parent = bones[bone.parent];
    link.length = length(bone.position - parent.position);
    if (!(link.length >= shortest_segment))
      return fault_in("bones", i, invalid("this joint is where its parent is; move it, or leave it out", "position"));
    link.direction = (bone.position - parent.position) / link.length;
    link.u = data.links[bone.parent].u + data.links[bone.parent].length;
    link.density =
        (bone.density.value_or(material.density) + parent.density.value_or(material.density)) / (2 * material.density);
    joined[i] = joined[bone.parent] = 1;
  }
  if (const auto alone = std::ranges::find(joined, 0); alone != joined.end()) {
    return fault_in("bones", static_cast<std::size_t>(alone - joined.begin()),
                    invalid("this joint has no parent and no child; give it one, or leave it out"));
  }
  return groups;
}

Status check_tube(const TubeSettings& tube) {
  SUPPLE_TRY(validate_member({"tube"}, tube));
  if (tube.section.empty()) return {};
  if (tube.section.size() < 3 || tube.section.size() > TubeSettings::max_sides)
    return invalid("a section needs from 3 to " + std::to_string(TubeSettings::max_sides) + " corners", "tube.section");
  float area = 0;
  Vec2 last = tube.section.back();
  for (const Vec2 corner : tube.section) {
    area += last.x * corner.y - corner.x * last.y;
    last = corner;
  }
  return std::abs(area) > 1e-9F ? Status()
                                : invalid("the section has no area; list its corners in order", "tube.section");
}

}  // namespace supple
