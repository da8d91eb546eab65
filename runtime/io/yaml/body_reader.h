// A scene's bodies from YAML.
#pragma once

#include <map>
#include <tuple>

#include "library.h"
#include "supple/scene.h"

namespace supple {

class BodyReader {
 public:
  explicit BodyReader(Library& library) : library_(library) {}

  /// Reads every key of a body but its name.
  Scene::Body read(YamlMap& map);
  /// Only `shape` and its sizes.
  Shape read_shape(YamlMap& map);
  /// The inside of the closed `mesh`. Nothing if that is at fault.
  std::optional<Shape> read_volume(YamlMap& map);

 private:
  enum class Kind { plane, sphere, capsule, box, cylinder, hull, mesh, height_field, distance_field, compound };

  // Each gives nothing if a key is wrong, which has then been reported.
  std::optional<Result<Shape>> read_keys(Kind kind, YamlMap& map);
  std::optional<Result<Shape>> read_from_mesh(Kind kind, YamlMap& map);
  std::optional<Result<Shape>> read_compound(YamlMap& map);

  Library& library_;
  /// A mesh that many bodies use is built once.
  std::map<std::tuple<const Mesh*, Kind, float, std::optional<float>, std::uint32_t>, Result<Shape>> built_;
  std::size_t parts_read_ = 0;
};

}  // namespace supple
