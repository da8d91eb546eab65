// From a cloth's particles to ever fewer nodes, each of which is a weighted mean of finer ones.
#pragma once

#include <span>

#include "cooked_data.h"
#include "matrix.h"

namespace supple::multilevel {

/// What a node stands for, summed with the shares that it has in each finer one.
struct Region {
  double mass = 0;  ///< At a density of one.
  double area = 0;
  // These are times the area.
  double particle_mass = 0;
  double compliance = 0;  ///< A factor on the cloth's own.
  double rest_scale = 0;  ///< How much longer its edges are than those of the mesh, at most.
  DVec3 normal;
  DMat3 normals{};  ///< n nᵀ
  DMat3 warps{};    ///< w wᵀ
  // These are of the cloth's border.
  double concavity = 0;  ///< Radians.
  DVec3 curving;
  DMat3 tangents{};  ///< t tᵀ, times the length.

  void add(const Region& part, double share);
};

struct Node : Region {
  DVec3 site;         ///< Of the particle that it grew from.
  DVec3 rest;         ///< The mean, by weight.
  double weight = 0;  ///< Its mass, with held particles as very heavy.
  /// It is at the end of a slit or at a hole, where the cloth can open without stretching.
  bool can_open = false;
};

struct Share {
  std::uint32_t node = 0;
  double share = 0;
};

struct NodeGraph {
  std::vector<Node> nodes;
  Buckets<> neighbours;
  Buckets<Share> parents;  ///< For each node of the finer graph. Its shares add up to one.
};

NodeGraph particle_graph(const CookedData& data, std::span<const std::uint32_t> holds);
/// About a quarter as many nodes. Unless it is `smooth`, each finer node has one parent.
NodeGraph coarsen(const NodeGraph& fine, bool smooth);

}  // namespace supple::multilevel
