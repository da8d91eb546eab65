#include "validation.h"

#include <algorithm>

#include "spelling.h"

namespace supple {
namespace {

std::string_view advice_on(ActorType type, std::string_view key) {
  const bool is_rod = type == ActorType::rod || type == ActorType::bones;
  const bool is_soft = type == ActorType::softbody;
  if (key.starts_with("constraints.") && (type == ActorType::fluid || key == "constraints.density"))
    return "a fluid's only constraint is density, and nothing else has that";
  const auto advice = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"constraints.shape_matching", "only a softbody has clusters"},
      {"constraints.skin", "only cloth and softbodies have one"},
      {"constraints.distance", is_soft ? "use shape_matching" : "use stretch_shear"},
      {"constraints.bend", is_soft ? "use shape_matching" : "use bend_twist"},
      {"constraints.bend.plasticity", "only ropes and rods yield"},
      {"constraints.tether", "use shape_matching"},
      {"constraints.volume", "it needs a closed cloth"},
      {"constraints.stretch_shear", "use distance"},
      {"constraints.bend_twist", "use bend"},
      {"constraints.chain", is_soft  ? "use shape_matching"
                            : is_rod ? "it solves stretch_shear and bend_twist, so list them too"
                                     : "use distance and tether"},
      {"material", "only rods and bones have one"},
      {"tear_force", is_soft ? "a softbody cannot tear" : "a skeleton cannot tear"},
  });
  const auto found = std::ranges::find(advice, key, [](const auto& entry) { return entry.first; });
  return found != advice.end() ? found->second : "leave it out";
}

Error no_use(ActorType type, const std::string& key) {
  return invalid(key.substr(key.rfind('.') + 1) + " has no use here for type " +
                     std::string(names_of(type)[static_cast<std::size_t>(type)]) + "; " +
                     std::string(advice_on(type, key)),
                 key);
}

// Fails for the first optional member that is set, and does not apply.
template <class T>
Status check_uses(ActorType type, const T& value, std::string_view prefix) {
  Status status;
  describe(value, [&](const Field& field, const auto& member) {
    if constexpr (requires { member.has_value(); }) {
      if (!status || !member) return;
      if (!field.applies_to(type)) {
        status = no_use(type, std::string(prefix).append(field.name));
      } else if constexpr (Described<std::remove_reference_t<decltype(*member)>>) {
        if (const Status inner = check_uses(type, *member, ""); !inner)
          status = no_use(type, std::string(prefix).append(field.name).append(".").append(inner.error().key));
      }
    }
  });
  return status;
}

}  // namespace

Status validate(const Field& field, double value) {
  // Most values are floats, and the float nearest to a limit may lie just outside it.
  const double slack = 1e-7;
  if (value >= field.min - std::abs(field.min) * slack && value <= field.max + std::abs(field.max) * slack) return {};
  return invalid(std::string(field.name) + " is " + number_text(value) + "; give a number from " +
                     number_text(field.min) + " to " + number_text(field.max) + " (" + std::string(field.help) + ")",
                 std::string(field.name));
}

Status validate(const Pose& pose) {
  SUPPLE_TRY(validate(position_field, pose.position));
  const Quat& q = pose.rotation;
  if (std::abs(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) < 1e-3F) return {};
  return invalid("rotation is not a unit quaternion; normalise it", "rotation");
}

Status validate_properties(ActorType type, const ActorProperties& properties) {
  SUPPLE_TRY(validate(properties));
  if (properties.fluid.has_value() != (type == ActorType::fluid))
    return invalid("a fluid needs fluid properties, and nothing else has them; start from usual_properties", "fluid");
  const Constraints& has = properties.constraints;
  SUPPLE_TRY(check_uses(type, has, "constraints."));
  if (!properties.fluid) SUPPLE_TRY(check_uses(type, properties.material, ""));
  if (properties.elasticity && !elasticity_field.applies_to(type)) return no_use(type, "material");
  if (properties.pattern && !pattern_field.applies_to(type)) return no_use(type, "pattern");
  if (has.chain && type != ActorType::rope && !has.stretch_shear) return no_use(type, "constraints.chain");
  return {};
}

Status check_has_path(ActorType type, std::string_view action) {
  if (type == ActorType::rope || type == ActorType::rod) return {};
  return invalid("only a rope or a rod can be " + std::string(action), "actor");
}

Status validate_winch(const Winch& winch) {
  SUPPLE_TRY(validate(winch));
  return winch.length && winch.speed == 0 ? invalid("a winch with a length needs a speed to get there", "length")
                                          : Status();
}

Status check_steering(ActorType type, const Steering& steering) {
  if (type != ActorType::rod) return invalid("only a rod can be steered", "actor");
  SUPPLE_TRY(validate(steering));
  return steering.from > steering.to ? invalid("from is past to; swap them", "from") : Status();
}

Status check_blade(ActorType type, const Blade& blade) {
  if (type == ActorType::bones) return invalid("a skeleton cannot be cut", "actor");
  if (type == ActorType::softbody) return invalid("a softbody cannot be cut", "actor");
  if (type == ActorType::fluid) return invalid("a fluid cannot be cut", "actor");
  for (const DVec3 corner : blade.corners) SUPPLE_TRY(validate({"blade", -world_limit, world_limit, "m"}, corner));
  return {};
}

Status check_detail(const Detail& detail, bool has_skin) {
  SUPPLE_TRY(validate(detail));
  if (has_skin || detail.interval == 1) return {};
  return invalid("only an actor with a skin can skip steps; give it fewer substeps, or turn simulated off", "interval");
}

Status check_tearable(bool has_proxy) {
  return has_proxy ? invalid("a cloth with a proxy cannot tear or be cut, since its drawn mesh could not follow",
                             "tear_force")
                   : Status();
}

// A loop's first segment ends at its first particle, which therefore counts as an end.
Status check_eyelet(ActorType type, std::span<const std::uint32_t> chosen, std::size_t count, bool at_a_cut) {
  if (type != ActorType::rope) return invalid("only a rope can slide through an eyelet", "slides");
  if (chosen.size() == 1 && chosen[0] != 0 && chosen[0] + 1 < count && !at_a_cut) return {};
  return invalid("an eyelet takes one particle, which is not an end; name a point of the path for it", "slides");
}

Status validate_zone(const ForceZone& zone) {
  SUPPLE_TRY(validate(zone));
  if (zone.type == ZoneType::radial || length(zone.direction) > 1e-9F) return {};
  return invalid("direction is zero; give the way that the zone pushes, or its axis", "direction");
}

Status validate_joint(JointType type, const JointSettings& settings) {
  using enum JointType;
  SUPPLE_TRY(validate_member({"type"}, type));
  SUPPLE_TRY(validate(settings));
  const std::string name(names_of(type)[static_cast<std::size_t>(type)]);
  const auto misplaced = [&](const std::string& key, std::string_view advice) {
    return invalid("a " + name + " joint has no " + key + "; " + std::string(advice), key);
  };
  if (settings.length && type != distance) return misplaced("length", "leave it out, or use type distance");
  if (settings.range && (type == distance || type == ball || type == fixed))
    return misplaced("range", type == ball       ? "give swing and twist"
                              : type == distance ? "use type distance_range"
                                                 : "leave it out");
  if (settings.swing && type != ball) return misplaced("swing", "that is for type ball");
  if (settings.twist && type != ball) return misplaced("twist", type == hinge ? "give range" : "that is for type ball");
  if (settings.motor && (type == distance || type == fixed))
    return misplaced("motor", type == distance ? "use type distance_range" : "leave it out");
  for (const auto& [key, range] : {std::pair{"range", settings.range}, std::pair{"twist", settings.twist}}) {
    if (range && range->min > range->max)
      return invalid(std::string(key) + " has its min above its max; swap them", key);
  }
  if (type == distance_range && settings.range && settings.range->min < 0)
    return invalid("range is of lengths, so it cannot go under zero", "range");
  return {};
}

Status validate_joint(const JointDefinition& joint) {
  SUPPLE_TRY(validate_joint(joint.type, joint.settings));
  SUPPLE_TRY(validate(anchor_field, joint.anchor));
  SUPPLE_TRY(validate_member(anchor_b_field, joint.anchor_b));
  SUPPLE_TRY(validate(axis_field, joint.axis));
  if (length(joint.axis) < 1e-9F) return invalid("axis is zero; give the way that the joint points", "axis");
  const bool has_two_ends = joint.type <= JointType::distance_range;
  if (joint.anchor_b && !has_two_ends)
    return invalid("only a distance joint has an anchor_b; leave it out", "anchor_b");
  if (!joint.anchor_b && has_two_ends) return invalid("a distance joint needs anchor_b, its end on b", "anchor_b");
  return {};
}

}  // namespace supple
