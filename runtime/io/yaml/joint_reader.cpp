#include "joint_reader.h"

#include "placement.h"
#include "supple/files/text_file.h"

namespace supple {

// Written as [min, max], or with keys.
template <>
struct YamlForm<Range> {
  static void read(const YamlValue& value, const Field& field, Range& out) {
    if (value.is(YamlNode::Kind::map)) {
      YamlMap map(value, field.name);
      map.require("min", "-45");
      map.require("max", "45");
      map.read_fields(out);
      return map.finish();
    }
    if (value.node().items.size() != 2)
      return value.report(fmt::format("{} needs two numbers, as [min, max]", field.name));
    const std::vector<YamlValue> ends = value.items(field.name);
    auto end = ends.begin();
    describe(out, [&](const Field& part, float& number) {
      YamlForm<float>::read(*end++, {field.name, part.min, part.max, part.help}, number);
    });
  }
};

namespace {

// Returns false if it names nothing.
bool read_joint_end(const BodyList& bodies, const std::optional<YamlValue>& value, std::optional<std::size_t>& end) {
  if (!value) return true;
  const std::string& name = value->node().text;
  if (!bodies.has(name) && (lower_case(name) == "world" || lower_case(name) == "“world”")) return true;
  return (end = bodies.find(*value)).has_value();
}

}  // namespace

Scene::Joint read_joint(YamlMap& map, const BodyList& bodies) {
  const std::size_t problems_before = map.value().problems().count();
  Scene::Joint joint;
  JointDefinition& definition = joint.definition;
  map.require("type", "hinge");
  map.read({"type"}, definition.type);
  const bool named = read_joint_end(bodies, map.require("a", "BODY"), joint.a);
  if (read_joint_end(bodies, map.find("b"), joint.b) && named && map.find("a")) {
    const auto is_dynamic = [&](std::optional<std::size_t> end) { return end && bodies[*end].dynamic; };
    if (joint.a == joint.b) map.value().report("a and b are the same; join the body to another, or to world");
    if (joint.a != joint.b && !is_dynamic(joint.a) && !is_dynamic(joint.b))
      map.value().report("neither a nor b has mass, so the joint could move nothing; give one a mass");
  }
  // Left out, an anchor is the position of its body.
  const auto position = [&](std::optional<std::size_t> end) {
    return end ? std::optional(bodies[*end].collider.pose.position) : std::nullopt;
  };
  const bool two_ends = definition.type <= JointType::distance_range;
  definition.anchor = position(joint.a).value_or(position(joint.b).value_or(DVec3{}));
  if (two_ends) definition.anchor_b = position(joint.b);
  if (two_ends && !joint.a) map.require("anchor", "[x, y, z]");
  map.read(anchor_field, definition.anchor);
  map.read(anchor_b_field, definition.anchor_b);
  map.read(axis_field, definition.axis);
  map.read_fields(definition.settings);
  // A distance joint with a range can only mean one thing.
  if (definition.type == JointType::distance && definition.settings.range && !definition.settings.length)
    definition.type = JointType::distance_range;
  // To the world, one anchor alone is the world's end.
  if (two_ends && joint.a && !definition.anchor_b && map.find("anchor"))
    definition.anchor_b = std::exchange(definition.anchor, *position(joint.a));
  if (const Status status = validate_joint(definition); !status && map.value().problems().count() == problems_before)
    map.value().report(status.error());
  return joint;
}

}  // namespace supple
