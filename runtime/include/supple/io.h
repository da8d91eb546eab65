// Reading and writing files. Link `supple::io`.
//
// A failed read gives `ErrorCode::bad_file`, and a message with one line for each problem found, in the form
// `FILE:LINE:COLUMN: what is wrong, and what to write instead`. Only running out of memory throws. Any thread may call.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "supple/scene.h"
#include "supple/surface.h"

namespace supple {

/// Reads a Wavefront OBJ file.
Result<Mesh> load_mesh(const std::filesystem::path& file);

/// Reads a blueprint and its mesh, for changing before it is cooked.
Result<Blueprint> load_blueprint(const std::filesystem::path& file);

/// Reads a blueprint and cooks it.
Result<Cooked> load_cooked(const std::filesystem::path& file);

/// Reads a scene and cooks its blueprints, each once. Given a blueprint, it makes a scene that drops it onto a floor.
/// `notes`, if not null, gains a line for each repair that cooking made.
Result<Scene> load_scene(const std::filesystem::path& file, std::vector<std::string>* notes = nullptr);

/// A blueprint as commented YAML. A cloth's `mesh_path` is written as given, and is read relative to the saved file.
std::string blueprint_yaml(const Blueprint& blueprint, const std::filesystem::path& mesh_path = {});

/// A surface as OBJ, in world space, with the vertices, faces and UVs of the mesh that `cooked` was made from, in
/// their order. Vertices that no face uses stay where `start` put them, and those that tearing has made come last.
std::string surface_obj(const Mesh& mesh, const Cooked& cooked, const Surface& surface, const Pose& start);
/// Its own vertices and triangles, as for a strand, which has no mesh.
std::string surface_obj(const Surface& surface);

/// Writes a new file and renames it over `file`, so a failure leaves the old one whole.
Status save_file(const std::filesystem::path& file, std::string_view content);

}  // namespace supple
