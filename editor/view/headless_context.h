// An OpenGL context that needs no display.
#pragma once

#include <memory>

#include "supple/result.h"

namespace supple::view {

/// Current on the thread that made it, until it is destroyed.
class HeadlessContext {
 public:
  static Result<std::unique_ptr<HeadlessContext>> create();
  HeadlessContext(void* display, void* context) : display_(display), context_(context) {}
  HeadlessContext(const HeadlessContext&) = delete;
  HeadlessContext& operator=(const HeadlessContext&) = delete;
  ~HeadlessContext();

 private:
  void* display_;
  void* context_;
};

}  // namespace supple::view
