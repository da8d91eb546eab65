#include "files.h"

#include "host_heap.h"
#include "values.h"

#ifdef SUPPLE_HAS_IO
#include "supple/io.h"
#endif

using namespace supple;
using namespace supple::c;

#ifdef SUPPLE_HAS_IO

namespace {

std::filesystem::path path_of(std::string_view text) { return std::u8string(text.begin(), text.end()); }

// The readers' libraries may free what they are given, so they work on the process's heap.
template <class Load>
auto loaded(supple_module& module, const char* path, Load&& load) {
  const plugin::ProcessHeapScope scope;
  Workspace workspace;
  if (const plugin::FileReader& read = module.module.hooks().read_file) {
    workspace.read = [&](const std::filesystem::path& file) {
      const std::u8string name = file.lexically_normal().generic_u8string();
      return read({name.begin(), name.end()});
    };
  }
  return load(path_of(path), &workspace);
}

}  // namespace

decltype(plugin::Hooks::cook) supple::c::blueprint_cook() { return cook_file; }
decltype(plugin::Hooks::cook_scene) supple::c::scene_cook() { return cook_scene_file; }

supple_status supple_mesh_load(supple_module* module, const char* path, supple_mesh* mesh) {
  return pure(module, {path, mesh}, [&] { return give(module, loaded(*module, path, load_mesh), mesh); });
}

supple_status supple_character_load(supple_module* module, const char* path, float scale, supple_character* character) {
  return pure(module, {path, character}, [&]() -> Outcome {
    SUPPLE_TRY(validate(scale_field, double{scale}));
    Result<Character> read = loaded(*module, path, load_character);
    SUPPLE_TRY(read);
    return give<Character>(module, scaled(*std::move(read), scale), character);
  });
}

supple_status supple_blueprint_load(supple_module* module, const char* path, supple_settings* blueprint) {
  return pure(module, {path, blueprint}, [&]() -> Outcome {
    Result<Blueprint> read = loaded(*module, path, load_blueprint);
    SUPPLE_TRY(read);
    return give<Settings>(module, Settings(*std::move(read)), blueprint);
  });
}

supple_status supple_scene_load(supple_module* module, const char* path, supple_scene* scene) {
  return pure(module, {path, scene}, [&]() -> Outcome {
    Result<Scene> read = loaded(
        *module, path, [](const auto& file, Workspace* workspace) { return load_scene(file, nullptr, workspace); });
    SUPPLE_TRY(read);
    return give<SceneObject>(module, SceneObject{*std::move(read)}, scene);
  });
}

supple_status supple_blueprint_save(supple_settings blueprint, const char* path, const char* mesh_path) {
  return with<Settings>(blueprint.object, {path, mesh_path}, [&](const Settings& settings) -> Outcome {
    const auto* value = std::get_if<Blueprint>(&settings);
    if (value == nullptr) return other_settings();
    const plugin::ProcessHeapScope scope;
    return save_file(path_of(path), blueprint_yaml(*value, path_of(mesh_path)));
  });
}

supple_status supple_surface_save_obj(supple_surface surface, const char* path) {
  return with<SurfaceObject>(surface.object, {path}, [&](const SurfaceObject& object) -> Outcome {
    const plugin::ProcessHeapScope scope;
    Surface copy = object.surface;
    if (!object.current) SUPPLE_TRY(copy.update(object.positions));
    return save_file(path_of(path), surface_obj(copy));
  });
}

#else

namespace {

supple_status without_io() {
  return refuse(SUPPLE_UNSUPPORTED, "this library was built without supple::io, and reads only cooked files");
}

}  // namespace

decltype(plugin::Hooks::cook) supple::c::blueprint_cook() { return {}; }
decltype(plugin::Hooks::cook_scene) supple::c::scene_cook() { return {}; }

supple_status supple_mesh_load(supple_module* /*module*/, const char* /*path*/, supple_mesh* /*mesh*/) {
  return without_io();
}
supple_status supple_character_load(supple_module* /*module*/, const char* /*path*/, float /*scale*/,
                                    supple_character* /*character*/) {
  return without_io();
}
supple_status supple_blueprint_load(supple_module* /*module*/, const char* /*path*/, supple_settings* /*blueprint*/) {
  return without_io();
}
supple_status supple_scene_load(supple_module* /*module*/, const char* /*path*/, supple_scene* /*scene*/) {
  return without_io();
}
supple_status supple_blueprint_save(supple_settings /*blueprint*/, const char* /*path*/, const char* /*mesh_path*/) {
  return without_io();
}
supple_status supple_surface_save_obj(supple_surface /*surface*/, const char* /*path*/) { return without_io(); }

#endif
