// A scene's characters, by name.
#pragma once

#include "library.h"
#include "names.h"

namespace supple {

class CharacterList {
 public:
  CharacterList(Library& library, std::vector<Scene::Performer>& characters)
      : library_(library), characters_(characters) {}

  void add(YamlMap& map);
  /// Reports a name that is no character's.
  std::optional<std::size_t> find(const YamlValue& value) const;

 private:
  struct Model {
    std::shared_ptr<const Character> character;
    std::map<std::uint32_t, Result<std::vector<JointCapsule>>> capsules;
  };

  void read_model(YamlMap& map, Scene::Performer& performer);

  Library& library_;
  std::vector<Scene::Performer>& characters_;
  Names names_;
  /// One that many play is scaled and fitted once.
  std::map<std::pair<const Character*, float>, Model> models_;
};

}  // namespace supple
