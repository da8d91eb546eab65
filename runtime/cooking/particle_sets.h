// Turns a blueprint's groups and maps into lists of particles and of factors.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "cooked_data.h"
#include "supple/fields.h"
#include "supple/result.h"

namespace supple {

/// `points` are by particle, in metres. Needs `data.particle_at_vertex`, and fills `data.groups`. A box that holds none
/// of them takes the particles at the `vertices` in it, which are a driven mesh's, in its own unit.
Status cook_groups(std::span<const Group> groups, std::span<const Vec3> points, std::span<const Vec3> vertices,
                   CookedData& data);

Result<std::span<const std::uint32_t>> find_group(const CookedData& data, std::string_view name);

/// One factor for each slot.
Result<std::vector<float>> cook_map(const Field& field, const ParticleMap& map, const CookedData& data);

}  // namespace supple
