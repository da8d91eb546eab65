#include "changed_properties.h"

#include "validation.h"

namespace supple {
namespace {

Status check_against_cooked(const Constraints& wanted, const Constraints& cooked) {
  std::string_view fault;
  const auto check = [&](std::string_view name, const auto& a, const auto& b, auto same_form) {
    if (a && (!b || !same_form(*a, *b))) fault = name;
  };
  const auto same_unit = [](const auto& a, const auto& b) {
    return a.compliance.has_value() == b.compliance.has_value();
  };
  const auto always = [](const auto& /*a*/, const auto& /*b*/) { return true; };
  check("distance", wanted.distance, cooked.distance, same_unit);
  check("bend", wanted.bend, cooked.bend, same_unit);
  check("tether", wanted.tether, cooked.tether, [](const auto& a, const auto& b) { return a.group == b.group; });
  check("volume", wanted.volume, cooked.volume, always);
  check("aerodynamic", wanted.aerodynamic, cooked.aerodynamic, always);
  check("stretch_shear", wanted.stretch_shear, cooked.stretch_shear, always);
  check("bend_twist", wanted.bend_twist, cooked.bend_twist, always);
  check("shape_matching", wanted.shape_matching, cooked.shape_matching, always);
  check("skin", wanted.skin, cooked.skin, [](const auto& a, const auto& b) { return a.group == b.group; });
  if (fault.empty()) return {};
  return invalid(
      "the actor was not cooked with " + std::string(fault) + " in this form; change the blueprint and cook it again",
      "constraints." + std::string(fault));
}

}  // namespace

Status validate_changed_properties(const CookedData& data, const ActorProperties& properties) {
  SUPPLE_TRY(validate_properties(data.type, properties));
  SUPPLE_TRY(check_against_cooked(properties.constraints, data.properties.constraints));
  if (properties.material.tear_force) SUPPLE_TRY(check_tearable(data.has_proxy()));
  if (properties.fluid && properties.fluid->spacing != data.spacing)
    return invalid("a fluid's spacing cannot change while it runs; change the blueprint and cook it again", "spacing");
  return {};
}

}  // namespace supple
