#include "particle_sets.h"

#include <algorithm>

#include "spelling.h"
#include "supple/geometry/bounds.h"
#include "validation.h"

namespace supple {
namespace {

std::string vector_text(Vec3 v) {
  return "[" + number_text(v.x) + ", " + number_text(v.y) + ", " + number_text(v.z) + "]";
}

Result<std::vector<std::uint32_t>> members_of(const Group& group, std::span<const Vec3> points,
                                              std::span<const Vec3> vertices, const CookedData& data) {
  const std::string subject = "group " + in_quotes(group.name);
  std::vector<std::uint32_t> particles;
  if (group.box) {
    SUPPLE_TRY(validate(*group.box));
    // A face of the box that is typed to lie on a row of vertices takes them in, however they were rounded.
    const Box box = grown(*group.box, longest_side(data.bounds) * 1e-6F);
    for (std::uint32_t particle = 0; particle < points.size(); ++particle) {
      if (overlap(box, {points[particle], points[particle]})) particles.push_back(particle);
    }
    for (std::size_t vertex = 0, count = particles.empty() ? vertices.size() : 0; vertex < count; ++vertex) {
      if (data.particle_at_vertex[vertex] != no_index && squared_distance(box, vertices[vertex] * data.scale) == 0)
        particles.push_back(data.particle_at_vertex[vertex]);
    }
  }
  for (const std::uint32_t vertex : group.vertices) {
    if (vertex >= data.particle_at_vertex.size()) {
      return invalid(subject + " lists vertex " + std::to_string(vertex) + ", but " +
                     (data.is_strand() ? "its particles" : "the mesh's") + " are numbered from 0 to " +
                     std::to_string(data.particle_at_vertex.size() - 1));
    }
    if (data.particle_at_vertex[vertex] != no_index) particles.push_back(data.particle_at_vertex[vertex]);
  }
  if (particles.empty()) {
    return invalid(subject + " holds no particle; the " + (data.is_strand() ? "path" : "mesh") + " reaches from " +
                   vector_text(data.bounds.min) + " to " + vector_text(data.bounds.max) +
                   (data.is_strand() ? "" : " after fit or scale"));
  }
  std::sort(particles.begin(), particles.end());
  particles.erase(std::unique(particles.begin(), particles.end()), particles.end());
  return particles;
}

Status apply_vertices(const Field& field, const std::vector<float>& values, const CookedData& data,
                      std::vector<float>& factors) {
  if (values.size() != data.particle_at_vertex.size()) {
    return invalid("the map has " + counted(values.size(), "value", "values") + "; give one for each of " +
                   (data.is_strand() ? "its " : "the mesh's ") + std::to_string(data.particle_at_vertex.size()) +
                   (data.is_strand() ? " particles" : " vertices"));
  }
  // Backwards, so that of the vertices welded into a particle the first decides.
  for (std::size_t vertex = values.size(); vertex-- > 0;) {
    SUPPLE_TRY(validate(field, double{values[vertex]}));
    const std::uint32_t particle = data.particle_at_vertex[vertex];
    if (particle != no_index) factors[data.slot_of_particle[particle]] = values[vertex];
  }
  for (std::size_t particle = 0; particle < data.vertex_at_particle.size(); ++particle)
    factors[data.slot_of_particle[particle]] = values[data.vertex_at_particle[particle]];
  return {};
}

Status apply_gradient(const ParticleMap::Gradient& gradient, const CookedData& data, std::vector<float>& factors) {
  SUPPLE_TRY(validate(gradient));
  const Vec3 along = gradient.to - gradient.from;
  if (dot(along, along) < 1e-18F) return invalid("the gradient's from and to are the same point; move one");
  for (std::size_t slot = 0; slot < factors.size(); ++slot) {
    const float share = std::clamp(dot(data.rest[slot] - gradient.from, along) / dot(along, along), 0.0F, 1.0F);
    factors[slot] *= gradient.start * (1 - share) + gradient.end * share;
  }
  return {};
}

Status apply_map(const Field& field, const ParticleMap& map, const CookedData& data, std::vector<float>& factors) {
  if (!map.vertices.empty()) SUPPLE_TRY(apply_vertices(field, map.vertices, data, factors));
  if (map.gradient) SUPPLE_TRY(apply_gradient(*map.gradient, data, factors));
  for (const auto& [name, factor] : map.groups) {
    const auto particles = find_group(data, name);
    SUPPLE_TRY(particles);
    for (const std::uint32_t particle : *particles) factors[data.slot_of_particle[particle]] *= factor;
  }
  for (const float factor : factors) SUPPLE_TRY(validate(field, double{factor}));
  return {};
}

}  // namespace

Status cook_groups(std::span<const Group> groups, std::span<const Vec3> points, std::span<const Vec3> vertices,
                   CookedData& data) {
  for (const Group& group : groups) {
    auto particles = members_of(group, points, vertices, data);
    if (!particles) return invalid(particles.error().message, "groups." + group.name);
    data.groups.push_back({group.name, *std::move(particles)});
  }
  std::sort(data.groups.begin(), data.groups.end(), [](const auto& a, const auto& b) { return a.name < b.name; });
  const auto twin = std::adjacent_find(data.groups.begin(), data.groups.end(),
                                       [](const auto& a, const auto& b) { return a.name == b.name; });
  if (twin != data.groups.end()) return invalid("two groups are called " + in_quotes(twin->name), "groups");
  return {};
}

Result<std::span<const std::uint32_t>> find_group(const CookedData& data, std::string_view name) {
  const auto found = std::partition_point(data.groups.begin(), data.groups.end(),
                                          [&](const auto& group) { return group.name < name; });
  if (found != data.groups.end() && found->name == name) return std::span<const std::uint32_t>(found->particles);
  std::vector<std::string_view> names;
  names.reserve(data.groups.size());
  for (const auto& group : data.groups) names.emplace_back(group.name);
  return invalid("the blueprint has no group " + in_quotes(name) + "; " + suggest(name, names), "group");
}

Result<std::vector<float>> cook_map(const Field& field, const ParticleMap& map, const CookedData& data) {
  std::vector<float> factors(data.rest.size(), 1.0F);
  const Status status = apply_map(field, map, data, factors);
  if (!status) return invalid(status.error().message, "maps." + std::string(field.name));
  return factors;
}

}  // namespace supple
