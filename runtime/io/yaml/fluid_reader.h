// The fills, emitters and drains of a scene.
#pragma once

#include "body_reader.h"

namespace supple {

class FluidReader {
 public:
  explicit FluidReader(Library& library) : shapes_(library) {}

  struct Sources {
    std::vector<Fill> fills;
    std::vector<Emitter> emitters;
    std::size_t particles = 0;  ///< The most that they make.
  };

  /// Reads an actor's `fill` and `emitters`, which take `color` unless they have their own. `cooked` is null if its
  /// blueprint is at fault.
  Sources read_sources(YamlMap& actor, const Cooked* cooked, std::optional<Vec3> color);
  Drain read_drain(YamlMap& map);

 private:
  Emitter read_emitter(const YamlValue& value);

  BodyReader shapes_;
  std::size_t sites_ = 0;
};

/// For a blueprint that is run alone: a block of the fluid that falls into a basin.
void stage_fluid(Scene& scene);

}  // namespace supple
