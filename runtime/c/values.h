// C's plain values as C++'s, and back. `cpp` and `c_of` change the type alone; `in` and `out_in` change the space too.
#pragma once

#include <bit>

#include "boundary.h"

namespace supple::c {

inline Vec3 cpp(supple_vec3 v) { return {v.x, v.y, v.z}; }
inline DVec3 cpp(supple_dvec3 v) { return {v.x, v.y, v.z}; }
inline Transform cpp(const supple_matrix& matrix) { return std::bit_cast<Transform>(matrix); }
inline Pose cpp(const supple_pose& pose) {
  const auto rotation = std::bit_cast<Quat>(pose.rotation);
  return {cpp(pose.position), rotation == Quat{0, 0, 0, 0} ? Quat{} : rotation};
}
inline plugin::ObjectState cpp(const supple_object_state& state) {
  return {cpp(state.transform), cpp(state.velocity), cpp(state.spin)};
}
inline Filter or_default(supple_filter filter) {
  return filter.layers == 0 && filter.mask == 0 ? Filter{} : Filter{filter.layers, filter.mask};
}

inline plugin::ComponentId cpp(supple_component h) { return {h.index, h.generation}; }
inline ActorId cpp(supple_actor h) { return {h.index, h.generation}; }
inline ColliderId cpp(supple_collider h) { return {h.index, h.generation}; }
inline AttachmentId cpp(supple_attachment h) { return {h.index, h.generation}; }
inline StitchId cpp(supple_stitch h) { return {h.index, h.generation}; }
inline ZoneId cpp(supple_zone h) { return {h.index, h.generation}; }
inline JointId cpp(supple_joint h) { return {h.index, h.generation}; }
inline AggregateId cpp(supple_aggregate h) { return {h.index, h.generation}; }
inline EmitterId cpp(supple_emitter h) { return {h.index, h.generation}; }
inline DrainId cpp(supple_drain h) { return {h.index, h.generation}; }

inline supple_vec3 c_of(Vec3 v) { return {v.x, v.y, v.z}; }
inline supple_dvec3 c_of(DVec3 v) { return {v.x, v.y, v.z}; }
inline supple_quat c_of(Quat q) { return {q.x, q.y, q.z, q.w}; }
inline supple_matrix c_of(const Transform& matrix) { return std::bit_cast<supple_matrix>(matrix); }
inline supple_pose c_of(const Pose& pose) { return {c_of(pose.position), c_of(pose.rotation)}; }
inline supple_object_state c_of(const plugin::ObjectState& state) {
  return {c_of(state.transform), c_of(state.velocity), c_of(state.spin)};
}
inline supple_component c_of(plugin::ComponentId h) { return {h.index, h.generation}; }
inline std::optional<float> unless_zero(float value) { return value != 0 ? std::optional(value) : std::nullopt; }
inline supple_actor c_of(ActorId h) { return {h.index, h.generation}; }
inline supple_collider c_of(ColliderId h) { return {h.index, h.generation}; }

template <class Value>
auto in(const plugin::Space& space, const Value& value) {
  return space.from_host(cpp(value));
}

template <class Value>
auto out_in(const plugin::Space& space, const Value& value) {
  return c_of(space.to_host(value));
}

template <class Value>
auto in_all(const plugin::Space& space, const Value* values, std::size_t count) {
  std::vector<decltype(cpp(*values))> converted;
  converted.reserve(count);
  for (std::size_t i = 0; i < count; ++i) converted.push_back(in(space, values[i]));
  return converted;
}

template <class Values, class Item>
Outcome give_all(const plugin::Space& space, const Values& values, Item* out, std::size_t capacity,
                 std::size_t* count) {
  return give_list(values.size(), out, capacity, count, [&](std::size_t i) { return out_in(space, values[i]); });
}

/// Sets `*out` to `convert(*result)`.
template <class Value, class Item, class Convert>
Outcome give_value(const Result<Value>& result, Item* out, Convert&& convert) {
  SUPPLE_TRY(result);
  if (out != nullptr) *out = convert(*result);
  return {};
}

/// The box between two opposite corners.
Box box_between(Vec3 a, Vec3 b);
Result<Moment> moment_of(int moment);
Result<Shape> shape_of(supple_shape shape);
Result<PlacedShape> placed_shape_of(const plugin::Space& space, const supple_placed_shape& placed);
Result<plugin::ColliderComponent> collider_of(const supple_collider_definition& definition);
/// Without its handles.
Result<plugin::AttachmentComponent> attachment_of(const plugin::Space& space,
                                                  const supple_attachment_definition& definition);
Result<Selection> selection_of(supple_actor actor, const supple_selection& selection);
plugin::VertexBuffers buffers_of(const supple_buffers* buffers);
Outcome give_surface(const Result<plugin::SurfaceInfo>& result, const supple_buffers* buffers,
                     supple_surface_info* info);

/// No list that a call takes may be longer.
inline constexpr std::size_t most_items = std::size_t{1} << 26;
Status check_count(std::size_t count);

}  // namespace supple::c
