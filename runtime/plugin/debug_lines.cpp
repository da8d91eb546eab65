// The public world: lines for debugging.
#include "world_state.h"

namespace supple::plugin {
namespace {

class Pen {
 public:
  Pen(const DebugDraw& draw, const Space& space) : draw_(draw), space_(space) {}

  void line(DVec3 from, DVec3 to, Vec3 color) const {
    call_hook(draw_.line, space_.to_host(from), space_.to_host(to), color);
  }

  void cross_at(const Pose& pose, float size, Vec3 color) const {
    for (const Vec3 arm : {Vec3{size, 0, 0}, Vec3{0, size, 0}, Vec3{0, 0, size}})
      line(pose.to_world(-arm), pose.to_world(arm), color);
  }

  void mesh(const Mesh& mesh, const Pose& pose, Vec3 color) const {
    std::size_t first = 0;
    for (const std::uint32_t size : mesh.face_sizes) {
      const auto corner = [&](std::size_t i) {
        return pose.to_world(mesh.positions[mesh.corners[first + i % size].position]);
      };
      for (std::size_t i = 0; i < size; ++i) line(corner(i), corner(i + 1), color);
      first += size;
    }
  }

  void surface(const Surface& surface, Vec3 color) const {
    const std::span<const std::uint32_t> indices = surface.indices();
    const auto corner = [&](std::size_t i) {
      return surface.origin() + widen(surface.vertices()[indices[i]].position);
    };
    for (std::size_t i = 0; i < indices.size(); ++i) line(corner(i), corner(i % 3 == 2 ? i - 2 : i + 1), color);
  }

  void collider(const Solver& solver, ColliderId id, Vec3 color) const {
    const Result<Shape> shape = solver.collider_shape(id);
    if (!shape) return;
    const Pose pose = *solver.collider_pose(id);
    if (!shape->is_plane()) return mesh(shape->to_mesh(), pose, color);
    mesh(make_sheet(5, 5, 4, 4), pose * Pose{{-2, 0, -2}}, color);
  }

  void zone(const ForceZone& zone, Vec3 color) const {
    mesh(make_ball(zone.radius, 2), {zone.position}, color);
    line(zone.position, zone.position + widen(normalized(zone.direction) * zone.radius), color);
  }

 private:
  const DebugDraw& draw_;
  const Space& space_;
};

}  // namespace

void World::draw(const DebugDraw& draw) {
  const Visit visit(*state_);
  const CallbackScope scope(state_->in_callback);
  const Pen pen(draw, space());
  const Solver& its_solver = *state_->solver;
  constexpr Vec3 orange = {1, 0.6F, 0.2F};
  constexpr Vec3 green = {0.3F, 0.9F, 0.4F};
  constexpr Vec3 blue = {0.4F, 0.7F, 1};
  constexpr Vec3 red = {1, 0.2F, 0.2F};
  for (Component& component : state_->components.slots) {
    if (component.role == Role::actor && (draw.surfaces || draw.particles) && state_->refresh_appearance(component)) {
      const ParticlePositions& positions = component.appearance->positions;
      if (draw.surfaces) pen.surface(component.appearance->surface, orange);
      for (std::size_t i = 0; draw.particles && i < positions.size(); ++i)
        pen.cross_at({positions[i]}, 0.01F, {1, 1, 1});
    }
    if (draw.colliders) {
      if (component.parts.collider) pen.collider(its_solver, component.parts.collider, green);
      for (const ColliderId limb : component.figure.colliders()) pen.collider(its_solver, limb, green);
    }
    if (draw.attachments && component.role == Role::attachment && !component.attachment.collider)
      pen.cross_at(component.placed, 0.1F, red);
    if (draw.zones && component.role == Role::zone) pen.zone(placed_zone(component.zone, component.placed), blue);
  }
  for (const ContactEvent& event : its_solver.events()) {
    if (draw.contacts && !event.trigger && event.phase != EventPhase::end)
      pen.line(event.point, event.point + widen(normalized(event.impulse) * 0.2F), red);
  }
}

}  // namespace supple::plugin
