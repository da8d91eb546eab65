// Keeps a document's groups and paint when a mesh is exported again with other vertices.
#pragma once

#include "document.h"
#include "supple/mesh.h"

namespace supple::editor {

/// Stands for all that the document stores by vertex for a mesh file. Empty if that is nothing.
std::string paint_key(const Document& document, const fs::path& mesh_file);
/// Carries it over, in the document and its history. Returns whether that was needed.
bool follow_mesh(Document& document, const fs::path& mesh_file, const Mesh& before, const Mesh& after);
/// Names another mesh file at `spot`, as one step.
void replace_mesh(Document& document, const Spot& spot, const fs::path& mesh_file);

}  // namespace supple::editor
