// Draws a frame with OpenGL 3.3: lit from both sides, with shadows and a ground grid.
#pragma once

#include <memory>

#include "frame.h"
#include "picture.h"

namespace supple::view {

/// Needs a current context for as long as it lives.
class Renderer {
 public:
  /// A draft has rough edges and shadows, for a driver with no GPU that has to keep up with the mouse.
  static Result<std::unique_ptr<Renderer>> create(int width, int height, bool draft = false);
  virtual ~Renderer() = default;

  virtual void resize(int width, int height) = 0;
  virtual void draw(const Frame& frame) = 0;
  /// What was drawn last.
  virtual Picture read() = 0;
  /// Copies that into the window, with its bottom left corner at a pixel from the window's.
  virtual void present(int x, int y) = 0;
};

}  // namespace supple::view
