#include "scaling.h"

#include <algorithm>

#include "float_mode.h"
#include "strand_layout.h"
#include "supple/geometry/bounds.h"
#include "validation.h"

namespace supple {
namespace {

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
  if (!by.mirrors) return;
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

}  // namespace

void resize(ActorProperties& properties, ActorType type, float scale) {
  const bool is_cloth = type == ActorType::cloth;
  const bool is_solid = type == ActorType::softbody || type == ActorType::fluid;
  const Rescaling by = {{scale}, is_cloth};
  Material& material = properties.material;
  material.radius *= scale;
  if (!is_cloth && !is_solid) material.density *= by.power(2);
  material.contact.stickiness *= by.power(by.force() - 2);
  multiply(material.tear_force, by.power(is_cloth ? 1 : 3));
  if (type == ActorType::rod || type == ActorType::bones) {
    properties.elasticity = properties.elasticity.value_or(Elasticity{});
    properties.elasticity->youngs_modulus *= scale;
  }
  if (properties.fluid) properties.fluid->spacing *= scale;
  if (properties.pattern) multiply(properties.pattern->scale, scale);
  ConstraintTypes::for_each([&](auto constraint) {
    if (auto& settings = properties.constraints.*constraint.settings.place) constraint.resize(*settings, by);
  });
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
  ConstraintTypes::for_each_with_data([&](auto type) { type.resize(data, by); });
  (data.is_strand() ? resize_strand : resize_sheet)(data, by);
  if (by.mirrors) mirror_surface(data.surface);
  resize_drive(data, by);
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
