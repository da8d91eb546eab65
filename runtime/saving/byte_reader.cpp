#include "byte_reader.h"

namespace supple {

void ByteReader::accept(Status status) {
  if (status) return;
  if (status_) status_ = std::move(status);
  left_ = {};
}

void ByteReader::fail(std::string_view what) { accept(flaw_in(what)); }
void ByteReader::fail() { fail(member_); }

void ByteReader::take(void* into, std::size_t size) {
  if (size > left_.size()) return fail();
  if (size != 0) std::memcpy(into, left_.data(), size);
  left_ = left_.subspan(size);
}

template <class T>
T ByteReader::number() {
  T value = 0;
  if (sizeof value > left_.size()) return fail(), value;
  std::memcpy(&value, left_.data(), sizeof value);
  left_ = left_.subspan(sizeof value);
  return value;
}
template std::uint32_t ByteReader::number();
template std::int64_t ByteReader::number();
template std::uint64_t ByteReader::number();

std::uint8_t ByteReader::choice(std::size_t count) {
  const auto value = number<std::uint8_t>();
  if (value >= count) fail();
  return value < count ? value : 0;
}

std::size_t ByteReader::count_of(std::size_t least_size) {
  const auto count = number<std::uint64_t>();
  if (count < sign_bit && count * least_size <= left_.size()) return static_cast<std::size_t>(count);
  fail();
  return 0;
}

void ByteReader::note_pointer(void* place, std::uint32_t type, bool may_be_null) {
  const auto target = number<std::uint32_t>();
  if (target != no_index || !may_be_null) pointers_.push_back({place, type, target});
}

bool ByteReader::open_member(OpenRecord& record) {
  if (record.members_left == 0 || !status_) return false;
  --record.members_left;
  record.tag = number<std::uint32_t>();
  const auto size = number<std::uint64_t>();
  if (size > left_.size()) fail();
  if (!status_) return false;
  record.after = left_.subspan(static_cast<std::size_t>(size));
  left_ = left_.first(static_cast<std::size_t>(size));
  return true;
}

void ByteReader::close_member(OpenRecord& record, std::uint32_t place) {
  is_newer_ = is_newer_ || place == no_index;
  if (place == no_index || (record.seen >> place & 1) != 0 || !left_.empty() || !status_) return fail();
  record.seen |= std::uint64_t{1} << place;
  left_ = record.after;
  member_ = record.name;
}

std::uint32_t ByteReader::place_of_tag(std::uint32_t tag, std::span<const std::uint32_t> tags) {
  const auto found = std::find(tags.begin(), tags.end(), tag);
  return found == tags.end() ? no_index : static_cast<std::uint32_t>(found - tags.begin());
}

// A fluid's actor is about to go, so nothing may point to it.
std::uint32_t ByteReader::read_fluid_of(Actor& actor) {
  const auto target = number<std::uint32_t>();
  if (target == no_index) return dropped_place;
  void* const place = &fluid_actors->emplace(&actor, nullptr).first->second;
  pointers_.push_back({place, place_among<Fluid>(Of<Saved::Targets>()), target});
  std::find_if(targets_.rbegin(), targets_.rend(), [&](const auto& entry) { return entry.second == &actor; })->first =
      no_index;
  return dropped_place;
}

Status ByteReader::finish(const FileKind& kind, std::string_view name) {
  if (is_newer_) {
    return Error{ErrorCode::bad_file,
                 std::string(name) + ": this " + std::string(kind.noun) +
                     " has parts that are newer than this release reads; update Supple",
                 {}};
  }
  if (!left_.empty()) fail("what follows its end");
  for (std::size_t i = 0; i < pointers_.size() && status_; ++i) {
    const auto [place, type, target] = pointers_[i];
    if (target < targets_.size() && targets_[target].first == type) {
      std::memcpy(place, &targets_[target].second, sizeof(void*));
    } else {
      fail("the links between its parts");
    }
  }
  return status_ ? Status() : kind.wrong(name, status_.error().message);
}

}  // namespace supple
