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

template <class T>
void keep_changes(T& next, const T& cooked, const T& given) {
  if constexpr (Described<T>) {
    const auto start = reinterpret_cast<std::uintptr_t>(&next);
    describe(next, [&]<class Member>(const Field& /*field*/, Member& member) {
      const auto same_member = [&](const T& other) -> const Member& {
        return *reinterpret_cast<const Member*>(reinterpret_cast<const char*>(&other) +
                                                (reinterpret_cast<std::uintptr_t>(&member) - start));
      };
      keep_changes(member, same_member(cooked), same_member(given));
    });
  } else if constexpr (requires { next.has_value(); }) {
    if (given.has_value() != cooked.has_value()) next = given;
    if (next && cooked && given) keep_changes(*next, *cooked, *given);
    // A number that the game has changed stays, even where the new blueprint leaves it out.
    if constexpr (std::is_same_v<T, std::optional<float>>) next = given != cooked ? given : next;
  } else if (given != cooked) {
    next = given;
  }
}

}  // namespace

ActorProperties with_changes(ActorProperties next, const ActorProperties& cooked, const ActorProperties& given) {
  keep_changes(next, cooked, given);
  return next;
}

Status validate_changed_properties(const CookedData& data, const ActorProperties& properties) {
  SUPPLE_TRY(validate_properties(data.type, properties));
  SUPPLE_TRY(check_against_cooked(properties.constraints, data.properties.constraints));
  if (properties.material.tear_force) SUPPLE_TRY(check_tearable(data.has_proxy()));
  if (properties.fluid && properties.fluid->spacing != data.spacing)
    return invalid("a fluid's spacing cannot change while it runs; change the blueprint and cook it again", "spacing");
  return {};
}

}  // namespace supple
