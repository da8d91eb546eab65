// How far an actor is stretched.
#pragma once

#include <vector>

#include "supple/positions.h"

namespace supple::editor {

/// For each particle, the most that an edge at it is stretched, as a share of its rest length.
std::vector<float> strains_of(const Cooked& cooked, const ParticlePositions& positions);

/// Over the edges of any number of actors.
struct Stretch {
  void add(const Cooked& cooked, const ParticlePositions& positions);
  float mean() const { return count == 0 ? 0 : static_cast<float>(sum / static_cast<double>(count)); }

  float most = 0;
  double sum = 0;
  std::size_t count = 0;
};

}  // namespace supple::editor
