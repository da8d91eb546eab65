// A scene's bodies, by name, with their copies.
#pragma once

#include "body_reader.h"
#include "names.h"

namespace supple {

class BodyList {
 public:
  BodyList(Library& library, std::vector<Scene::Body>& bodies) : reader_(library), bodies_(bodies) {}

  void add(YamlMap& map);
  bool has(const std::string& name) const { return names_.contains(name); }
  /// Reports a name that is no body's.
  std::optional<std::size_t> find(const YamlValue& value) const;
  const Scene::Body& operator[](std::size_t index) const { return bodies_[index]; }

 private:
  void add_copies(const Scene::Body& body, const YamlValue& value);

  BodyReader reader_;
  std::vector<Scene::Body>& bodies_;
  Names names_;
};

}  // namespace supple
