#include "scaling.h"

#include <algorithm>

#include "bounds.h"
#include "float_mode.h"
#include "strand_layout.h"
#include "validation.h"

namespace supple {
namespace {

void multiply(std::optional<float>& value, float factor) {
  if (value) *value *= factor;
}

void multiply(std::span<float> values, float factor) {
  for (float& value : values) value *= factor;
}

// Three rows of a block, from `first`.
template <class Type>
void multiply(Block<Type>& block, std::size_t first, Vec3 factors) {
  for (int axis = 0; axis < 3; ++axis) multiply(block.fields[first + static_cast<std::size_t>(axis)], factors[axis]);
}

void resize_strand(CookedData& data, const Resizing& by) {
  for (Link& link : data.links) {
    link.frame = by.rotation(link.frame);
    link.twist = by.mirrors ? -link.twist : link.twist;
    link.length *= by.scale;
    link.u *= by.scale;
    link.direction = by.direction(link.direction);
    link.wanted_edge = by.point(link.wanted_edge);
    for (Vec3* curvature : {&link.steered, &link.yielded, &link.wanted_curvature})
      *curvature = by.axis(*curvature) / by.scale;
  }
  for (Vec3& point : data.unrolled) point = point * by.scale;
  data.tube.uv_length *= by.scale;
  if (by.mirrors) {
    for (Vec2& corner : data.tube.section) corner.x = -corner.x;
    std::ranges::reverse(data.tube.section);
  }
  refit_strand(data);
}

// A mirror turns triangles inside out, so their corners are swapped to turn them back.
void resize_sheet(CookedData& data, const Resizing& by) {
  multiply(data.areas, by.power(2));
  multiply(data.masses, by.power(data.type == ActorType::cloth ? 2 : 3));
  multiply(data.spacings, by.scale);
  data.longest_edge *= by.scale;
  for (Block<Distance>& block : data.distance.blocks) multiply(block.fields[Distance::rest_length], by.scale);
  for (CookedData::Piece& piece : data.pieces) {
    piece.rest_volume *= double{by.power(3)};
    piece.rest_area *= double{by.power(2)};
  }
  resize(data.shapes.blocks, by);
  if (!by.mirrors) return;
  for (Block<Bend>& block : data.bend.blocks) multiply(block.fields[Bend::rest_angle], -1);
  for (Block<Face>& block : data.faces.blocks) std::swap(block.offsets[1], block.offsets[2]);
  for (Triangle& triangle : data.triangles) std::swap(triangle[1], triangle[2]);
}

void mirror_surface(SurfaceLayout& surface) {
  for (SurfaceLayout::Vertex& vertex : surface.vertices) vertex.handedness = -vertex.handedness;
  for (auto* list : {&surface.indices, &surface.corner_at_index}) {
    for (std::size_t first = 0; first + 2 < list->size(); first += 3) std::swap((*list)[first + 1], (*list)[first + 2]);
  }
  for (Vec2& mix : surface.tangent_mixes) std::swap(mix.x, mix.y);
}

void resize_drive(CookedData& data, const Resizing& by) {
  const Vec3 flip = by.direction(Vec3{1, 1, 1});
  for (std::size_t i = 0; i < data.drive.drivers.size(); ++i) {
    Transform& to_frame = data.drive.drivers[i].to_frame;
    if (data.drive.spokes[i].empty()) {
      to_frame = by.matrix(to_frame);
      continue;
    }
    // The frame's first two axes are resized with the particles. Its third is their unit normal.
    const Transform normal = Transform::of({}, {}, {1, 1, by.mirrors ? -by.scale : by.scale});
    to_frame = normal * to_frame * Transform::of({}, {}, flip / by.scale);
  }
  for (Block<Blend>& block : data.drive.blends) {
    multiply(block, Blend::position, flip * by.scale);
    multiply(block, Blend::tangent, flip);
    multiply(block, Blend::bitangent, by.axis({1, 1, 1}));
    multiply(block.fields[Blend::handedness], flip.x);
  }
}

void resize_skin(SkinLayout& skin, const Resizing& by) {
  for (Surface::Vertex& vertex : skin.vertices) {
    vertex.position = by.point(vertex.position);
    vertex.normal = by.direction(vertex.normal);
    vertex.tangent = by.direction(vertex.tangent);
  }
  skin.rotation = by.rotation(skin.rotation);
  skin.pack();
}

}  // namespace

void resize(std::span<Block<ShapeCluster>> blocks, const Resizing& by) {
  using C = ShapeCluster;
  const float per_area = by.power(-2);
  for (Block<C>& block : blocks) {
    for (std::size_t member = 0; member < C::arity; ++member)
      multiply(block, C::rest + 3 * member, by.point(Vec3{1, 1, 1}));
    multiply(block, C::inverse_spread, {per_area, per_area, per_area});
    multiply(block, C::inverse_spread + 3, by.axis({per_area, per_area, per_area}));
    multiply(block.fields[C::per_spread], per_area);
  }
}

// Every force goes as the weight does: with the area for cloth, and otherwise with the volume.
void resize(ActorProperties& properties, ActorType type, float scale) {
  const Resizing by = {scale};
  const bool is_cloth = type == ActorType::cloth;
  const bool is_solid = type == ActorType::softbody || type == ActorType::fluid;
  const int force = is_cloth ? 2 : 3;
  const float compliance = by.power(1 - force);
  const auto resize_yield = [&](std::optional<Plasticity>& plasticity) {
    if (plasticity) plasticity->yield /= scale;
  };
  Material& material = properties.material;
  material.radius *= scale;
  if (!is_cloth && !is_solid) material.density *= by.power(2);
  material.contact.stickiness *= by.power(force - 2);
  multiply(material.tear_force, by.power(is_cloth ? 1 : 3));
  if (type == ActorType::rod || type == ActorType::bones) {
    properties.elasticity = properties.elasticity.value_or(Elasticity{});
    properties.elasticity->youngs_modulus *= scale;
  }
  if (properties.fluid) properties.fluid->spacing *= scale;

  Constraints& has = properties.constraints;
  if (has.distance) {
    has.distance->stiffness *= by.power(is_cloth ? 1 : 3);
    multiply(has.distance->compliance, compliance);
  }
  if (has.bend) {
    has.bend->stiffness *= by.power(is_cloth ? 3 : 5);
    multiply(has.bend->compliance, by.power(-1 - force));
    resize_yield(has.bend->plasticity);
  }
  if (has.bend_twist) resize_yield(has.bend_twist->plasticity);
  if (has.tether) has.tether->compliance *= compliance;
  if (has.volume) has.volume->compliance *= by.power(5 - force);
  if (has.shape_matching) {
    has.shape_matching->stiffness *= scale;
    multiply(has.shape_matching->compliance, 1 / scale);
  }
  if (has.skin) {
    has.skin->max_distance *= scale;
    multiply(has.skin->backstop, scale);
    has.skin->backstop_radius *= scale;
    has.skin->compliance *= compliance;
  }
  keep_in_range(properties);
}

void resize(CookedData& data, const Resizing& by) {
  if (data.source) {
    const auto source = std::make_shared<CookedData>(data.source->data());
    resize(*source, by);
    data.source = Cooked(source);
  }
  resize(data.properties, data.type, by.scale);
  data.instance_scale *= by.scale;
  data.mirrored = data.mirrored != by.mirrors;
  data.scale *= by.scale;
  data.spacing = data.properties.fluid ? data.properties.fluid->spacing : data.spacing * by.scale;
  data.bounds = by.box(data.bounds);
  for (auto* points : {&data.rest, &data.start_pose}) {
    for (Vec3& point : *points) point = by.point(point);
  }
  for (TetherSet::Layer& layer : data.tethers.layers) multiply(layer.lengths, by.scale);
  (data.is_strand() ? resize_strand : resize_sheet)(data, by);
  if (by.mirrors) mirror_surface(data.surface);
  resize_drive(data, by);
  resize_skin(data.skin, by);
}

Status check_scale(const CookedData& data, float scale) {
  SUPPLE_TRY(validate(instance_scale_field, scale));
  if (double{longest_side(merged(data.bounds, Vec3{})) / data.instance_scale * scale} <= size_limit) return {};
  return invalid("at this scale it would reach more than 100 km from its origin", "scale");
}

Result<Cooked> Cooked::scaled(float scale, bool mirrored) const {
  const FloatMode mode;
  SUPPLE_TRY(validate(instance_scale_field, scale));
  SUPPLE_TRY(check_scale(*data_, data_->instance_scale * scale));
  if (Resizing{scale, mirrored}.is_identity()) return *this;
  const auto data = std::make_shared<CookedData>(*data_);
  resize(*data, {scale, mirrored});
  return Cooked(data);
}

float Cooked::instance_scale() const { return data_->instance_scale; }
bool Cooked::is_mirrored() const { return data_->mirrored; }

}  // namespace supple
