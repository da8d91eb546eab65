#include "targets.h"

#include <array>

#include "exercise.h"
#include "library.h"
#include "small_project.h"

namespace supple::fuzz {
namespace {

template <class T>
bool use(const Result<T>& loaded) {
  if (was_read(loaded)) exercise(*loaded);
  return static_cast<bool>(loaded);
}

bool run_blueprint(std::string_view input) {
  Workspace project = small_project("blueprints/input.yaml", input);
  return use(load_cooked("blueprints/input.yaml", &project));
}

bool run_scene(std::string_view input) {
  Workspace project = small_project("samples/input.yaml", input);
  std::vector<std::string> notes;
  return use(load_scene("samples/input.yaml", &notes, &project));
}

bool run_model(const char* name, std::string_view input) {
  Workspace project = small_project(name, input);
  Library library(&project);
  const std::shared_ptr<const Character> model = library.read_model(name, nullptr, true);
  return use(model ? Result<Character>(*model) : library.problems.error());
}

bool run_obj(std::string_view input) { return run_model("assets/input.obj", input); }
bool run_gltf(std::string_view input) { return run_model("assets/input.gltf", input); }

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
  static constexpr auto all = std::to_array<Target>({{"blueprint", run_blueprint, blueprint_seeds, true, true},
                                                     {"scene", run_scene, scene_seeds, true, true},
                                                     {"obj", run_obj, obj_seeds, true},
                                                     {"gltf", run_gltf, gltf_seeds, true}});
  return all;
}

}  // namespace supple::fuzz
