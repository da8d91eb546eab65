// The colours of things that have none of their own.
#pragma once

#include <array>

#include "supple/scene.h"

namespace supple::view {

inline constexpr Vec3 stone_color = {0.66F, 0.64F, 0.60F};

inline Vec3 palette_color(std::size_t number) {
  constexpr std::array<Vec3, 5> colors = {{{0.80F, 0.25F, 0.22F},
                                           {0.22F, 0.47F, 0.72F},
                                           {0.93F, 0.69F, 0.20F},
                                           {0.27F, 0.60F, 0.44F},
                                           {0.55F, 0.38F, 0.68F}}};
  return colors[number % colors.size()];
}

struct Paint {
  Vec3 color;
  bool tinted;  ///< By the colours of its vertices.
};

/// An actor's `color` takes the place of its mesh's colours, and multiplies those of a tube.
inline Paint paint_of(const Scene::Actor& actor, std::size_t number, bool has_colors) {
  const ActorType type = actor.cooked.type();
  const bool has_mesh = type == ActorType::cloth || actor.cooked.drives_mesh();
  return {actor.color.value_or(has_colors ? Vec3{1, 1, 1} : palette_color(number)),
          has_colors && !(actor.color && has_mesh)};
}

}  // namespace supple::view
