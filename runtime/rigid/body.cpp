#include "body.h"

#include <algorithm>

#include "pose.h"
#include "shape_data.h"

namespace supple {
namespace {

// Moments that differ by less than this share are taken as equal, which spares the body the gyroscopic term.
constexpr float even = 1e-5F;
// How many times as hard it is to move a body along a locked axis.
constexpr double immovable = 1e9;

float thickness_of(const Part& part) {
  if (part.kind != PartKind::hull) return std::min({part.bounds.max.x, part.bounds.max.y, part.bounds.max.z});
  const Polyhedron& hull = part.solid->polyhedron;
  double least = 1e30;
  for (std::size_t face = 0; face < hull.normals.size(); ++face)
    least = std::min(least, dot(hull.points[hull.corners[face][0]] - hull.centre, hull.normals[face]));
  return std::max(static_cast<float>(least), 1e-6F);
}

float reach_of(const Part& part, Vec3 from) {
  const Vec3 local = part.pose.to_local(widen(from));
  if (part.box.radius > 0) return length(upper(local, -local) + part.box.half) + part.box.radius;
  return length(upper(part.bounds.max - local, local - part.bounds.min));
}

}  // namespace

Body::Body(const BodyDefinition& source, const MassProperties& mass)
    : frame(normalized(source.collider.pose)),
      collider(&source.collider),
      report_contacts(source.report_contacts),
      velocity{source.velocity, source.spin * radians_per_degree},
      mirror(source.mirror ? std::make_unique<Mirror>() : nullptr) {
  set_mass(source.properties, mass);
  set_pose(normalized(source.collider.pose));
}

void Body::set_mass(const BodyProperties& changed, const MassProperties& mass) {
  const Pose shape = pose();
  properties = changed;
  inverse_mass = 1 / mass.mass;
  // Taking the axes round in turn keeps them right-handed.
  Vec3 moments = mass.moments;
  Quat axes = mass.axes;
  while ((moments.y - moments.x) * (moments.y - moments.z) > 0) {
    moments = {moments.y, moments.z, moments.x};
    axes = axes * Quat{0.5F, 0.5F, 0.5F, 0.5F};
  }
  const bool is_even = std::abs(moments.x - moments.z) <= even * moments.y;
  inverse_moments = is_even ? Vec3{1, 1, 1} / moments.y : Vec3{1 / moments.x, 1 / moments.y, 1 / moments.z};
  mass_frame = {widen(mass.centre), is_even ? Quat{} : normalized(axes)};
  frame = normalized(shape * mass_frame);

  const std::vector<Part>& parts = collider->shape.data().parts;
  reach = 0;
  thickness = 3e38F;
  for (const Part& part : parts) {
    reach = std::max(reach, reach_of(part, mass.centre));
    thickness = std::min(thickness, thickness_of(part));
  }
  const bool is_ball =
      is_even && parts.size() == 1 && parts[0].box.radius > 0 && reach <= parts[0].box.radius * (1 + even);
  ball_radius = is_ball ? parts[0].box.radius : 0;
  manifolds.clear();
}

void Body::set_pose(const Pose& pose) {
  frame = {pose.position + pose.rotation * mass_frame.position, pose.rotation * mass_frame.rotation};
  seen = next = pose;
  load = {};
}

Pose Body::shape_pose(const Pose& of_mass) const {
  if (mass_frame == Pose{}) return of_mass;
  const Quat rotation = of_mass.rotation * mass_frame.rotation.inverse();
  return {of_mass.position - rotation * mass_frame.position, rotation};
}

DVec3 Body::masses() const {
  const DVec3 free = widen(unless_locked({1, 1, 1}, properties.lock_position));
  return (free + (DVec3{1, 1, 1} - free) * immovable) * (1 / double{inverse_mass});
}

DMat3 Body::inertia(Quat axes) const {
  const DVec3 inverse = widen(inverse_moments);
  if (properties.lock_rotation == Vec3{})
    return DMat3::of(axes).with_principal({1 / inverse.x, 1 / inverse.y, 1 / inverse.z});
  const DVec3 free = widen(unless_locked({1, 1, 1}, properties.lock_rotation));
  const auto [x, y, z] = (DMat3::diagonal(free) * DMat3::of(axes).with_principal(inverse) * DMat3::diagonal(free) +
                          DMat3::diagonal((DVec3{1, 1, 1} - free) * (inverse.y / immovable)))
                             .columns;
  return DMat3{{cross(y, z), cross(z, x), cross(x, y)}} * (1 / dot(x, cross(y, z)));
}

Mat3 Body::inverse_inertia(Quat axes) const {
  const Mat3 whole = Mat3::of(axes).with_principal(inverse_moments);
  if (properties.lock_rotation == Vec3{}) return whole;
  const Mat3 free = Mat3::diagonal(unless_locked({1, 1, 1}, properties.lock_rotation));
  return free * whole * free;
}

void Body::add_mass_to(std::array<std::array<double, 6>, 6>& matrix, Quat axes) const {
  const DVec3 along = masses();
  const DMat3 about = inertia(axes);
  for (std::size_t i = 0; i < 3; ++i) {
    matrix[i][i] += along[static_cast<int>(i)];
    for (std::size_t j = 0; j < 3; ++j) matrix[3 + i][3 + j] += about.columns[i][static_cast<int>(j)];
  }
}

void Body::add_impulse(const BodyImpulse& impulse) {
  velocity =
      unlocked(velocity + Screw{impulse.linear * inverse_mass, inverse_inertia(frame.rotation) * impulse.angular});
}

void Body::add_to(Hasher& hasher) const {
  hasher.add(frame);
  hasher.add(next);
  for (const Vec3 part : {velocity.linear, velocity.angular, load.linear, load.angular}) hasher.add(part);
  hasher.add(calm_time);
  hasher.add(std::uint64_t{recoveries} * 2 + (asleep ? 1 : 0));
  for (const Manifold& manifold : manifolds) {
    const auto& [friction, roll, twist, normal] = manifold.impulses;
    hasher.add(with_w(friction, manifold.burden));
    hasher.add(with_w(roll, twist));
    hasher.add(Vec3{manifold.spacer, manifold.relieved_for, 0});
    hasher.add(Float4{normal[0], normal[1], normal[2], normal[3]});
  }
}

}  // namespace supple
