// Turns a blueprint's groups and maps into lists of particles and of factors.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "cooked_data.h"
#include "supple/fields.h"
#include "supple/result.h"

namespace supple {

/// `points` are by particle, in metres. Needs `data.particle_at_vertex`, and fills `data.groups`.
Status cook_groups(std::span<const Group> groups, std::span<const Vec3> points, CookedData& data);

Result<std::span<const std::uint32_t>> find_group(const CookedData& data, std::string_view name);

/// One factor for each slot.
Result<std::vector<float>> cook_map(const Field& field, const ParticleMap& map, const CookedData& data);

}  // namespace supple
