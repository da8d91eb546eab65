#include "resized_settings.h"

namespace supple {

BodyProperties resized(BodyProperties properties, const Resizing& by) {
  if (properties.mass) *properties.mass *= by.power(3);
  if (properties.centre_of_mass) properties.centre_of_mass = by.point(*properties.centre_of_mass);
  if (properties.inertia) properties.inertia = *properties.inertia * by.power(5);
  properties.inertia_axes = by.rotation(properties.inertia_axes);
  keep_in_range(properties);
  return properties;
}

JointSettings resized(JointSettings settings, JointType type, float scale) {
  const Resizing by = {scale};
  const bool is_linear = type == JointType::slider || type == JointType::distance || type == JointType::distance_range;
  const float travel = is_linear ? scale : 1;
  if (settings.length) *settings.length *= scale;
  if (settings.range) settings.range = {settings.range->min * travel, settings.range->max * travel};
  if (settings.motor) {
    Motor& motor = *settings.motor;
    motor.speed *= travel;
    if (motor.target) *motor.target *= travel;
    motor.max_force *= by.power(is_linear ? 3 : 4);
    motor.compliance *= by.power(is_linear ? -2 : -4);
  }
  settings.compliance *= by.power(-2);
  settings.angular_compliance *= by.power(-4);
  settings.damping *= by.power(3);
  settings.angular_damping *= by.power(5);
  if (settings.breaking_force) *settings.breaking_force *= by.power(3);
  if (settings.breaking_torque) *settings.breaking_torque *= by.power(4);
  keep_in_range(settings);
  return settings;
}

ForceZone resized(ForceZone zone, const Resizing& by) {
  zone.position = by.point(zone.position);
  zone.direction = zone.type == ZoneType::vortex ? by.axis(zone.direction) : by.direction(zone.direction);
  zone.radius *= by.scale;
  keep_in_range(zone);
  return zone;
}

Emitter resized(Emitter emitter, const Resizing& by) {
  emitter.position = by.point(emitter.position);
  emitter.rotation = by.axis(emitter.rotation);
  emitter.direction = by.direction(emitter.direction);
  emitter.radius *= by.scale;
  emitter.size = emitter.size * by.scale;
  emitter.speed *= std::sqrt(by.scale);  // So that its jet falls in the same arc.
  keep_in_range(emitter);
  return emitter;
}

}  // namespace supple
