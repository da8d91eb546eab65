#include "targets.h"

#include <array>

#include "exercise.h"
#include "small_project.h"
#include "supple/io.h"

namespace supple::fuzz {
namespace {

template <class Load>
bool load_and_use(const char* name, std::string_view input, const Load& load) {
  const SmallProject project(name, input);
  const auto loaded = load(name);
  if (was_read(loaded)) exercise(*loaded);
  return static_cast<bool>(loaded);
}

bool run_blueprint(std::string_view input) {
  const SmallProject project("blueprints/input.yaml", input);
  const Result<Blueprint> blueprint = load_blueprint("blueprints/input.yaml");
  if (!was_read(blueprint)) return false;
  static_cast<void>(blueprint_yaml(*blueprint));
  const Result<Cooked> cooked = cook(*blueprint);
  if (cooked) exercise(*cooked);
  return static_cast<bool>(cooked);
}

bool run_scene(std::string_view input) {
  return load_and_use("samples/input.yaml", input, [](const char* name) { return load_scene(name); });
}

bool run_obj(std::string_view input) { return load_and_use("assets/input.obj", input, load_mesh); }
bool run_gltf(std::string_view input) { return load_and_use("assets/input.gltf", input, load_character); }

std::vector<std::string> with_seeds(std::vector<std::string> files, std::string_view target) {
  for (const std::string_view extension : {".yaml", ".obj", ".gltf"}) {
    for (const std::string& seed : project_files("tests/fuzz/seeds/" + std::string(target), extension))
      files.push_back(seed);
  }
  return files;
}

std::vector<std::string> blueprint_seeds() { return with_seeds(project_files("blueprints", ".yaml"), "blueprint"); }
std::vector<std::string> scene_seeds() { return with_seeds(project_files("samples", ".yaml"), "scene"); }
std::vector<std::string> obj_seeds() { return with_seeds({small_obj(false), small_obj(true)}, "obj"); }
std::vector<std::string> gltf_seeds() { return with_seeds(project_files("assets", ".glb"), "gltf"); }

}  // namespace

std::span<const Target> targets() {
  static constexpr auto all = std::to_array<Target>({{"blueprint", run_blueprint, blueprint_seeds, true},
                                                     {"scene", run_scene, scene_seeds, true},
                                                     {"obj", run_obj, obj_seeds, true},
                                                     {"gltf", run_gltf, gltf_seeds, true}});
  return all;
}

}  // namespace supple::fuzz
