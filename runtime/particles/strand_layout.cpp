#include "strand_layout.h"

#include <numbers>
#include <numeric>

#include "packing.h"

namespace supple {
namespace {

constexpr std::uint32_t strand_tile_size = 1024;

float mean_radius(const CookedData& data, const Link& link) { return (link.radius + data.links[link.from].radius) / 2; }

std::array<float, Distance::field_count> fields_of(const CookedData& data, Distance /*type*/, std::uint32_t end) {
  return {data.links[end].length, stretch_factor(data, data.links[end])};
}

// A beam of rigidity B is a set of hinges of stiffness B / l.
std::array<float, RopeBend::field_count> fields_of(const CookedData& data, RopeBend /*type*/, std::uint32_t end) {
  const Link& second = data.links[end];
  const Link& first = data.links[second.from];
  const float shape = data.properties.constraints.bend->compliance ? 1 : (first.length + second.length) / 2;
  return {first.kept_bend, shape * (first.bend_compliance + second.bend_compliance) / 2};
}

std::array<float, RodElement::field_count> fields_of(const CookedData& data, RodElement /*type*/, std::uint32_t end) {
  const Link& link = data.links[end];
  const Vec3 edge = link.direction * link.length;
  const Vec3 turn = link.rest_turn();
  return {edge.x,
          edge.y,
          edge.z,
          turn.x,
          turn.y,
          turn.z,
          1 / (link.length * link.length),
          stretch_factor(data, link),
          bend_factor(data, link),
          data.inverse_gyrations[link.from],
          data.inverse_gyrations[end]};
}

template <class Type>
void refit_batch(const CookedData& data, Batch<Type>& batch) {
  for (Block<Type>& block : batch.blocks) {
    for (std::uint32_t lane = 0; lane < block_lanes; ++lane) {
      const auto fields = fields_of(data, Type(), slot_at(block.offsets.back()[lane]));
      for (std::size_t i = 0; i < fields.size(); ++i) block.fields[i][lane] = fields[i];
    }
  }
}

// One for each run of `arity` particles. Its fields are left to `refit_batch`.
template <class Type>
Batch<Type> batch_along(std::span<const Link> links, BatchPacker& packer) {
  std::vector<Constraint<Type>> list;
  list.reserve(links.size());
  for (std::uint32_t end = 0; end < links.size(); ++end) {
    Constraint<Type> constraint{};
    std::uint32_t slot = constraint.slots.back() = end;
    for (std::size_t i = Type::arity - 1; i-- > 0 && slot != no_index;) slot = constraint.slots[i] = links[slot].from;
    if (slot != no_index) list.push_back(constraint);
  }
  return packer.pack(list);
}

void unroll(CookedData& data) {
  data.unrolled = data.rest;
  if (data.type == ActorType::bones) return;
  const bool closed = data.links[0].has_segment();
  const auto whole = static_cast<float>(rest_length_of(data.links));
  double along = 0;
  for (std::uint32_t slot = 0; slot < data.size(); ++slot) {
    along += double{data.links[slot].length};
    const Vec3 on_line = {static_cast<float>(along), 0, 0};
    data.unrolled[slot] =
        closed ? Quat::about({0, 1, 0}, 360 * on_line.x / whole) * Vec3{whole / (2 * std::numbers::pi_v<float>), 0, 0}
               : on_line;
  }
}

void add_capsules(CookedData& data) {
  std::vector<Edge> edges;
  data.triangles.clear();
  for (std::uint32_t slot = 0; slot < data.size(); ++slot) {
    if (!data.links[slot].has_segment()) continue;
    edges.push_back({data.links[slot].from, slot});
    data.triangles.push_back({data.links[slot].from, slot, slot});
  }
  unroll(data);
  data.clusters = Clusters(data.unrolled, edges, data.triangles);
}

}  // namespace

double rest_length_of(std::span<const Link> links) {
  double sum = 0;
  for (const Link& link : links) sum += double{link.length};
  return sum;
}

// A bar's stiffness is E A / l.
float stretch_factor(const CookedData& data, const Link& link) {
  if (data.is_oriented())
    return link.length * link.stretch_compliance / (mean_radius(data, link) * mean_radius(data, link));
  const std::optional<DistanceSettings>& distance = data.properties.constraints.distance;
  return (distance && distance->compliance ? 1 : link.length) * link.stretch_compliance;
}

// A beam's is E I / l.
float bend_factor(const CookedData& data, const Link& link) {
  const float squared = mean_radius(data, link) * mean_radius(data, link);
  return link.length * link.bend_compliance / (squared * squared);
}

void refit_strand(CookedData& data) {
  for (auto* array : {&data.masses, &data.areas, &data.spacings, &data.inverse_gyrations})
    array->assign(data.size(), 0);
  data.longest_edge = 0;
  for (std::uint32_t slot = 0; slot < data.size(); ++slot) {
    const Link& link = data.links[slot];
    if (!link.has_segment()) continue;
    data.longest_edge = std::max(data.longest_edge, link.length);
    for (const std::uint32_t end : {link.from, slot}) {
      data.masses[end] += link.density * link.length / 2;
      data.areas[end] += link.length * data.links[end].radius;
      data.spacings[end] = std::max(data.spacings[end], link.length);
    }
  }
  for (std::uint32_t slot = 0; slot < data.size(); ++slot) {
    const float radius = data.properties.material.radius * data.links[slot].radius;
    data.inverse_gyrations[slot] = 1 / (radius * radius / 2 + data.spacings[slot] * data.spacings[slot] / 12);
  }
  refit_batch(data, data.distance);
  refit_batch(data, data.rope_bends);
  refit_batch(data, data.rod);
}

void lay_out_strand(CookedData& data) {
  const auto count = static_cast<std::uint32_t>(data.links.size());
  data.tile_starts.clear();
  for (std::uint32_t first = 0; first < count; first += strand_tile_size) data.tile_starts.push_back(first);
  data.tile_starts.push_back(count);
  data.slot_of_particle.resize(count);
  std::iota(data.slot_of_particle.begin(), data.slot_of_particle.end(), 0U);
  data.particle_at_vertex = data.particle_in_slot = data.slot_of_particle;
  data.radius_factors.resize(count);
  std::ranges::transform(data.links, data.radius_factors.begin(), &Link::radius);

  const Constraints& wanted = data.properties.constraints;
  BatchPacker packer(data.tile_starts);
  if (wanted.distance) data.distance = batch_along<Distance>(data.links, packer);
  if (wanted.bend) data.rope_bends = batch_along<RopeBend>(data.links, packer);
  if (wanted.stretch_shear || wanted.bend_twist) data.rod = batch_along<RodElement>(data.links, packer);
  add_capsules(data);
  refit_strand(data);
}

}  // namespace supple
