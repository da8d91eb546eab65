// Reads what `ByteWriter` wrote, and trusts none of it. What comes out has no number that is not finite and no pointer
// to nothing, and takes memory in proportion to the bytes. Its indices and sizes are for checks.h to judge.
#pragma once

#include <bit>

#include "byte_writer.h"
#include "checks.h"
#include "format_1.h"

namespace supple {

/// Nonzero if it holds a NaN or an infinity.
template <class T>
std::uint32_t unfinite_parts(const T& value) {
  std::uint32_t found = 0;
  if constexpr (std::is_same_v<T, float>) {
    found = ((std::bit_cast<std::uint32_t>(value) & 0x7fffffff) + 0x800000) >> 31;
  } else if constexpr (std::is_same_v<T, double>) {
    found = std::isfinite(value) ? 0 : 1;
  } else if constexpr (is_array<T>) {
    for (const auto& item : value) found |= unfinite_parts(item);
  } else if constexpr (Record<T> && !std::is_same_v<T, Tag>) {  // A particle may live for ever.
    members_of<T>.stored.for_each([&](const auto& member) { found |= unfinite_parts(value.*member.place); });
  }
  return found;
}

template <class T>
constexpr bool has_reals() {
  if constexpr (is_array<T>) {
    return has_reals<typename T::value_type>();
  } else if constexpr (Record<T>) {
    return members_of<T>.stored.apply(
        []<class... M>(const M&... /*member*/) { return (has_reals<typename M::Type>() || ...); });
  } else {
    return std::is_floating_point_v<T>;
  }
}

/// For flat items. Most runs of them have no word that even looks like a NaN or an infinity, which is quick to see.
template <class T>
bool hold_finite_numbers(std::span<const T> items) {
  constexpr std::size_t run = 2048 / sizeof(T) + 1;
  const auto looks_unfinite = [](std::uint32_t word) { return (word & ~sign_bit) + 0x800000; };
  for (std::size_t first = 0; first < items.size(); first += run) {
    const std::span<const T> some = items.subspan(first, std::min(run, items.size() - first));
    if (flaws_among_words(some, looks_unfinite) >= sign_bit &&
        !holds_for_all(some, [](const T& item) { return unfinite_parts(item) == 0; }))
      return false;
  }
  return true;
}

template <std::size_t Count>
constexpr bool are_distinct(const std::array<std::uint32_t, Count>& tags) {
  return std::ranges::all_of(tags, [&](std::uint32_t tag) { return std::ranges::count(tags, tag) == 1; });
}

/// Each says whether a container that has just been read can be used.
struct Saved::Containers {
  template <class T>
  static bool settle(T& /*value*/) {
    return true;
  }

  template <class Item>
  static bool settle(Buckets<Item>& buckets) {
    return buckets.starts_.empty() ? buckets.items_.empty() : runs_up_to(buckets.starts_, buckets.items_.size());
  }

  template <class Id, class Item>
  static bool settle(SlotMap<Id, Item>& map) {
    std::vector<bool> freed(map.slots_.size());
    for (const std::uint32_t index : map.free_) {
      if (index >= freed.size() || freed[index] || map.slots_[index].item || map.slots_[index].generation == 0)
        return false;
      freed[index] = true;
    }
    return map.first_generation_ != 0 &&
           std::ranges::none_of(map.slots_, [](const auto& slot) { return slot.item && slot.generation == 0; });
  }

  static bool settle(KeyTable& table) {
    const std::vector<std::uint64_t> keys = std::exchange(table.keys_, {});
    for (const std::uint64_t key : keys) table.add(key);
    return table.size() == keys.size();
  }
};

class ByteReader {
 public:
  /// `SharedTypes` are those that this kind of file may hold. Pools are made for use in `home`.
  template <class... SharedTypes, class ReadRoot>
  static Status read_file(std::span<const std::byte> bytes, const FileKind& kind, std::string_view name,
                          const ReadRoot& read_root, FluidWorld* home = nullptr) {
    const auto body = kind.open(bytes, name);
    SUPPLE_TRY(body);
    ByteReader reader(*body, home);
    for (auto type = reader.number<std::uint32_t>(); type != root_mark && reader.status_;
         type = reader.number<std::uint32_t>()) {
      if (!(reader.read_shared<SharedTypes>(type) || ...)) reader.fail("its shared parts");
    }
    read_root(reader);
    return reader.finish(kind, name);
  }

  template <class T>
  void read(T& value) {
    if constexpr (is_flat<T>()) {
      take(&value, sizeof value);
      if (unfinite_parts(value) != 0) fail();
    } else if constexpr (std::is_same_v<T, bool>) {
      value = choice(2) != 0;
    } else if constexpr (std::is_enum_v<T>) {
      value = static_cast<T>(choice(Saved::value_count(T())));
    } else if constexpr (is_array<T>) {
      for (auto& item : value) read(item);
    } else if constexpr (is_a<T, std::vector> || std::is_same_v<T, std::string>) {
      read_list(value);
    } else if constexpr (is_a<T, std::pair> || is_a<T, std::tuple>) {
      for_each_item(value, [&](auto& item) { read(item); });
    } else if constexpr (std::is_pointer_v<T>) {
      read_pointer(value, true);
    } else if constexpr (is_a<T, std::optional> || is_a<T, std::unique_ptr> || is_a<T, std::shared_ptr>) {
      value.reset();
      if (choice(2) != 0) read_held(value);
    } else if constexpr (Record<T>) {
      read_record(value);
    } else if (auto shared = find_shared<std::remove_cvref_t<decltype(value.data())>>()) {
      value = T(std::move(shared));
    }
  }

  /// Null unless it reads a snapshot of format 1.
  format_1::FluidActors* fluid_actors = nullptr;

 private:
  struct Pointer {
    void* place;
    std::uint32_t type;
    std::uint32_t target;
  };

  struct OpenRecord {
    std::uint32_t members_left;
    std::string_view name;
    std::uint32_t tag = 0;
    std::uint64_t seen = 0;
    std::span<const std::byte> after;
  };

  ByteReader(std::span<const std::byte> bytes, FluidWorld* home) : left_(bytes), home_(home) {}

  // These are out of line, since each member of each record has a call.
  void accept(Status status);
  void fail(std::string_view what);
  void fail();
  void take(void* into, std::size_t size);
  std::uint8_t choice(std::size_t count);
  /// Zero if there are not the bytes for so many.
  std::size_t count_of(std::size_t least_size);
  void note_pointer(void* place, std::uint32_t type, bool may_be_null);
  /// Returns false after a record's last member. Otherwise, only the member's bytes are left until `close_member`.
  bool open_member(OpenRecord& record);
  /// Takes the member's place in its list, or `no_index` if it has none.
  void close_member(OpenRecord& record, std::uint32_t place);
  static std::uint32_t place_of_tag(std::uint32_t tag, std::span<const std::uint32_t> tags);
  std::uint32_t read_fluid_of(Actor& actor);
  std::uint32_t skip_member() {
    left_ = {};
    return skipped_place;
  }
  Status finish(const FileKind& kind, std::string_view name);
  template <class T>
  T number();

  template <class List>
  void read_list(List& items) {
    using Item = typename List::value_type;
    std::size_t least = 1;
    if constexpr (is_flat<Item>()) least = sizeof(Item);
    const std::size_t count = count_of(least);
    items.clear();
    if constexpr (is_flat<Item>()) {
      items.resize(count);
      take(items.data(), items.size() * sizeof(Item));
      if constexpr (has_reals<Item>()) {
        if (!hold_finite_numbers<Item>(items)) fail();
      }
    } else if constexpr (std::is_pointer_v<Item>) {
      items.resize(count);
      for (Item& item : items) read_pointer(item, false);
    } else {
      items.reserve(std::min(count, left_.size() / sizeof(Item) * 4 + 1));
      while (items.size() < count && status_) read(items.emplace_back());
    }
  }

  // Its place must not move. A record with a pointer is on the heap by itself, or is the root.
  template <Target T>
  void read_pointer(T*& pointer, bool may_be_null) {
    pointer = nullptr;
    note_pointer(&pointer, place_among<T>(Of<Saved::Targets>()), may_be_null);
  }

  template <class T>
  void read_held(std::optional<T>& holder) {
    read(holder.emplace(Saved::blank<T>(home_)));
  }

  template <class T>
  void read_held(std::shared_ptr<const T>& holder) {
    holder = find_shared<T>();
  }

  template <Owning Holder>
  void read_held(Holder& holder) {
    using T = typename Holder::element_type;
    holder = std::make_unique<T>(Saved::blank<T>(home_));
    if constexpr (Target<T>) targets_.emplace_back(place_among<T>(Of<Saved::Targets>()), holder.get());
    read(*holder);
  }

  template <class T>
  bool read_shared(std::uint32_t type) {
    if (type != place_among<T>(Of<Saved::Shared>())) return false;
    const auto item = std::make_shared<T>();
    read(*item);
    if constexpr (requires { admit(*item); }) {
      if (status_) accept(admit(*item));
    }
    shared_.emplace_back(type, item);
    return true;
  }

  template <class T>
  std::shared_ptr<const T> find_shared() {
    const auto index = number<std::uint32_t>();
    if (status_ && index < shared_.size() && shared_[index].first == place_among<T>(Of<Saved::Shared>()))
      return std::static_pointer_cast<const T>(shared_[index].second);
    fail();
    return nullptr;
  }

  template <class T>
  void read_member(T& value) {
    if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
      const auto wide = number<std::int64_t>();
      if (sizeof(T) < sizeof wide && !std::in_range<T>(wide)) fail();
      value = static_cast<T>(wide);
    } else if constexpr (is_array<T>) {
      // One that has grown since, as the settings of each constraint type do, keeps its defaults at the end.
      const auto count = number<std::uint64_t>();
      is_newer_ = is_newer_ || count > value.size();
      if (count > value.size()) return fail();
      for (std::size_t i = 0; i < count; ++i) read(value[i]);
    } else {
      read(value);
    }
  }

  // `read_one(tag)` returns the member's place in its list, or `no_index` for one that it does not know.
  template <class ReadOne>
  void read_members(const ReadOne& read_one) {
    for (OpenRecord record = {number<std::uint32_t>(), member_}; open_member(record);)
      close_member(record, read_one(record.tag));
  }

  template <std::size_t Place, class Item>
  static constexpr Item member_at(const ListEntry<Place, Item>& entry) {
    return entry.item;
  }

  template <std::size_t Place, class T>
  void read_listed(T& record) {
    constexpr auto member = member_at<Place>(members_of<T>.stored);
    member_ = member.name;
    read_member(record.*member.place);
  }

  template <class T, std::size_t... Place>
  void read_at([[maybe_unused]] T& record, [[maybe_unused]] std::uint32_t place,
               std::index_sequence<Place...> /*all*/) {
    static_cast<void>(((place == Place && (read_listed<Place>(record), true)) || ...));
  }

  template <class T>
  std::uint32_t read_tagged(T& record, std::uint32_t tag) {
    static_assert(decltype(members_of<T>.stored)::size < skipped_place);
    static constexpr auto tags = members_of<T>.stored.apply(
        [](const auto&... member) { return std::array<std::uint32_t, sizeof...(member)>{member.tag...}; });
    static_assert(are_distinct(tags), "two members have one tag");
    if constexpr (std::is_same_v<T, Actor>) {
      if (fluid_actors != nullptr && tag == format_1::fluid_tag) return read_fluid_of(record);
      if (fluid_actors != nullptr && tag == format_1::contact_cache_tag) return skip_member();
    }
    const std::uint32_t place = place_of_tag(tag, tags);
    if (place != no_index) read_at(record, place, std::make_index_sequence<tags.size()>());
    return place;
  }

  template <class T>
  void read_record(T& record) {
    if constexpr (members_of<T>.is_packed) {
      members_of<T>.stored.for_each([&](const auto& member) { read(record.*member.place); });
    } else if constexpr (requires { Saved::pack(record); }) {
      decltype(Saved::pack(record)) packed{};
      read_members([&](std::uint32_t tag) {
        if (tag != packed_tag) return read_tagged(record, tag);
        read_member(packed);
        return packed_place;
      });
      if (status_) accept(Saved::unpack(std::move(packed), record));
    } else {
      read_members([&](std::uint32_t tag) { return read_tagged(record, tag); });
      if (status_ && !Saved::Containers::settle(record)) fail();
    }
  }

  static constexpr std::uint32_t skipped_place = 61;
  static constexpr std::uint32_t dropped_place = 62;
  static constexpr std::uint32_t packed_place = 63;

  std::span<const std::byte> left_;
  FluidWorld* home_;
  Status status_;
  bool is_newer_ = false;
  std::string_view member_ = "its contents";
  std::vector<std::pair<std::uint32_t, std::shared_ptr<const void>>> shared_;
  std::vector<std::pair<std::uint32_t, void*>> targets_;
  std::vector<Pointer> pointers_;
};

}  // namespace supple
