// Draws the game with the oldest OpenGL that there is, which stands in for an engine's renderer.
#pragma once

#include "game.h"

class Picture {
 public:
  void draw(Game& game, int width, int height, double seconds);

 private:
  struct Vertex {
    supple::Vec3 position;
    supple::Vec3 normal;
  };

  void draw_actor(supple::plugin::World& world, supple::plugin::ComponentId actor, supple::Vec3 color);
  void draw_prop(supple::plugin::World& world, const Game::Prop& prop);
  void draw_figure(const Game& game);

  std::vector<Vertex> vertices_ = std::vector<Vertex>(1);
  std::vector<std::uint32_t> indices_ = std::vector<std::uint32_t>(1);
  std::vector<supple::Vec3> skinned_;
  double camera_x_ = -4;
};
