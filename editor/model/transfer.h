// Carries groups and paint, which are stored by vertex, over to another set of vertices.
#pragma once

#include <array>

#include "supple/mesh.h"
#include "yaml_text.h"

namespace supple::editor {

/// The lists in a blueprint that depend on how its vertices are numbered.
std::vector<Route> vertex_lists(const YamlText& text, const Route& blueprint);
/// Whether the faces use the same vertices, wherever those have moved.
bool same_topology(const Mesh& a, const Mesh& b);

class Transfer {
 public:
  /// Each new vertex takes from the nearest point of the old surface. Nothing if either mesh has no faces.
  static std::optional<Transfer> between(const Mesh& from, const Mesh& to);
  /// Each new particle takes from the same share of the way along.
  static Transfer along_strand(std::uint32_t from, std::uint32_t to);

  /// A starting pose cannot be carried, and is removed.
  void apply(YamlText& text, const Route& blueprint) const;

 private:
  struct Blend {
    std::array<std::uint32_t, 3> from{};
    std::array<float, 3> weights{};
  };

  std::vector<float> blended(const std::vector<float>& values) const;
  std::vector<std::uint32_t> carried(const std::vector<float>& members) const;

  std::vector<Blend> blends_;           // For each new vertex.
  std::vector<std::uint32_t> nearest_;  // For each old one.
  std::vector<std::uint32_t> first_;    // For each old one: the first at its position.
};

}  // namespace supple::editor
