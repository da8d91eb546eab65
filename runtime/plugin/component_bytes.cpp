// The form is a version and then the members in the order below, little-endian. A new member goes last in its list,
// behind a test of the version.
#include "component_bytes.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "budget.h"
#include "validation.h"

namespace supple::plugin {
namespace {

static_assert(std::endian::native == std::endian::little);
constexpr std::uint32_t components_mark = 0x504d4f43;
constexpr std::uint32_t components_version = 2;

// Writes to `out`, or without one reads from `in`.
class ComponentStream {
 public:
  std::vector<std::byte>* out = nullptr;
  std::span<const std::byte> in;
  bool sound = true;
  std::uint32_t version = components_version;

  template <class... Members>
  void operator()(Members&... members) {
    (pass(members), ...);
  }

 private:
  template <class T>
  requires std::is_arithmetic_v<T> || std::is_enum_v<T>
  void pass(T& value) {
    if (out != nullptr) {
      out->resize(out->size() + sizeof value);
      std::memcpy(out->data() + out->size() - sizeof value, &value, sizeof value);
    } else if (sound &= in.size() >= sizeof value; sound) {
      std::memcpy(&value, in.data(), sizeof value);
      in = in.subspan(sizeof value);
    }
    if constexpr (std::is_floating_point_v<T>) sound &= std::isfinite(value);
  }

  void pass(bool& flag) {
    std::uint8_t byte = flag ? 1 : 0;
    pass(byte);
    flag = byte != 0;
  }

  // It grows only as items turn up, so a wrong count costs no more than the bytes do.
  template <class List>
  requires requires(List list) { list.resize(0); }
  void pass(List& list) {
    auto count = static_cast<std::uint32_t>(list.size());
    pass(count);
    for (std::uint32_t i = 0; sound && i < count; ++i) {
      if (i == list.size()) list.resize(std::size_t{i} + 1);
      pass(list[i]);
    }
    if (sound) list.resize(count);
  }

  template <class T>
  void pass(std::optional<T>& item) {
    bool given = item.has_value();
    T value = item.value_or(T{});
    (*this)(given, value);
    item = given ? std::optional(value) : std::nullopt;
  }

  template <class T>
  void pass(Vector3<T>& v) {
    (*this)(v.x, v.y, v.z);
  }
  template <class Kind>
  void pass(Handle<Kind>& handle) {
    (*this)(handle.index, handle.generation);
  }
  void pass(Pose& pose) {
    (*this)(pose.position, pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w);
    if (out == nullptr) sound &= static_cast<bool>(validate(pose));
  }
  void pass(Transform& matrix) { (*this)(matrix.axes[0], matrix.axes[1], matrix.axes[2], matrix.origin); }
  void pass(Figure::Memory::Limb& limb) { (*this)(limb.joint, limb.rest); }

  void pass(Component& c) {
    const Role before = c.role;
    Role role = before;
    (*this)(role);
    if (role != before || version < components_version) c = {};
    c.role = role;
    c.fresh = c.fresh && version >= 2;
    (*this)(c.generation);
    sound &= role <= (version == 1 ? Role::figure : Role::drain);
    if (role == Role::none) return;
    (*this)(c.object.transform, c.object.velocity, c.object.spin, c.offset, c.placed, c.jumped);
    Figure::Memory& figure = c.figure.memory();
    AttachmentComponent& hold = c.attachment;
    if (role == Role::actor) {
      (*this)(c.parts.actor, c.wearer, c.asset_name, c.joints, c.report_contacts);
    } else if (role == Role::attachment) {
      (*this)(c.parts.attachment, c.actor_in_frame, hold.actor, hold.group, hold.particles, hold.collider,
              hold.compliance, hold.breaking_force, hold.slides);
    } else if (role == Role::zone) {
      (*this)(c.parts.zone, c.zone.type, c.zone.effect, c.zone.position, c.zone.direction, c.zone.radius,
              c.zone.strength, c.zone.falloff);
    } else if (role == Role::figure) {
      (*this)(c.parts.aggregate, c.joints, figure.limbs, figure.colliders, figure.worn, figure.posed, figure.roots[0],
              figure.roots[1]);
      figure.aggregate = c.parts.aggregate;
    } else {
      (*this)(c.parts.collider);
    }
    if (version >= 2) pass_version_2(c);
  }

  void pass_version_2(Component& c) {
    if (out != nullptr && c.version) c.fingerprints = c.version->fingerprints();
    (*this)(c.scale, c.mirrored, c.prefab, c.name, c.follows, c.vehicle, c.fresh);
    Figure::Memory& figure = c.figure.memory();
    if (c.role == Role::actor) {
      (*this)(c.fingerprints.whole, c.riding, c.importance, c.level, c.own_detail.substeps, c.own_detail.interval,
              c.own_detail.simulated, c.own_detail.fade);
    } else if (c.role == Role::figure) {
      (*this)(figure.stride_seconds, figure.vehicle, c.figure.teleport_distance, c.figure.teleport_angle);
      std::tie(figure.scale, figure.mirrored) = std::pair(c.scale, c.mirrored);
    } else if (c.role == Role::prefab) {
      (*this)(c.asset_name, c.fingerprints.whole, c.fingerprints.layout, c.members);
    } else {
      (*this)(c.glide, c.twirl, c.exposure, c.riding, c.flow, c.parts.joint, c.parts.stitch, c.parts.drain);
    }
    if (out != nullptr) return;
    sound &= validate(instance_scale_field, c.scale) && validate(importance_field, c.importance) &&
             c.level <= lowest_level && validate(c.own_detail) && validate(velocity_field, c.glide / 100) &&
             validate(spin_field, c.twirl / 2) && validate(velocity_field, c.flow);
  }
};

}  // namespace

void write_components(ComponentTable& table, std::vector<std::byte>& bytes) {
  bytes.clear();
  std::uint32_t mark = components_mark;
  std::uint32_t version = components_version;
  ComponentStream{&bytes}(mark, version, table.slots, table.free_slots, table.first_generation);
}

Status read_components(std::span<const std::byte> bytes, std::vector<Component>& slots,
                       std::vector<std::uint32_t>& free_slots, std::uint32_t& first_generation) {
  if (bytes.empty()) {
    slots.clear();
    free_slots.clear();
    return {};
  }
  ComponentStream stream = {nullptr, bytes};
  std::uint32_t mark = 0;
  std::uint32_t version = 0;
  stream(mark, version);
  if (mark != components_mark)
    return Error{ErrorCode::bad_file, "this snapshot was not saved by a world; restore it into a solver"};
  if (version > components_version)
    return Error{ErrorCode::bad_file, "this snapshot is newer than this release reads; update Supple"};
  stream.version = version;
  stream(slots, free_slots);
  if (version >= 2) stream(first_generation);
  stream.sound &= first_generation != 0;
  // Each free slot is listed once.
  for (Component& slot : slots) slot.was_awake = true;
  for (const std::uint32_t index : free_slots)
    stream.sound &=
        index < slots.size() && slots[index].role == Role::none && std::exchange(slots[index].was_awake, false);
  if (stream.sound && stream.in.empty()) return {};
  return Error{ErrorCode::bad_file, "this snapshot's components are damaged"};
}

}  // namespace supple::plugin
