// The vertices of a glTF primitive as a viewer shows them at rest, and the copies that a node makes of its mesh.
#pragma once

#include <span>
#include <vector>

#include "gltf_file.h"
#include "supple/transform.h"

namespace supple {

/// Flat lists of numbers. UVs and normals may be empty.
struct GltfVertices {
  std::size_t count() const { return positions.size() / 3; }

  std::vector<double> positions;
  std::vector<double> normals;
  std::vector<double> uvs;  ///< Those that its material's texture is looked up with. V runs down.
};

/// With the morph targets at these weights.
GltfVertices read_vertices(GltfFile& file, const GltfValue& primitive, std::span<const float> weights);

/// Empty if there is no such attribute.
std::vector<double> read_attribute(GltfFile& file, const GltfValue& attributes, std::string_view name,
                                   std::size_t width, std::size_t count);

/// The node's own, or else its mesh's.
std::vector<float> read_morph_weights(const GltfValue& node, const GltfValue& mesh);

/// In the node's space. Without `EXT_mesh_gpu_instancing` there is one.
std::vector<Transform> read_instances(GltfFile& file, const GltfValue& node);

}  // namespace supple
