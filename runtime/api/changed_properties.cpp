#include "changed_properties.h"

#include "validation.h"

namespace supple {
namespace {

// The member of `other` that `member` is of `whole`.
template <class T, class Member>
const Member& same_member(const T& whole, const Member& member, const T& other) {
  const auto offset = reinterpret_cast<std::uintptr_t>(&member) - reinterpret_cast<std::uintptr_t>(&whole);
  return *reinterpret_cast<const Member*>(reinterpret_cast<const char*>(&other) + offset);
}

template <class T>
bool needs_cooking(const Field& field, const T& wanted, const T& cooked) {
  if constexpr (Described<const T>) {
    bool needs = false;
    describe(wanted, [&](const Field& inner, const auto& member) {
      needs = needs || needs_cooking(inner, member, same_member(wanted, member, cooked));
    });
    return needs;
  } else if constexpr (requires { wanted.has_value(); }) {
    if (wanted && cooked) return needs_cooking(field, *wanted, *cooked);
    return wanted ? field.recook != Recook::never : cooked && field.recook > Recook::if_added;
  } else {
    return field.recook == Recook::if_changed && wanted != cooked;
  }
}

Status check_against_cooked(const Constraints& wanted, const Constraints& cooked) {
  std::string_view fault;
  describe(wanted, [&](const Field& field, const auto& member) {
    if (needs_cooking(field, member, same_member(wanted, member, cooked))) fault = field.name;
  });
  if (fault.empty()) return {};
  return invalid(
      "the actor was not cooked with " + std::string(fault) + " in this form; change the blueprint and cook it again",
      "constraints." + std::string(fault));
}

template <class T>
void keep_changes(T& next, const T& cooked, const T& given) {
  if constexpr (Described<T>) {
    describe(next, [&](const Field& /*field*/, auto& member) {
      keep_changes(member, same_member(next, member, cooked), same_member(next, member, given));
    });
  } else if constexpr (requires { next.has_value(); }) {
    if (given.has_value() != cooked.has_value()) next = given;
    if (next && cooked && given) keep_changes(*next, *cooked, *given);
    // A number that the game has changed stays, even where the new blueprint leaves it out.
    if constexpr (std::is_same_v<T, std::optional<float>> || std::is_same_v<T, std::optional<Vec3>>)
      next = given != cooked ? given : next;
  } else if (given != cooked) {
    next = given;
  }
}

}  // namespace

ActorProperties properties_after(const CookedData& last, const ActorProperties& given, const CookedData& next) {
  if (last.type != next.type) return next.properties;
  ActorProperties kept = next.properties;
  keep_changes(kept, last.properties, given);
  return validate_changed_properties(next, kept) ? kept : next.properties;
}

Status validate_changed_properties(const CookedData& data, const ActorProperties& properties) {
  SUPPLE_TRY(validate_properties(data.type, properties));
  SUPPLE_TRY(check_against_cooked(properties.constraints, data.properties.constraints));
  if (needs_cooking(pattern_field, properties.pattern, data.properties.pattern))
    return invalid("a pattern cannot change while it runs; change the blueprint and cook it again", "pattern");
  if (properties.material.tear_force) SUPPLE_TRY(check_tearable(data.has_proxy()));
  if (properties.fluid && properties.fluid->spacing != data.spacing)
    return invalid("a fluid's spacing cannot change while it runs; change the blueprint and cook it again", "spacing");
  return {};
}

}  // namespace supple
