#include "values.h"

#include <algorithm>

namespace supple::c {

// A NaN in either corner stays, for whatever takes the box to refuse.
Box box_between(Vec3 a, Vec3 b) {
  if (a.x > b.x) std::swap(a.x, b.x);
  if (a.y > b.y) std::swap(a.y, b.y);
  if (a.z > b.z) std::swap(a.z, b.z);
  return {a, b};
}

Status check_count(std::size_t count) {
  return count <= most_items ? Status() : invalid("a list may have at most 67,108,864 items");
}

Result<Moment> moment_of(int moment) {
  if (moment != SUPPLE_DRAWN && moment != SUPPLE_LATEST) return invalid("a moment is SUPPLE_DRAWN or SUPPLE_LATEST");
  return static_cast<Moment>(moment);
}

Result<Shape> shape_of(supple_shape shape) {
  if (shape.object.module == nullptr && shape.object.id == 0) return Shape();
  const auto found = find<Shape>(shape.object);
  SUPPLE_TRY(found);
  return **found;
}

Result<PlacedShape> placed_shape_of(const plugin::Space& space, const supple_placed_shape& placed) {
  const Result<Shape> shape = shape_of(placed.shape);
  SUPPLE_TRY(shape);
  const Pose pose = in(space, placed.pose);
  SUPPLE_TRY(validate(pose));
  return PlacedShape{*shape, pose};
}

Result<plugin::ColliderComponent> collider_of(const supple_collider_definition& definition) {
  if (definition.kind < SUPPLE_STATIC || definition.kind > SUPPLE_MIRROR)
    return invalid("there is no such kind of collider");
  const Result<Shape> shape = shape_of(definition.shape);
  const Result<ContactMaterial> material = settings_of<ContactMaterial>(definition.material);
  const Result<BodyProperties> body = settings_of<BodyProperties>(definition.body);
  SUPPLE_TRY(shape);
  SUPPLE_TRY(material);
  SUPPLE_TRY(body);
  return plugin::ColliderComponent{*shape,
                                   *material,
                                   or_default(definition.filter),
                                   definition.kind == SUPPLE_TRIGGER,
                                   definition.kind >= SUPPLE_DYNAMIC ? std::optional(*body) : std::nullopt,
                                   definition.kind == SUPPLE_MIRROR,
                                   definition.report_contacts != 0};
}

Result<Selection> selection_of(supple_actor actor, const supple_selection& selection) {
  SUPPLE_TRY(check_count(selection.particle_count));
  if (list(selection.particles, selection.particle_count) == nullptr)
    return invalid("a selection counts particles, and its list is null");
  return Selection{cpp(actor),
                   selection.group != nullptr ? selection.group : "",
                   {selection.particles, selection.particles + selection.particle_count}};
}

// A compliance is a length over a force, so it is the same in any unit of length.
Result<plugin::AttachmentComponent> attachment_of(const plugin::Space& space,
                                                  const supple_attachment_definition& definition) {
  const Result<Selection> selection = selection_of({}, definition.selection);
  SUPPLE_TRY(selection);
  return plugin::AttachmentComponent{
      {},
      selection->group,
      selection->particles,
      {},
      definition.compliance,
      definition.breaking_force != 0 ? std::optional(space.from_host(definition.breaking_force)) : std::nullopt,
      definition.slides != 0};
}

plugin::VertexBuffers buffers_of(const supple_buffers* buffers) {
  const supple_buffers b = buffers != nullptr ? *buffers : supple_buffers{};
  const auto stream = [](supple_stream s) { return plugin::Stream{s.first, s.stride}; };
  return {stream(b.positions), stream(b.normals), stream(b.tangents), stream(b.uvs),
          stream(b.colors),    b.vertex_capacity, b.indices,          b.index_size == 0 ? 4 : b.index_size,
          b.index_capacity};
}

Outcome give_surface(const Result<plugin::SurfaceInfo>& result, const supple_buffers* buffers,
                     supple_surface_info* info) {
  SUPPLE_TRY(result);
  *info = {result->vertices, result->indices, result->revision, c_of(result->bounds.min), c_of(result->bounds.max)};
  if (result->written || buffers == nullptr) return {};
  return {SUPPLE_TOO_SMALL, "this surface has " + std::to_string(result->vertices) + " vertices and " +
                                std::to_string(result->indices) + " indices"};
}

}  // namespace supple::c
