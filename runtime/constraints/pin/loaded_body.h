// A body with point masses tied to it, solved as one.
#pragma once

#include "body_slots.h"
#include "linear_system.h"

namespace supple {

/// Finds the move of the body that minimises its own kinetic energy plus ½ m |gap − move at the point|² for each mass.
class LoadedBody {
 public:
  LoadedBody(const Body& body, const BodySlots& slots)
      : mass_(1 / double{body.inverse_mass}),
        locked_masses_(body.masses() - DVec3{mass_, mass_, mass_}),
        inertia_(body.inertia(slots.rotation(body.slot))) {}

  /// `arm` is from the centre of mass, and `gap` from the body's point to the mass.
  void add(double mass, DVec3 arm, DVec3 gap) {
    mass_ += mass;
    moment_ += arm * mass;
    inertia_ = inertia_ + DMat3::diagonal(DVec3{1, 1, 1} * (mass * dot(arm, arm))) + DMat3::outer(arm * -mass, arm);
    push_ += gap * mass;
    torque_ += cross(arm, gap * mass);
  }

  /// The same for an inertia that is `gap` radians from where the body would have it.
  void add_turn(double inertia, DVec3 gap) {
    inertia_ = inertia_ + DMat3::diagonal({inertia, inertia, inertia});
    torque_ += gap * inertia;
  }

  // About the joint centre of mass, moving and turning are independent.
  Screw move() const {
    if (locked_masses_ != DVec3{}) return locked_move();
    const DVec3 centre = moment_ / mass_;
    const auto [x, y, z] =
        (inertia_ + DMat3::diagonal(DVec3{1, 1, 1} * -dot(moment_, centre)) + DMat3::outer(moment_, centre)).columns;
    const DVec3 torque = torque_ - cross(centre, push_);
    const auto [a, b, c] = solve_symmetric<3>({{{x.x}, {x.y, y.y}, {x.z, y.z, z.z}}}, {torque.x, torque.y, torque.z});
    return {narrow(push_ / mass_ - cross(DVec3{a, b, c}, centre)), narrow({a, b, c})};
  }

 private:
  Screw locked_move() const {
    const auto [x, y, z] = inertia_.columns;
    const DVec3 m = locked_masses_ + DVec3{mass_, mass_, mass_};
    const DVec3 s = moment_;
    const auto move = solve_symmetric<6>(
        {{{m.x}, {0, m.y}, {0, 0, m.z}, {0, -s.z, s.y, x.x}, {s.z, 0, -s.x, x.y, y.y}, {-s.y, s.x, 0, x.z, y.z, z.z}}},
        {push_.x, push_.y, push_.z, torque_.x, torque_.y, torque_.z});
    return {narrow({move[0], move[1], move[2]}), narrow({move[3], move[4], move[5]})};
  }

  double mass_;
  DVec3 locked_masses_;  // What locks add along each axis.
  DVec3 moment_;
  DMat3 inertia_;
  DVec3 push_;
  DVec3 torque_;
};

}  // namespace supple
