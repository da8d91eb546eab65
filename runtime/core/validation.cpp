#include "validation.h"

#include "spelling.h"

namespace supple {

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

Status validate_zone(const ForceZone& zone) {
  SUPPLE_TRY(validate(zone));
  if (zone.type == ZoneType::radial || length(zone.direction) > 1e-9F) return {};
  return invalid("direction is zero; give the way that the zone pushes, or its axis", "direction");
}

}  // namespace supple
