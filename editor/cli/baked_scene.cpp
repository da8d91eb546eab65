#include "baked_scene.h"

#include <array>

namespace supple::cli {

Result<std::size_t> BakedScene::object_for(const view::Model& model) {
  if (const auto known = objects_.find(model.name); known != objects_.end()) return known->second;
  if (model.rigid && !solids_.contains(model.vertices.data())) {
    const Result<std::size_t> solid = bake_.add_solid({model.vertices, model.indices});
    if (!solid) return solid.error();
    solids_.emplace(model.vertices.data(), *solid);
  }
  // A clear liquid is still seen by its reflections, which a plain material lacks.
  const Bake::Look look = {model.color, 0.4F + 0.6F * model.liquid_opacity.value_or(1)};
  Result<std::size_t> object = model.rigid ? bake_.add_rigid(*model.name, look, solids_.at(model.vertices.data()))
                                           : bake_.add_deforming(*model.name, look);
  if (object) objects_.emplace(model.name, *object);
  return object;
}

Status BakedScene::sample_model(const view::Model& model) {
  const Result<std::size_t> object = object_for(model);
  if (!object) return object.error();
  return model.rigid ? bake_.move(*object, model.pose)
                     : bake_.deform(*object, {model.vertices, model.indices, model.tints}, model.pose);
}

// A plane is endless, so it gets a square that reaches well past the first frame.
Status BakedScene::sample_planes(const view::Frame& frame) {
  static constexpr std::array<std::uint32_t, 6> triangles = {0, 1, 2, 0, 2, 3};
  if (plane_.empty()) {
    const float reach = std::ceil(static_cast<float>(length(frame.focus.centre)) + 4 * frame.focus.radius);
    for (const auto& [x, z] : {Vec2{-1, -1}, Vec2{-1, 1}, Vec2{1, 1}, Vec2{1, -1}})
      plane_.push_back({.position = Vec3{x, 0, z} * reach, .normal = {0, 1, 0}, .uv = {x * reach, -z * reach}});
  }
  for (std::size_t i = 0; i < simulation_.scene.bodies.size(); ++i) {
    const Scene::Body& body = simulation_.scene.bodies[i];
    const Result<Pose> pose = simulation_.solver.collider_pose(simulation_.handles.bodies[i]);
    if (!pose || !body.collider.shape.is_plane() || body.collider.trigger) continue;
    Status status = sample_model({.vertices = plane_,
                                  .indices = triangles,
                                  .pose = *pose,
                                  .color = body.color.value_or(frame.ground_color),
                                  .name = &body.name,
                                  .rigid = true});
    if (!status) return status;
  }
  return {};
}

Status BakedScene::sample(int frame) {
  const view::Frame drawn = view_.frame(simulation_.solver);
  Status status = bake_.begin_sample(frame / double{simulation_.scene.settings.rate});
  for (const view::Model& model : drawn.models) {
    if (status && model.name != nullptr) status = sample_model(model);
  }
  if (status) status = sample_planes(drawn);
  if (status || status.error().code != ErrorCode::unsupported) return status;
  return Error{ErrorCode::invalid_value,
               "at frame " + std::to_string(frame) + ", " + status.error().message + ", with --every or --frames",
               {}};
}

}  // namespace supple::cli
