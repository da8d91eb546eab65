// How a struct's members are listed, so that copying, writing and reading can all walk one list.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace supple {

template <class T>
using Of = std::type_identity<T>;

template <class Owner, class T>
struct Member {
  using Type = T;
  constexpr Member(std::string_view text, std::uint32_t number, T Owner::*pointer)
      : name(text), tag(number), place(pointer) {}

  std::string_view name;
  std::uint32_t tag;
  T Owner::*place;
};

template <std::size_t Index, class Item>
struct ListEntry {
  Item item;
};

/// As a tuple, which at these lengths would take ten times as long to compile.
template <class Indices, class... Items>
struct MemberList;
template <std::size_t... Index, class... Items>
struct MemberList<std::index_sequence<Index...>, Items...> : ListEntry<Index, Items>... {
  static constexpr std::size_t size = sizeof...(Items);

  template <class Visit>
  constexpr auto apply(const Visit& visit) const {
    return visit(static_cast<const ListEntry<Index, Items>&>(*this).item...);
  }
  template <class Visit>
  constexpr void for_each(const Visit& visit) const {
    (visit(static_cast<const ListEntry<Index, Items>&>(*this).item), ...);
  }
};

template <class... Items>
constexpr auto list_of(Items... items) {
  return MemberList<std::index_sequence_for<Items...>, Items...>{{items}...};
}

template <class First, class Second>
constexpr auto joined_lists(const First& first, const Second& second) {
  return first.apply([&](auto... a) { return second.apply([&](auto... b) { return list_of(a..., b...); }); });
}

template <class Stored, class Derived>
struct RecordMembers {
  Stored stored;
  Derived derived;
  bool has_scratch = false;
  bool is_packed = false;
};
template <class Stored, class Derived>
RecordMembers(Stored, Derived, bool, bool) -> RecordMembers<Stored, Derived>;

/// Those of a struct that has several others as its bases.
template <class First, class... Rest>
constexpr auto joined(const First& first, const Rest&... rest) {
  if constexpr (sizeof...(Rest) == 0) {
    return first;
  } else {
    const auto others = joined(rest...);
    return RecordMembers{joined_lists(first.stored, others.stored), joined_lists(first.derived, others.derived),
                         first.has_scratch || others.has_scratch, false};
  }
}

template <class Tuple, class Visit>
constexpr void for_each_item(Tuple&& items, Visit&& visit) {
  std::apply([&](auto&... item) { (visit(item), ...); }, items);
}

struct Anything {
  template <class T>
  operator T() const;
};

template <class T, std::size_t... Index>
constexpr bool takes_values(std::index_sequence<Index...> /*count*/) {
  return requires { T{(static_cast<void>(Index), Anything())...}; };
}

/// For an aggregate, counting its bases.
template <class T, std::size_t Count>
inline constexpr bool has_members = takes_values<T>(std::make_index_sequence<Count>()) &&
                                    !takes_values<T>(std::make_index_sequence<Count + 1>());

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;
template <class T>
inline constexpr bool is_array = false;
template <class T, std::size_t Count>
inline constexpr bool is_array<std::array<T, Count>> = true;

/// A pointer to something that changes, and that nothing else owns.
template <class T>
concept Owning = (is_a<T, std::unique_ptr> || is_a<T, std::shared_ptr>)&&!std::is_const_v<typename T::element_type>;

// NOLINTBEGIN(bugprone-macro-parentheses)
#define SUPPLE_RESCAN(...) SUPPLE_RESCAN_16(SUPPLE_RESCAN_16(SUPPLE_RESCAN_16(__VA_ARGS__)))
#define SUPPLE_RESCAN_16(...) SUPPLE_RESCAN_4(SUPPLE_RESCAN_4(SUPPLE_RESCAN_4(SUPPLE_RESCAN_4(__VA_ARGS__))))
#define SUPPLE_RESCAN_4(...) SUPPLE_BARE(SUPPLE_BARE(SUPPLE_BARE(SUPPLE_BARE(__VA_ARGS__))))
#define SUPPLE_BARE(...) __VA_ARGS__
#define SUPPLE_CALL ()
#define SUPPLE_AGAIN() SUPPLE_EACH
#define SUPPLE_EACH(make, item, ...) make(item) __VA_OPT__(, SUPPLE_AGAIN SUPPLE_CALL(make, __VA_ARGS__))
#define SUPPLE_MAP(make, ...) __VA_OPT__(SUPPLE_RESCAN(SUPPLE_EACH(make, __VA_ARGS__)))
#define SUPPLE_MEMBER(name, tag) Member(#name, tag, &Listed::name)
#define SUPPLE_FIRST(name, tag) name
#define SUPPLE_TAGGED(pair) SUPPLE_MEMBER pair
#define SUPPLE_UNTAGGED(name) SUPPLE_MEMBER(name, 0)
#define SUPPLE_NAME(pair) SUPPLE_FIRST pair
#define SUPPLE_NAMES(...) SUPPLE_MAP(SUPPLE_NAME, __VA_ARGS__)
#define SUPPLE_TAGGED_LIST(...) list_of(SUPPLE_MAP(SUPPLE_TAGGED, __VA_ARGS__))
#define SUPPLE_LIST(...) list_of(SUPPLE_MAP(SUPPLE_UNTAGGED, __VA_ARGS__))
#define SUPPLE_MORE(...) __VA_OPT__(, __VA_ARGS__)
#define SUPPLE_ANY(...) (false __VA_OPT__(|| true))

// The binding fails to compile unless there are as many names as members.
#define SUPPLE_MEMBERS(Type, names, ...)                                                                          \
  static constexpr auto members(Of<Type> /*type*/) {                                                              \
    using Listed = Type;                                                                                          \
    static_cast<void>([](Listed& listed_record) { [[maybe_unused]] auto& [SUPPLE_BARE names] = listed_record; }); \
    return RecordMembers{__VA_ARGS__};                                                                            \
  }                                                                                                               \
  static_assert(true)

/// Takes three lists in parentheses, which between them must name every member: see members.h.
#define SUPPLE_RECORD(Type, stored, derived, scratch)                                                            \
  SUPPLE_MEMBERS(Type, (SUPPLE_NAMES stored SUPPLE_MORE derived SUPPLE_MORE scratch), SUPPLE_TAGGED_LIST stored, \
                 SUPPLE_LIST derived, SUPPLE_ANY scratch, false)
/// A record whose members are all stored.
#define SUPPLE_VALUE(Type, ...) SUPPLE_RECORD(Type, (__VA_ARGS__), (), ())
/// The same, stored with no tags. Its layout is then part of the format, and cannot change.
#define SUPPLE_PACKED(Type, ...) SUPPLE_MEMBERS(Type, (__VA_ARGS__), SUPPLE_LIST(__VA_ARGS__), list_of(), false, true)
/// A record whose members are all scratch.
#define SUPPLE_SCRATCH(Type, ...) SUPPLE_MEMBERS(Type, (__VA_ARGS__), list_of(), list_of(), true, false)

/// A record with a base, whose members are listed already.
#define SUPPLE_HEIR(Type, Base, own, scratch)                                                                  \
  static constexpr auto members(Of<Type> /*type*/) {                                                           \
    using Listed = Type;                                                                                       \
    constexpr RecordMembers added = {SUPPLE_TAGGED_LIST own, list_of(), SUPPLE_ANY scratch, false};            \
    static_assert(has_members<Listed, 1 + decltype(added.stored)::size + decltype(SUPPLE_LIST scratch)::size>, \
                  "list every member");                                                                        \
    return joined(members(Of<Base>()), added);                                                                 \
  }                                                                                                            \
  static_assert(true)
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace supple
