#include "picture.h"

#include <GLFW/glfw3.h>

#include <algorithm>

using namespace supple;

namespace {

// With flat faces.
void draw_mesh(const Mesh& mesh, std::span<const Vec3> positions, const Pose& pose, Vec3 color) {
  glColor3f(color.x, color.y, color.z);
  glBegin(GL_TRIANGLES);
  std::size_t first = 0;
  for (const std::uint32_t size : mesh.face_sizes) {
    const auto corner = [&](std::size_t i) {
      return narrow(pose.to_world(positions[mesh.corners[first + i].position]));
    };
    for (std::size_t i = 2; i < size; ++i) {
      const Vec3 normal = normalized(cross(corner(i - 1) - corner(0), corner(i) - corner(0)));
      glNormal3f(normal.x, normal.y, normal.z);
      for (const Vec3 point : {corner(0), corner(i - 1), corner(i)}) glVertex3f(point.x, point.y, point.z);
    }
    first += size;
  }
  glEnd();
}

void draw_box(DVec3 centre, Vec3 size, Vec3 color) {
  const Mesh mesh = Shape::box(size)->to_mesh();
  draw_mesh(mesh, mesh.positions, {centre}, color);
}

}  // namespace

void Picture::draw_actor(plugin::World& world, plugin::ComponentId actor, Vec3 color) {
  const auto write = [&] {
    return *checked(world.write_surface(actor,
                                        {.positions = {&vertices_[0].position, sizeof(Vertex)},
                                         .normals = {&vertices_[0].normal, sizeof(Vertex)},
                                         .vertex_capacity = vertices_.size(),
                                         .indices = indices_.data(),
                                         .index_capacity = indices_.size()},
                                        Pose{}));
  };
  const plugin::SurfaceInfo info = write();
  if (!info.written) {
    vertices_.resize(vertices_.size() + info.vertices);
    indices_.resize(indices_.size() + info.indices);
    write();
  }
  glColor3f(color.x, color.y, color.z);
  glVertexPointer(3, GL_FLOAT, sizeof(Vertex), &vertices_[0].position);
  glNormalPointer(GL_FLOAT, sizeof(Vertex), &vertices_[0].normal);
  glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(info.indices), GL_UNSIGNED_INT, indices_.data());
}

// An engine would have meshes of its own for the bodies. This draws their shapes, in the colours that the scene gives.
void Picture::draw_prop(plugin::World& world, const Game::Prop& prop) {
  constexpr Vec3 grey = {0.6F, 0.6F, 0.6F};
  const std::shared_ptr<const Scene> scene = prop.prefab.scene();
  for (const Scene::Actor& actor : scene->actors) {
    if (const auto found = world.find(prop.placed, actor.name)) draw_actor(world, *found, actor.color.value_or(grey));
  }
  const Solver& solver = std::as_const(world).solver();
  for (const Scene::Body& body : scene->bodies) {
    const auto found = world.find(prop.placed, body.name);
    const ColliderId collider = found ? world.parts(*found)->collider : ColliderId{};
    if (!collider) continue;
    const Mesh mesh = solver.collider_shape(collider)->to_mesh();
    draw_mesh(mesh, mesh.positions, *solver.collider_pose(collider), body.color.value_or(grey));
  }
}

void Picture::draw_figure(const Game& game) {
  require(skin_mesh(game.character.mesh, game.joints, skinned_));
  draw_mesh(game.character.mesh, skinned_, game.player.object.transform, {0.85F, 0.8F, 0.72F});
}

void Picture::draw(Game& game, int width, int height, double seconds) {
  glViewport(0, 0, width, height);
  glClearColor(game.won() ? 0.98F : 0.62F, 0.8F, game.won() ? 0.5F : 0.95F, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  for (const int feature : {GL_DEPTH_TEST, GL_LIGHTING, GL_LIGHT0, GL_COLOR_MATERIAL})
    glEnable(static_cast<GLenum>(feature));
  glEnableClientState(GL_VERTEX_ARRAY);
  glEnableClientState(GL_NORMAL_ARRAY);
  glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, 1);
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, std::array{0.42F, 0.42F, 0.46F, 1.0F}.data());

  const double half_width = 0.2 * width / (height > 0 ? height : 1);
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  glFrustum(-half_width, half_width, -0.2, 0.2, 0.5, 100);
  glMatrixMode(GL_MODELVIEW);
  glLoadIdentity();
  glLightfv(GL_LIGHT0, GL_POSITION, std::array{-0.3F, 0.6F, 0.5F, 0.0F}.data());
  camera_x_ += (game.player.object.transform.position.x + 1.5 - camera_x_) * std::min(6 * seconds, 1.0);
  glRotatef(8, 1, 0, 0);
  glTranslated(-camera_x_, -3.2, -8);

  for (const auto& [min, max] : Game::ledges) draw_box(widen(min + max) / 2, max - min, {0.4F, 0.52F, 0.33F});
  for (const Game::Prop& prop : game.props) draw_prop(game.world, prop);
  draw_figure(game);
  draw_actor(game.world, game.cape, {0.8F, 0.12F, 0.14F});
  draw_actor(game.world, game.jelly, {0.95F, 0.45F, 0.7F});
}
