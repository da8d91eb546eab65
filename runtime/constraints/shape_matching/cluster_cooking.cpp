#include "cluster_cooking.h"

#include "dent.h"
#include "disjoint_sets.h"
#include "matrix.h"
#include "packing.h"
#include "point_tree.h"

namespace supple {
namespace {

using Members = std::vector<std::uint32_t>;

// A cluster whose second moment is under this share of its whole spread is a line.
constexpr double thinnest_cluster = 0.02;

// The nearest, but spread round it: one in a direction that is already covered counts as further away.
Members choose_members(std::uint32_t owner, const SolidSamples& samples) {
  Members pool(samples.near[owner].begin(), samples.near[owner].end());
  for (std::size_t i = 0; i < pool.size() && pool.size() + 1 < ShapeCluster::arity; ++i) {
    for (const std::uint32_t other : samples.near[pool[i]]) {
      if (other != owner && std::ranges::find(pool, other) == pool.end()) pool.push_back(other);
    }
  }
  const auto way_to = [&](std::uint32_t other) { return samples.particles[other] - samples.particles[owner]; };
  Members members = {owner};
  while (members.size() < ShapeCluster::arity && !pool.empty()) {
    const auto best = std::ranges::min_element(pool, {}, [&](std::uint32_t other) {
      float covered = 0.35F;
      for (const std::uint32_t member : members)
        covered = std::max(covered, dot(normalized(way_to(member)), normalized(way_to(other))));
      return (length(way_to(other)) + samples.spacing / 2) * (0.3F + 2 * covered);
    });
    members.push_back(*best);
    pool.erase(best);
  }
  return members;
}

// Four particles in common hold two clusters together as one solid, with no hinge.
void bridge(Members& cluster, const Members& other) {
  cluster.resize(std::min(cluster.size(), ShapeCluster::arity - 4));
  for (const std::uint32_t member : std::span(other).first(std::min<std::size_t>(other.size(), 4))) {
    if (std::ranges::find(cluster, member) == cluster.end()) cluster.push_back(member);
  }
}

// Joins each piece but the largest to the nearest other one. Returns how many there were.
std::size_t join_pieces(std::span<const Vec3> particles, const PointTree& tree, std::vector<Members>& clusters) {
  DisjointSets sets(particles.size());
  for (const Members& cluster : clusters) {
    for (const std::uint32_t member : cluster) sets.join(cluster[0], member);
  }
  std::vector<std::uint32_t> sizes(particles.size());
  for (std::uint32_t particle = 0; particle < particles.size(); ++particle) ++sizes[sets.find(particle)];
  const auto largest = static_cast<std::uint32_t>(std::ranges::max_element(sizes) - sizes.begin());
  std::vector<std::pair<float, Edge>> gaps(particles.size(), {1e18F, {no_index, no_index}});
  for (std::uint32_t a = 0; a < particles.size(); ++a) {
    const std::uint32_t piece = sets.find(a);
    if (piece == largest) continue;
    const std::uint32_t b =
        tree.nearest(particles[a], gaps[piece].first, [&](std::uint32_t i) { return sets.find(i) != piece; });
    if (b != no_index) gaps[piece] = {length(particles[a] - particles[b]), {a, b}};
  }
  for (const auto& [gap, ends] : gaps) {
    if (ends[0] == no_index) continue;
    bridge(clusters[ends[0]], clusters[ends[1]]);
    bridge(clusters[ends[1]], clusters[ends[0]]);
  }
  return sizes.size() - static_cast<std::size_t>(std::ranges::count(sizes, 0U));
}

// `members` are slots.
Constraint<ShapeCluster> measure_cluster(const Members& members, float volume, const CookedData& data) {
  using C = ShapeCluster;
  double mass = 0;
  DVec3 centre;
  for (const std::uint32_t slot : members) {
    mass += double{data.masses[slot]};
    centre += widen(data.rest[slot]) * double{data.masses[slot]};
  }
  Constraint<C> cluster{};
  const auto put = [&](std::size_t field, DVec3 value) {
    for (std::size_t axis = 0; axis < 3; ++axis) cluster.fields[field + axis] = narrow(value)[static_cast<int>(axis)];
  };
  DMat3 spread{};
  for (std::size_t i = 0; i < C::arity; ++i) {
    const std::uint32_t slot = cluster.slots[i] = members[std::min(i, members.size() - 1)];
    const double weight = i < members.size() ? double{data.masses[slot]} / mass : 0;
    const DVec3 offset = widen(data.rest[slot]) - centre / mass;
    put(C::rest + 3 * i, offset);
    cluster.fields[C::weights + i] = static_cast<float>(weight);
    spread = spread + DMat3::outer(offset * weight, offset);
  }
  const double trace = std::max(spread.trace(), 1e-14);
  const auto [values, axes] = principal_axes(spread * (1 / trace));
  if (const double bulk = values.x * values.y * values.z; bulk > double{least_bulk}) {
    const auto [x, y, z] = (axes.with_principal({1 / values.x, 1 / values.y, 1 / values.z}) * (1 / trace)).columns;
    put(C::inverse_spread, {x.x, y.y, z.z});
    put(C::inverse_spread + 3, {y.z, z.x, x.y});
    cluster.fields[C::bulk] = static_cast<float>(bulk);
  }
  const double second = std::max(std::min(values.x, values.y), std::min(std::max(values.x, values.y), values.z));
  cluster.fields[C::per_spread] = static_cast<float>(1 / trace);
  cluster.fields[C::share] = static_cast<float>(double{volume} / mass);
  cluster.fields[C::guide] = static_cast<float>(std::max(thinnest_cluster - second, 0.0) / 2);
  return cluster;
}

}  // namespace

void cook_shape_clusters(const SolidSamples& samples, std::span<const float> compliances, CookedData& data) {
  std::vector<Members> clusters;
  for (std::uint32_t particle = 0; particle < data.size(); ++particle)
    clusters.push_back(choose_members(particle, samples));
  const PointTree tree(samples.particles);
  const std::size_t pieces = join_pieces(samples.particles, tree, clusters);
  if (pieces > 1) data.repairs.push_back("found " + std::to_string(pieces) + " separate pieces, and joined them");
  // Each round about halves their number.
  for (std::size_t round = 0, left = pieces; left > 1 && round < 40; ++round)
    left = join_pieces(samples.particles, tree, clusters);

  std::vector<float> degrees(data.size());
  for (Members& cluster : clusters) {
    for (std::uint32_t& member : cluster) degrees[member = data.slot_of_particle[member]] += 1;
  }
  std::vector<Constraint<ShapeCluster>> list;
  list.reserve(clusters.size());
  for (const std::uint32_t particle : data.particle_in_slot) {
    const Members& members = clusters[particle];
    // Its own compliance counts as much as all its neighbours'.
    float compliance = compliances[members[0]] * static_cast<float>(members.size() - 1) + 1e-5F;
    float crowding = 0;
    for (const std::uint32_t slot : members) {
      compliance += compliances[slot];
      crowding = std::max(crowding, degrees[slot]);
    }
    compliance /= static_cast<float>(2 * members.size() - 1);
    list.push_back(measure_cluster(members, samples.volumes[particle] / compliance, data));
    list.back().fields[ShapeCluster::crowding] = crowding;
  }
  data.shapes = BatchPacker(data.tile_starts).pack(list);
}

}  // namespace supple
