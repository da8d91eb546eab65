#include <fmt/format.h>
#include <yaml-cpp/emitter.h>

#include <cmath>
#include <numbers>

#include "matrix.h"
#include "spelling.h"
#include "supple/files/problems.h"
#include "supple/io.h"
#include "validation.h"

namespace supple {
namespace {

std::string text_of(float value) { return number_text(value); }
std::string text_of(std::uint32_t value) { return std::to_string(value); }
std::string text_of(bool value) { return value ? "true" : "false"; }
std::string text_of(Vec3 v) { return fmt::format("[{}, {}, {}]", text_of(v.x), text_of(v.y), text_of(v.z)); }
std::string text_of(Vec2 v) { return fmt::format("[{}, {}]", text_of(v.x), text_of(v.y)); }
std::string text_of(int value) { return std::to_string(value); }

std::string text_of(const std::string& text) {
  const bool plain = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_./") == std::string::npos;
  YAML::Emitter emitter;
  emitter << (plain ? YAML::Auto : YAML::DoubleQuoted) << text;
  return emitter.c_str();
}

template <class T>
std::string text_of(const std::vector<T>& values) {
  std::string text;
  for (const T& value : values) text += (text.empty() ? "" : ", ") + text_of(value);
  return "[" + text + "]";
}

// The degrees about X, then Y, then Z.
Vec3 degrees_of(Quat rotation) {
  const auto [x, y, z] = DMat3::of(rotation).columns;
  const double level = std::hypot(x.x, x.y);
  const DVec3 radians = level > 1e-6 ? DVec3{std::atan2(y.z, z.z), std::atan2(-x.z, level), std::atan2(x.y, x.x)}
                                     : DVec3{std::atan2(-z.y, y.y), std::atan2(-x.z, level), 0};
  const DVec3 steps = radians * (180e4 / std::numbers::pi);
  return narrow(DVec3{std::round(steps.x), std::round(steps.y), std::round(steps.z)} / 1e4 + DVec3{});
}

// {key: value, ...} on one line, without what is unset.
class FlowMap {
 public:
  template <class T>
  void add(std::string_view key, const T& value) {
    if constexpr (std::is_same_v<T, std::string>) {
      if (value.empty()) return;
    }
    text_ += fmt::format("{}{}: {}", text_.empty() ? "" : ", ", key, text_of(value));
  }
  template <class T>
  void add(std::string_view key, const std::optional<T>& value) {
    if (value) add(key, *value);
  }
  std::string item() const { return "  - {" + text_ + "}\n"; }

 private:
  std::string text_;
};

class Writer {
 public:
  std::string text;

  void line(std::string_view key, std::string_view value, std::string_view comment = {}) {
    std::string start = fmt::format("{:{}}{}:{}{}", "", depth_ * 2, key, value.empty() ? "" : " ", value);
    text += comment.empty() ? start + "\n" : fmt::format("{:<30} # {}\n", start, comment);
  }

  template <class Body>
  void block(std::string_view key, std::string_view comment, const Body& body) {
    line(key, "", comment);
    ++depth_;
    body();
    --depth_;
  }

  template <class T>
  void fields(const T& value) {
    describe(value, [&](const Field& field, const auto& member) {
      if constexpr (requires { value.compliance.has_value(); }) {
        if (field.name == "stiffness" && value.compliance) return;
      }
      write(field, member);
    });
  }

  template <class T>
  void write(const Field& field, const T& value) {
    if constexpr (Described<T>) {
      block(field.name, field.help, [&] { fields(value); });
    } else if constexpr (std::is_enum_v<T>) {
      line(field.name, names_of(value)[static_cast<std::size_t>(value)], field.help);
    } else {
      line(field.name, text_of(value), field.help);
    }
  }

  template <class T>
  void write(const Field& field, const std::optional<T>& value) {
    if (value) write(field, *value);
  }

  void write(const Field& field, const std::string& value) {
    if (!value.empty()) line(field.name, text_of(value), field.help);
  }

  void write(const Field& field, const std::vector<Vec2>& corners) {
    if (!corners.empty()) line(field.name, text_of(corners), field.help);
  }

  void write(const Path& path) {
    line("path", "", "control points; each may also have tangents, density, radius, twist, color and name");
    for (const PathPoint& point : path.points) {
      FlowMap map;
      describe(point, [&](const Field& field, const auto& member) { map.add(field.name, member); });
      text += map.item();
    }
    write(closed_field, path.closed);
    write(segments_field, path.segments);
    write(spacing_field, path.spacing);
  }

  void write(const std::vector<Bone>& bones) {
    const auto name_of = [&](std::size_t i) {
      return bones[i].name.empty() ? fmt::format("joint{}", i + 1) : bones[i].name;
    };
    line("bones", "", "joints, each after its parent");
    for (std::size_t i = 0; i < bones.size(); ++i) {
      FlowMap map;
      map.add("name", name_of(i));
      if (bones[i].parent < bones.size()) map.add("parent", name_of(bones[i].parent));
      map.add("position", bones[i].position);
      if (bones[i].rotation != Quat{}) map.add("rotation", degrees_of(bones[i].rotation));
      map.add(density_field.name, bones[i].density);
      map.add(radius_field.name, bones[i].radius);
      text += map.item();
    }
  }

  void write(const Field& field, const Constraints& constraints) {
    bool any = false;
    describe(constraints, [&](const Field& /*type*/, const auto& settings) { any = any || settings.has_value(); });
    if (!any) return line(field.name, "{}", field.help);
    Constraints used = constraints;
    if (used.weave) used.distance.reset();
    block(field.name, field.help, [&] { fields(used); });
  }

  void write(const Field& field, const ParticleMap& map) {
    if (map.vertices.empty() && !map.gradient && map.groups.empty()) return;
    block(field.name, field.help, [&] {
      if (!map.vertices.empty()) line("vertices", text_of(map.vertices));
      write({"gradient"}, map.gradient);
      if (map.groups.empty()) return;
      block("groups", "", [&] {
        for (const auto& [group, factor] : map.groups) line(text_of(group), text_of(factor));
      });
    });
  }

  template <class T>
  void write_with_mesh(std::string_view key, std::string_view comment, const T& value) {
    block(key, comment, [&] {
      write({"mesh", 0, 0, "relative to this file"}, value.file);
      fields(value);
    });
  }

  void write(const Group& group) {
    block(text_of(group.name), "", [&] {
      if (group.box) line("box", fmt::format("{{min: {}, max: {}}}", text_of(group.box->min), text_of(group.box->max)));
      if (!group.vertices.empty()) line("vertices", text_of(group.vertices));
    });
  }

 private:
  int depth_ = 0;
};

}  // namespace

std::string blueprint_yaml(const Blueprint& blueprint, const std::filesystem::path& mesh_path) {
  Writer writer;
  writer.line("format", "1");
  writer.line("type", names_of(blueprint.type)[static_cast<std::size_t>(blueprint.type)]);
  if (blueprint.type == ActorType::fluid) {
    writer.fields(blueprint.properties);
    return std::move(writer.text);
  }
  const bool is_strand = blueprint.type != ActorType::cloth && blueprint.type != ActorType::softbody;
  if (!is_strand || (!mesh_path.empty() && !blueprint.mesh.face_sizes.empty())) {
    writer.line("mesh", text_of(path_text(mesh_path)), "relative to this file");
    writer.write(blueprint.fit ? fit_field : scale_field, blueprint.fit.value_or(blueprint.scale));
    if (blueprint.up != UpAxis::y) writer.write(up_field, blueprint.up);
  }
  if (blueprint.type == ActorType::softbody) {
    writer.write(spacing_field, blueprint.spacing);
    writer.write(sampling_field, blueprint.sampling);
  } else if (blueprint.type == ActorType::bones) {
    writer.write(blueprint.bones);
  } else if (is_strand) {
    writer.write(blueprint.path);
  }
  if (blueprint.proxy) writer.write_with_mesh("proxy", "simulated in place of the mesh", *blueprint.proxy);
  if (blueprint.wearer) writer.write_with_mesh("wearer", "the character that it is for", *blueprint.wearer);
  writer.fields(blueprint.properties);
  if (is_strand) writer.write({"tube", 0, 0, "how it is drawn"}, blueprint.tube);
  if (!blueprint.groups.empty()) {
    writer.block("groups", "named particles, for a scene to attach or stitch", [&] {
      for (const Group& group : blueprint.groups) writer.write(group);
    });
  }
  Writer maps;
  maps.fields(blueprint.maps);
  if (!maps.text.empty()) writer.write({"maps", 0, 0, "factors that vary by particle"}, blueprint.maps);
  if (!blueprint.start_pose.empty()) writer.line(start_pose_field.name, text_of(blueprint.start_pose));
  return std::move(writer.text);
}

}  // namespace supple
