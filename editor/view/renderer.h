// Draws a frame with OpenGL 3.3: lit from both sides, with shadows and a ground grid.
#pragma once

#include <memory>

#include "frame.h"
#include "picture.h"

namespace supple::view {

/// Needs a current context for as long as it lives.
class Renderer {
 public:
  static Result<std::unique_ptr<Renderer>> create(int width, int height);
  virtual ~Renderer() = default;

  virtual void draw(const Frame& frame) = 0;
  /// What was drawn last.
  virtual Picture read() = 0;
};

}  // namespace supple::view
