#include "coarsening.h"

#include <algorithm>
#include <numbers>

#include "packing.h"

namespace supple::multilevel {
namespace {

// A node that has any share in a held particle stands on it, and does not move.
constexpr double held_weight = 1e9;
// A seed claims the nodes within so many spacings. On a square grid that leaves a seed at every other row and column.
constexpr double seed_reach = 1.7;
// A border that turns inwards by more than this within one node is the end of a slit, radians.
constexpr double sharpest_notch = 0.9;
// One that turns by more than this at a particle has a corner there, and not a curve.
constexpr double sharpest_curve = 0.6;

double corner_angle(Vec3 corner, Vec3 a, Vec3 b) {
  const Vec3 to_a = normalized(a - corner);
  const Vec3 to_b = normalized(b - corner);
  const Vec3 normal = normalized(cross(to_a, to_b), perpendicular(to_a));
  return std::numbers::pi - double{std::abs(hinge_angle({Vec3{}, normal, to_a, to_b}))};
}

void survey_border(const CookedData& data, const EdgeTable& table, std::span<Node> nodes) {
  std::vector<std::uint8_t> border_edges(nodes.size());
  for (std::size_t edge = 0; edge < table.edges.size(); ++edge) {
    if (table.sides[edge].size() != 1) continue;
    for (std::size_t end = 0; end < 2; ++end) {
      const std::uint32_t slot = table.edges[edge][end];
      const DVec3 along = nodes[table.edges[edge][1 - end]].site - nodes[slot].site;
      nodes[slot].curving += normalized(along);
      nodes[slot].tangents = nodes[slot].tangents + DMat3::outer(along, normalized(along));
      nodes[slot].concavity -= std::numbers::pi / 2;
      // Two parts that meet at a point can turn about it.
      nodes[slot].can_open = nodes[slot].can_open || ++border_edges[slot] > 2;
    }
  }
  for (Node& node : nodes) {
    if (length(node.curving) > sharpest_curve) node.curving = {};
  }
  for (const Triangle& t : data.triangles) {
    for (std::size_t i = 0; i < 3; ++i) {
      if (border_edges[t[i]] != 0)
        nodes[t[i]].concavity += corner_angle(data.rest[t[i]], data.rest[t[(i + 1) % 3]], data.rest[t[(i + 2) % 3]]);
    }
  }
}

// The softest edge at each particle counts, so that no level is stiffer than the cloth.
void survey_edges(const CookedData& data, const EdgeTable& table, std::span<Node> nodes) {
  for (const Block<Distance>& block : data.distance.blocks) {
    for (std::uint32_t lane = 0; lane < block.used_lanes(); ++lane) {
      const auto [slots, fields] = constraint_at(block, lane);
      const Edge edge = {std::min(slots[0], slots[1]), std::max(slots[0], slots[1])};
      const auto found = std::ranges::lower_bound(table.edges, edge);
      if (found == table.edges.end() || *found != edge) continue;
      double area = 0;
      for (const Side side : table.sides[static_cast<std::size_t>(found - table.edges.begin())])
        area += double{length(area_normal(data.triangles[side.triangle], data.rest))} / 2;
      const DVec3 along = nodes[edge[1]].site - nodes[edge[0]].site;
      const double factor = double{fields[Distance::compliance_factor]} * area / (dot(along, along) + 1e-30);
      for (const std::uint32_t slot : edge)
        nodes[slot].compliance = std::max(nodes[slot].compliance, factor * nodes[slot].area);
    }
  }
}

void survey_weave(const CookedData& data, std::span<Node> nodes) {
  for (const Block<Weave>& block : data.weave.blocks) {
    for (std::uint32_t lane = 0; lane < block.used_lanes(); ++lane) {
      const Constraint<Weave> triangle = constraint_at(block, lane);
      const DVec3 warp = widen(warp_of(triangle, data.rest));
      const double third = double{length(area_normal(triangle.slots, data.rest))} / 6;
      for (const std::uint32_t slot : triangle.slots) {
        nodes[slot].warps = nodes[slot].warps + DMat3::outer(warp * third, warp);
        nodes[slot].compliance += 3 * third * third * double{triangle.fields[Weave::compliance_factor]};
      }
    }
  }
}

struct Claim {
  std::uint32_t fine;
  std::uint32_t seed;
  double distance;
};

double reach_of(const NodeGraph& graph, std::uint32_t seed) {
  const Node& own = graph.nodes[seed];
  double area = own.area;
  double nearest = graph.neighbours[seed].empty() ? 0 : 1e300;
  for (const std::uint32_t other : graph.neighbours[seed]) {
    area += graph.nodes[other].area;
    nearest = std::min(nearest, length(graph.nodes[other].site - own.site));
  }
  area /= static_cast<double>(graph.neighbours[seed].size() + 1);
  return seed_reach * std::max(std::sqrt(std::max(area, own.area)), nearest);
}

// Each node that no seed has claimed yet becomes one. A seed takes only so many, even at the hub of a fan.
std::vector<Claim> sow(const NodeGraph& fine, std::vector<Node>& seeds) {
  constexpr std::size_t most_claims = 24;
  std::vector<Claim> claims;
  std::vector<std::uint32_t> last_claimant(fine.nodes.size(), no_index);
  std::vector<bool> is_seed(fine.nodes.size());
  for (std::uint32_t start = 0; start < fine.nodes.size(); ++start) {
    if (last_claimant[start] != no_index) continue;
    const auto seed = static_cast<std::uint32_t>(seeds.size());
    const DVec3 site = seeds.emplace_back().site = fine.nodes[start].site;
    const double reach = reach_of(fine, start);
    const std::size_t first = claims.size();
    claims.push_back({start, seed, 0});
    is_seed[start] = true;
    for (std::size_t next = first; next < claims.size() && claims.size() - first < most_claims; ++next) {
      for (const std::uint32_t other : fine.neighbours[claims[next].fine]) {
        const double distance = length(fine.nodes[other].site - site);
        if (is_seed[other] || last_claimant[other] == seed || distance >= reach || claims.size() - first == most_claims)
          continue;
        last_claimant[other] = seed;
        claims.push_back({other, seed, distance});
      }
    }
  }
  return claims;
}

Buckets<> neighbours_among(std::span<const Edge> edges, std::size_t count) {
  return {count, [&](const auto& put) {
            for (const auto [a, b] : edges) {
              put(a, b);
              put(b, a);
            }
          }};
}

}  // namespace

void Region::add(const Region& part, double share) {
  for (const auto number : {&Region::mass, &Region::area, &Region::particle_mass, &Region::compliance,
                            &Region::rest_scale, &Region::concavity})
    this->*number += part.*number * share;
  normal += part.normal * share;
  curving += part.curving * share;
  normals = normals + part.normals * share;
  tangents = tangents + part.tangents * share;
  warps = warps + part.warps * share;
}

NodeGraph particle_graph(const CookedData& data, std::span<const std::uint32_t> holds) {
  NodeGraph graph = {std::vector<Node>(data.size())};
  for (const Triangle& triangle : data.triangles) {
    const DVec3 twice = widen(area_normal(triangle, data.rest));
    const DMat3 normals = DMat3::outer(twice / 6, normalized(twice));
    for (const std::uint32_t slot : triangle) {
      Node& node = graph.nodes[slot];
      node.area += length(twice) / 6;
      node.normal += twice / 6;
      node.normals = node.normals + normals;
    }
  }
  for (std::uint32_t slot = 0; slot < data.size(); ++slot) {
    Node& node = graph.nodes[slot];
    node.site = node.rest = widen(data.rest[slot]);
    node.mass = data.masses[slot];
    node.area += 1e-30;
    node.weight = node.mass * (holds[slot] != 0 ? held_weight : 1);
    node.particle_mass = node.mass * node.area;
    node.rest_scale = node.area * (data.rest_scales.empty() ? 1 : double{data.rest_scales[slot]});
  }
  const EdgeTable table(data.triangles, data.size());
  survey_border(data, table, graph.nodes);
  data.weave.blocks.empty() ? survey_edges(data, table, graph.nodes) : survey_weave(data, graph.nodes);
  graph.neighbours = neighbours_among(table.edges, data.size());
  return graph;
}

NodeGraph coarsen(const NodeGraph& fine, bool smooth) {
  NodeGraph coarse;
  const std::vector<Claim> claims = sow(fine, coarse.nodes);
  const auto nearness = [](const Claim& claim) { return 1 / (claim.distance + 1e-15); };
  std::vector<Claim> nearest(fine.nodes.size(), {0, 0, 1e300});
  std::vector<double> totals(fine.nodes.size());
  for (const Claim& claim : claims) {
    // The first of several that are about as near, so that rounding does not choose among them.
    if (claim.distance < 0.9 * nearest[claim.fine].distance) nearest[claim.fine] = claim;
    totals[claim.fine] += nearness(claim);
  }
  coarse.parents.fill(fine.nodes.size(), [&](const auto& put) {
    for (const Claim& claim : smooth ? claims : nearest)
      put(claim.fine, Share{claim.seed, smooth ? nearness(claim) / totals[claim.fine] : 1});
  });

  std::vector<Edge> edges;
  for (std::uint32_t index = 0; index < fine.nodes.size(); ++index) {
    const Node& child = fine.nodes[index];
    for (const auto [parent, share] : coarse.parents[index]) {
      Node& node = coarse.nodes[parent];
      node.add(child, share);
      node.rest += child.rest * (child.weight * share);
      node.weight += child.weight * share;
      node.can_open = node.can_open || child.can_open;
    }
    for (const std::uint32_t other : fine.neighbours[index]) {
      if (nearest[index].seed < nearest[other].seed) edges.push_back({nearest[index].seed, nearest[other].seed});
    }
  }
  for (Node& node : coarse.nodes) {
    node.rest = node.rest / node.weight;
    // The steps of a jagged border cancel only in a smooth node.
    node.can_open = node.can_open || (smooth && node.concavity > sharpest_notch);
  }
  std::ranges::sort(edges);
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  coarse.neighbours = neighbours_among(edges, coarse.nodes.size());
  return coarse;
}

}  // namespace supple::multilevel
