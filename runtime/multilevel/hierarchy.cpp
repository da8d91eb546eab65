#include "hierarchy.h"

#include <algorithm>

#include "trim.h"

namespace supple::multilevel {
namespace {

constexpr std::size_t fewest_nodes = 3;

template <std::size_t Weights>
struct Term {
  std::uint32_t index;
  std::array<double, Weights> weights;
};

// `produce` fills them as it would `Buckets`. Padding repeats a row's last index, so that it reads nothing new.
template <std::size_t Weights, class Produce>
SparseRows<Weights> pack_rows(std::size_t count, const Produce& produce) {
  const Buckets<Term<Weights>> rows(count, produce);
  SparseRows<Weights> packed;
  for (std::size_t first = 0; first < count; first += block_lanes) {
    const std::size_t lanes = std::min<std::size_t>(block_lanes, count - first);
    std::size_t longest = 0;
    for (std::size_t lane = 0; lane < lanes; ++lane) longest = std::max(longest, rows[first + lane].size());
    for (std::size_t column = 0; column < longest; ++column) {
      Terms<Weights>& terms = packed.terms.emplace_back();
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        const auto row = rows[first + lane];
        if (!row.empty()) terms.offsets[lane] = offset_of(row[std::min(column, row.size() - 1)].index);
        for (std::size_t i = 0; column < row.size() && i < Weights; ++i)
          terms.weights[i][lane] = static_cast<float>(row[column].weights[i]);
      }
    }
    packed.starts.push_back(static_cast<std::uint32_t>(packed.terms.size()));
  }
  trim(packed.terms);
  return packed;
}

SparseRows<1> restriction_of(const NodeGraph& graph, const NodeGraph& finer, std::uint32_t first_finer) {
  return pack_rows<1>(graph.nodes.size(), [&](const auto& put) {
    for (std::uint32_t child = 0; child < finer.nodes.size(); ++child) {
      for (const auto [node, share] : graph.parents[child])
        put(node, {first_finer + child, {share * finer.nodes[child].weight / graph.nodes[node].weight}});
    }
  });
}

void add_finer_levels(const NodeGraph& graph, std::span<const Patch> finer, std::span<Patch> patches) {
  for (std::size_t child = 0; child < finer.size(); ++child) {
    const double stiffness = (finer[child].most_stiffness + finer[child].finer_levels) * finer[child].area;
    for (const auto [node, share] : graph.parents[child])
      patches[node].finer_levels += static_cast<float>(stiffness * share / graph.nodes[node].area);
  }
}

// `above` is null for the top level.
void pack_level(const NodeGraph& graph, const Buckets<Gradient>& gradients, const Buckets<Share>* above,
                std::uint32_t moves_above, Level& level) {
  const auto count = static_cast<std::uint32_t>(graph.nodes.size());
  const auto put_moves_above = [&](const auto& put) {
    for (std::uint32_t node = 0; above != nullptr && node < count; ++node) {
      for (const auto [parent, share] : (*above)[node]) put(node, {moves_above + parent, {share}});
    }
  };
  level.response = pack_rows<1>(count, [&](const auto& put) {
    put_moves_above(put);
    for (std::uint32_t patch = 0; patch < gradients.size(); ++patch) {
      for (const auto [node, u, v] : gradients[patch]) {
        if (u != 0) put(node, {level.start_of(Level::stresses_u) + patch, {-u / graph.nodes[node].weight}});
        if (v != 0) put(node, {level.start_of(Level::stresses_v) + patch, {-v / graph.nodes[node].weight}});
      }
    }
  });
  if (gradients.size() == 0) return;
  level.prediction = pack_rows<1>(count, [&](const auto& put) {
    put_moves_above(put);
    for (std::uint32_t node = 0; node < count; ++node) put(node, {level.start_of(Level::means) + node, {1}});
  });
  level.gradients = pack_rows<2>(count, [&](const auto& put) {
    for (std::uint32_t patch = 0; patch < count; ++patch) {
      for (const auto [node, u, v] : gradients[patch]) put(patch, {level.start_of(Level::means) + node, {u, v}});
    }
  });
}

}  // namespace

Hierarchy::Hierarchy(const CookedData& data, std::span<const std::uint32_t> holds) {
  NodeGraph finer = particle_graph(data, holds);
  Buckets<Gradient> finer_gradients;
  for (;;) {
    NodeGraph graph = coarsen(finer, !levels.empty());
    // Many separate scraps do not get fewer.
    const bool is_coarser = 4 * graph.nodes.size() <= 3 * finer.nodes.size() && graph.nodes.size() >= fewest_nodes;
    if (!is_coarser) break;
    Level level = {node_count, law_count};
    level.restriction = restriction_of(graph, finer, levels.empty() ? 0 : levels.back().start_of(Level::means));
    Patches patches;
    if (levels.empty()) {
      for (std::uint32_t slot = 0; slot < data.size(); ++slot)
        move_offsets.push_back(
            holds[slot] != 0 ? 0 : offset_of(level.start_of(Level::moves) + graph.parents[slot][0].node));
    } else {
      patches = fit_patches(graph, finer);
      add_finer_levels(graph, levels.back().patches, patches.list);
      pack_level(finer, finer_gradients, &graph.parents, level.start_of(Level::moves), levels.back());
      law_count += level.block_count();
    }
    node_count += (levels.empty() ? 2 : 4) * level.block_count() * block_lanes;
    level.patches = std::move(patches.list);
    levels.push_back(std::move(level));
    finer = std::move(graph);
    finer_gradients = std::move(patches.gradients);
  }
  if (!levels.empty()) pack_level(finer, finer_gradients, nullptr, 0, levels.back());
}

}  // namespace supple::multilevel
