// Writes anything that members.h lists. docs/saving.md gives the format.
#pragma once

#include <cstring>
#include <string>

#include "envelope.h"
#include "key_table.h"
#include "members.h"

namespace supple {

/// It stands before the root, where each shared item has its kind.
inline constexpr std::uint32_t root_mark = no_index;
inline constexpr std::uint32_t packed_tag = 0x7d7f64e1;

inline std::uint64_t key_of_address(const void* address) { return reinterpret_cast<std::uintptr_t>(address); }

class ByteWriter {
 public:
  template <class... Roots>
  static std::vector<std::byte> file_of(const FileKind& kind, const Roots&... roots) {
    ByteWriter writer;
    writer.write(root_mark);
    (writer.write(roots), ...);
    for (const auto& [place, target] : writer.pointers_) writer.patch(place, writer.targets_.find(target));
    writer.file_.insert(writer.file_.end(), writer.out_.begin(), writer.out_.end());
    kind.close(writer.file_);
    return std::move(writer.file_);
  }

 private:
  // These are out of line, since each member of each record has a call.
  void put(const void* data, std::size_t size);
  /// Returns where its value starts.
  std::size_t open_member(std::uint32_t tag);

  template <class T>
  void patch(std::size_t place, T value) {
    std::memcpy(&out_[place], &value, sizeof value);
  }

  template <class T>
  void write(const T& value) {
    if constexpr (is_flat<T>() && !is_array<T>) {
      put(&value, sizeof value);
    } else if constexpr (std::is_same_v<T, bool> || std::is_enum_v<T>) {
      write(static_cast<std::uint8_t>(value));
    } else if constexpr (is_array<T>) {
      write_items(value);
    } else if constexpr (is_a<T, std::vector> || std::is_same_v<T, std::string>) {
      write(std::uint64_t{value.size()});
      write_items(value);
    } else if constexpr (is_a<T, std::pair> || is_a<T, std::tuple>) {
      for_each_item(value, [&](const auto& item) { write(item); });
    } else if constexpr (std::is_pointer_v<T>) {
      if (value != nullptr) pointers_.emplace_back(out_.size(), key_of_address(value));
      write(no_index);
    } else if constexpr (is_a<T, std::optional> || is_a<T, std::unique_ptr> || is_a<T, std::shared_ptr>) {
      write(static_cast<bool>(value));
      if (value) write_held<T>(*value);
    } else if constexpr (Record<T>) {
      write_record(value);
    } else {
      write_shared(value.data());
    }
  }

  template <class List>
  void write_items(const List& items) {
    if constexpr (is_flat<typename List::value_type>()) {
      put(items.data(), items.size() * sizeof(typename List::value_type));
    } else {
      for (const auto& item : items) write(item);
    }
  }

  template <class Holder, class T>
  void write_held(const T& value) {
    if constexpr (std::is_same_v<Holder, std::shared_ptr<const T>>) {
      write_shared(value);
    } else {
      if constexpr (Target<T>) targets_.add(key_of_address(&value));
      write(value);
    }
  }

  // It goes into the file ahead of whatever first uses it.
  template <class T>
  void write_shared(const T& value) {
    if (shared_.find(key_of_address(&value)) == no_index) {
      std::vector<std::byte> outer = std::exchange(out_, {});
      write(place_among<T>(Of<Saved::Shared>()));
      write(value);
      file_.insert(file_.end(), out_.begin(), out_.end());
      out_ = std::move(outer);
    }
    write(shared_.add(key_of_address(&value)));
  }

  template <class T>
  void write_member(std::uint32_t tag, const T& value) {
    const std::size_t start = open_member(tag);
    if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
      write(static_cast<std::int64_t>(value));
    } else {
      if constexpr (is_array<T>) write(std::uint64_t{value.size()});
      write(value);
    }
    patch(start - sizeof(std::uint64_t), std::uint64_t{out_.size() - start});
  }

  template <class T>
  void write_record(const T& record) {
    constexpr auto& members = members_of<T>;
    if constexpr (members.is_packed) {
      members.stored.for_each([&](const auto& member) { write(record.*member.place); });
    } else {
      constexpr bool packs = requires { Saved::pack(record); };
      write(static_cast<std::uint32_t>(decltype(members.stored)::size + (packs ? 1 : 0)));
      members.stored.for_each([&](const auto& member) { write_member(member.tag, record.*member.place); });
      if constexpr (packs) write_member(packed_tag, Saved::pack(record));
    }
  }

  std::vector<std::byte> file_ = std::vector<std::byte>(FileKind::header_size);
  std::vector<std::byte> out_;
  KeyTable shared_;
  KeyTable targets_;
  std::vector<std::pair<std::size_t, std::uint64_t>> pointers_;
};

}  // namespace supple
