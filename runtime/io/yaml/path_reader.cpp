#include "path_reader.h"

#include <fmt/format.h>

#include "names.h"
#include "placement.h"

namespace supple {

// A bare vector is a position, and `tangent` is both handles.
template <>
struct YamlForm<PathPoint> {
  static void read(const YamlValue& value, const Field& /*field*/, PathPoint& out) {
    if (!value.is(YamlNode::Kind::map))
      return YamlForm<Vec3>::read(value, {"a point", -size_limit, size_limit, "m"}, out.position);
    YamlMap map(value, "a point of the path");
    map.require("position", "[x, y, z]");
    map.read({"tangent", -size_limit, size_limit, "the handle after it, m"}, out.tangent_out);
    map.read_fields(out);
    map.exclude("tangent", "tangent_in");
    map.exclude("tangent", "tangent_out");
    map.finish();
  }
};

template <>
struct YamlForm<Vec2> {
  static void read(const YamlValue& value, const Field& field, Vec2& out) {
    if (!value.is(YamlNode::Kind::list) || value.items(field.name).size() != 2)
      return value.report(fmt::format("each corner of {} must be [x, y]", field.name));
    const std::vector<YamlValue> parts = value.items(field.name);
    YamlForm<float>::read(parts[0], field, out.x);
    YamlForm<float>::read(parts[1], field, out.y);
  }
};

void read_path(YamlMap& map, Path& path) {
  map.require("path", "[{position: [0, 0, 0]}, {position: [1, 0, 0]}]");
  map.read({"path"}, path.points);
  map.read(closed_field, path.closed);
  map.read(segments_field, path.segments);
  map.read(spacing_field, path.spacing);
  map.exclude("segments", "spacing");
}

void read_bones(YamlMap& map, std::vector<Bone>& bones) {
  const std::optional<YamlValue> list = map.require("bones", "[{name: root, position: [0, 0, 0]}, ...]");
  if (!list) return;
  Names names;
  for (const YamlValue& item : list->items("bones")) {
    if (item.problems().full()) return;
    YamlMap keys(item, "a joint");
    Bone bone;
    if (const std::optional<YamlValue> parent = keys.find("parent")) {
      const std::optional<std::string> name = parent->word("parent");
      if (const auto found = names.find(name.value_or("")); found != names.end()) {
        bone.parent = static_cast<std::uint32_t>(found->second);
      } else if (name) {
        parent->report(
            fmt::format("no joint before this one is called {}; {}", in_quotes(*name), suggest_name(*name, bones)));
      }
    }
    bone.name = read_name(keys, "joint", names, bones.size());
    keys.require("position", "[x, y, z]");
    const Pose pose = read_pose(keys);
    bone.position = narrow(pose.position);
    bone.rotation = pose.rotation;
    keys.read(density_field, bone.density);
    keys.read(radius_field, bone.radius);
    keys.finish();
    bones.push_back(std::move(bone));
  }
}

void read_tube(YamlMap& map, TubeSettings& tube) { map.read({"tube"}, tube); }

}  // namespace supple
