#include "targets.h"

#include <array>

#include "envelope.h"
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

Result<Cooked> blueprint_in(std::string_view input) {
  Workspace project = small_project("blueprints/input.yaml", input);
  return load_cooked("blueprints/input.yaml", &project);
}

Result<Scene> scene_in(std::string_view input) {
  Workspace project = small_project("samples/input.yaml", input);
  std::vector<std::string> notes;
  return load_scene("samples/input.yaml", &notes, &project);
}

bool run_blueprint(std::string_view input) { return use(blueprint_in(input)); }
bool run_scene(std::string_view input) { return use(scene_in(input)); }

bool run_model(const char* name, std::string_view input) {
  Workspace project = small_project(name, input);
  Library library(&project);
  const std::shared_ptr<const Character> model = library.read_model(name, nullptr, true);
  return use(model ? Result<Character>(*model) : library.problems.error());
}

bool run_obj(std::string_view input) { return run_model("assets/input.obj", input); }
bool run_gltf(std::string_view input) { return run_model("assets/input.gltf", input); }

// With the size and the checksum put right, or no change would get past them.
std::vector<std::byte> sealed(std::string_view input) {
  const std::span bytes = std::as_bytes(std::span(input));
  std::vector<std::byte> copy(bytes.begin(), bytes.end());
  if (copy.size() >= FileKind::header_size) seal(copy);
  return copy;
}

bool run_cooked(std::string_view input) { return use(read_cooked(sealed(input), "input")); }

bool run_prefab(std::string_view input) {
  const Result<Scene> scene = read_prefab(sealed(input), "input");
  if (was_read(scene)) exercise_as_prefab(*scene);
  return static_cast<bool>(scene);
}

bool run_snapshot(std::string_view input) { return use(read_snapshot(sealed(input), "input")); }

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

void keep_if_short(std::span<const std::byte> bytes, std::vector<std::string>& seeds) {
  if (bytes.size() < 65536) seeds.emplace_back(reinterpret_cast<const char*>(bytes.data()), bytes.size());
}

std::vector<std::string> cooked_seeds() {
  std::vector<std::string> seeds;
  for (const std::string& text : blueprint_seeds()) {
    if (const Result<Cooked> cooked = blueprint_in(text)) keep_if_short(cooked_bytes(*cooked), seeds);
  }
  return seeds;
}

std::vector<std::string> prefab_seeds() {
  std::vector<std::string> seeds;
  for (const std::string& text : scene_seeds()) {
    if (const Result<Scene> scene = scene_in(text)) keep_if_short(prefab_bytes(*scene), seeds);
  }
  return seeds;
}

std::vector<std::string> snapshot_seeds() {
  std::vector<std::string> seeds;
  for (const std::string& text : scene_seeds()) {
    const Result<Scene> scene = scene_in(text);
    const std::optional<Solver> solver = scene ? exercise(*scene) : std::nullopt;
    if (!solver) continue;
    Snapshot snapshot;
    solver->save(snapshot);
    keep_if_short(snapshot_bytes(snapshot), seeds);
  }
  return seeds;
}

}  // namespace

std::span<const Target> targets() {
  static constexpr auto all = std::to_array<Target>({{"blueprint", run_blueprint, blueprint_seeds, true, true},
                                                     {"scene", run_scene, scene_seeds, true, true},
                                                     {"obj", run_obj, obj_seeds, true},
                                                     {"gltf", run_gltf, gltf_seeds, true},
                                                     {"cooked", run_cooked, cooked_seeds},
                                                     {"prefab", run_prefab, prefab_seeds},
                                                     {"snapshot", run_snapshot, snapshot_seeds, false, true}});
  return all;
}

}  // namespace supple::fuzz
