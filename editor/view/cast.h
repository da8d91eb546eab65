// Draws a scene's characters.
#pragma once

#include "frame.h"
#include "supple/scene.h"

namespace supple::view {

/// Keeps each character's surface from frame to frame.
class Cast {
 public:
  /// With no time, they stand at their start as they were modelled. The models hold until the next call.
  void add_models(const Scene& scene, std::optional<double> time, std::vector<Model>& models);

 private:
  struct Member {
    std::shared_ptr<const Character> character;
    std::optional<Cooked> cooked;
    std::optional<Surface> surface;
  };

  void recast(std::size_t index, const std::shared_ptr<const Character>& character);

  std::vector<Member> members_;
};

}  // namespace supple::view
