// What is known about a blueprint while it is cooked, for each constraint type to make its data from.
#pragma once

#include <optional>

#include "sheet.h"
#include "solid_samples.h"

namespace supple {

/// A blueprint's maps by slot, in the order of `ParticleMaps`.
struct CookedMaps {
  std::vector<float> mass;
  std::vector<float> radius;
  std::vector<float> distance_compliance;
  std::vector<float> bend_compliance;
  std::vector<float> tear_force;
  std::vector<float> shape_compliance;
  std::vector<float> max_distance;
  std::vector<float> backstop;
  std::vector<float> skin_compliance;
  std::vector<float> rest_length;
};

struct Cooking {
  const Blueprint& blueprint;
  CookedData& data;  ///< By the time of a constraint type's `cook`, it has its particles, masses and groups.
  CookedMaps maps;
  std::vector<std::uint32_t> part_starts;  ///< As `Tiling` gives them.
  std::optional<Sheet> sheet;              ///< Of a cloth, or of a softbody's outside.
  std::optional<SolidSamples> samples;     ///< Of a softbody.
};

}  // namespace supple
