// The textures that a liquid's shader reads.
#pragma once

#include <glad/gl.h>

#include <array>

namespace supple::view {

class LiquidTargets {
 public:
  LiquidTargets();
  LiquidTargets(const LiquidTargets&) = delete;
  LiquidTargets& operator=(const LiquidTargets&) = delete;
  ~LiquidTargets();

  /// Copies the colours and depths of what has been drawn, and binds a cleared target for the liquid's back faces.
  void capture(GLuint framebuffer, int width, int height);
  /// Gives all three to a program that is in use.
  static void show_to(GLuint program);

 private:
  void resize(int width, int height);

  int width_ = 0;
  int height_ = 0;
  std::array<GLuint, 3> textures_{};
  std::array<GLuint, 2> framebuffers_{};
};

}  // namespace supple::view
