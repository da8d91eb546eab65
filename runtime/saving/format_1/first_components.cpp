// A mark, the number 1, and then the members in the order below, little-endian and with no tags.
#include <cstring>

#include "checks.h"
#include "format_1.h"
#include "members.h"

namespace supple::format_1 {
namespace {

using plugin::Role;

class ComponentReader {
 public:
  std::span<const std::byte> left;
  bool sound = true;

  template <class... Members>
  void operator()(Members&... members) {
    (read(members), ...);
  }

 private:
  template <class T>
  void read(T& value) {
    if constexpr (std::is_same_v<T, bool>) {
      std::uint8_t byte = 0;
      read(byte);
      value = byte != 0;
    } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
      if (sound &= left.size() >= sizeof value; !sound) return;
      std::memcpy(&value, left.data(), sizeof value);
      left = left.subspan(sizeof value);
      if constexpr (std::is_floating_point_v<T>) sound &= std::isfinite(value);
      if constexpr (std::is_enum_v<T>) sound &= static_cast<std::size_t>(value) < Saved::value_count(value);
    } else if constexpr (is_array<T>) {
      for (auto& item : value) read(item);
    } else if constexpr (Record<T>) {
      static_assert(members_of<T>.is_packed);
      members_of<T>.stored.for_each([&](const auto& member) { read(value.*member.place); });
    } else {
      // It grows only as items turn up, so a wrong count costs no more than the bytes do.
      std::uint32_t count = 0;
      read(count);
      for (value.clear(); sound && value.size() < count; read(value.back())) value.resize(value.size() + 1);
    }
  }

  void read(plugin::Component& c) {
    (*this)(c.role, c.generation);
    sound &= c.role <= Role::figure;
    c.fresh = false;
    if (c.role == Role::none) return;
    (*this)(c.object.transform, c.object.velocity, c.object.spin, c.offset, c.placed, c.jumped);
    if (c.role == Role::actor) {
      (*this)(c.parts.actor, c.wearer, c.asset_name, c.joints, c.report_contacts);
    } else if (c.role == Role::attachment) {
      plugin::AttachmentComponent& hold = c.attachment;
      bool breaks = false;
      (*this)(c.parts.attachment, c.actor_in_frame, hold.actor, hold.group, hold.particles, hold.collider,
              hold.compliance, breaks, hold.breaking_force.emplace(), hold.slides);
      if (!breaks) hold.breaking_force.reset();
    } else if (c.role == Role::zone) {
      (*this)(c.parts.zone, c.zone.type, c.zone.effect, c.zone.position, c.zone.direction, c.zone.radius,
              c.zone.strength, c.zone.falloff);
    } else if (c.role == Role::figure) {
      Figure::Memory& figure = c.figure.memory();
      (*this)(c.parts.aggregate, c.joints, figure.limbs, figure.colliders, figure.worn, figure.posed, figure.roots);
      figure.aggregate = c.parts.aggregate;
    } else {
      (*this)(c.parts.collider);
    }
  }
};

}  // namespace

Status read_components(std::span<const std::byte> user, plugin::ComponentTable& table) {
  constexpr std::uint64_t mark = 0x1'504d4f43;
  ComponentReader read = {user};
  std::uint64_t start = 0;
  read(start);
  if (start != mark)
    return Error{ErrorCode::bad_file, "this snapshot was not saved by a world; restore it into a solver"};
  read(table.slots, table.free_slots);
  if (read.sound && read.left.empty() && admit(table)) return {};
  return Error{ErrorCode::bad_file, "this snapshot's components are damaged"};
}

}  // namespace supple::format_1
