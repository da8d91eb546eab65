#include <map>

#include "folder.h"
#include "host.h"
#include "supple/io.h"

namespace {

const std::string square_yaml =
    "format: 1\ntype: cloth\nmesh: ../meshes/square.obj\ngroups: {top: {vertices: [0, 1]}}\n";

// Files that are on no disk.
struct Pack {
  std::map<std::string, std::string> files = {{"pack/cloth/square.yaml", square_yaml},
                                              {"pack/meshes/square.obj", square_obj}};
  std::vector<std::string> log;
  Module module = must(Module::create(
      {.read_file =
           [this](const std::string& path) {
             return files.contains(path) ? Result(files[path]) : Error{{}, "it is not in the pack"};
           },
       .file_stamp =
           [this](const std::string& path) { return files.contains(path) ? std::hash<std::string>()(files[path]) : 0; },
       .cook = cook_file,
       .log = [this](LogLevel /*level*/, std::string_view message) { log.emplace_back(message); },
       .cook_scene = cook_scene_file}));
};

}  // namespace

TEST_CASE("Assets are shared by path, counted, and gone with their last user") {
  Pack pack;
  World world = must(World::create(pack.module));
  Asset asset = must(pack.module.load("pack/cloth/square.yaml"));
  CHECK(&must(pack.module.load("pack\\meshes/../cloth/./square.yaml")).cooked().data() == &asset.cooked().data());
  const ComponentId actor = must(world.add_actor({asset}));
  CHECK(asset.references() == 2);
  asset = {};
  CHECK(pack.module.asset_count() == 1);
  must(world.remove(actor));
  CHECK(pack.module.asset_count() == 0);
  CHECK(has(pack.module.load("none.yaml").error().message, "none.yaml: cannot read this file: it is not in the pack"));
}

TEST_CASE("Without a cook a module loads cooked files from the disk, and says what to do with others") {
  const Folder folder;
  const std::vector<std::byte> bytes = cooked_bytes(must(cook(bare_sheet(4, 1))));
  const std::string file =
      folder.write("sheet.cooked", {reinterpret_cast<const char*>(bytes.data()), bytes.size()}).string();
  Module module = must(Module::create());
  const Asset asset = must(module.load(file));
  CHECK(asset.cooked().particle_count() == 16);
  CHECK(module.reload_changed() == 0);
  const std::vector<std::byte> finer = cooked_bytes(must(cook(bare_sheet(5, 1))));
  folder.write("sheet.cooked", {reinterpret_cast<const char*>(finer.data()), finer.size()});
  CHECK(module.reload_changed() == 1);
  CHECK(asset.cooked().particle_count() == 25);
  CHECK(has(module.load(folder.write("sheet.yaml", square_yaml).string()).error().message, "supple cook"));
}

TEST_CASE("A blueprint reloads while it runs, with no jump, and a broken one leaves it as it was") {
  Pack pack;
  World world = must(World::create(pack.module));
  const ComponentId actor = must(world.add_actor({must(pack.module.load("pack/cloth/square.yaml"))}));
  const ComponentId hold = must(world.add_attachment({actor, "top"}));
  const Pose away = {{0.2, 0, 0}, Quat::about({0, 1, 0}, 30)};
  must(world.move(hold, {away}));
  tick(world, 200);
  const auto density = [&] { return must(world.solver().properties(must(world.parts(actor)).actor)).material.density; };
  const HostMesh before = mesh_of(world, actor);

  pack.files["pack/cloth/square.yaml"] += "density: 0.7\n";
  CHECK(pack.module.reload_changed() == 1);
  tick(world, 2);
  CHECK(density() == 0.7F);
  CHECK(farthest_move(before.points(), mesh_of(world, actor).points()) < 0.03);

  pack.files["pack/meshes/square.obj"] += "v 0.25 0 0.7\nf 4 5 3\n";
  CHECK(pack.module.reload_changed() == 1);
  tick(world, 20);
  const HostMesh after = mesh_of(world, actor);
  CHECK((after.vertices.size() == 5 && after.info.revision != before.info.revision));
  CHECK(length(after.points()[0] - away.position) < 1e-5);

  pack.files["pack/cloth/square.yaml"] += "radius: wide\n";
  CHECK(pack.module.reload_changed() == 0);
  CHECK(has(pack.log.back(), "square.yaml:6:"));
  pack.files["pack/cloth/square.yaml"] = replaced(square_yaml, "top", "hem");
  CHECK(pack.module.reload_changed() == 1);
  tick(world, 2);
  CHECK(has(pack.log.back(), "top"));
  CHECK(density() == 0.7F);
}

TEST_CASE("Every sample blueprint can be replaced under a running actor") {
  Module module = must(Module::create({.cook = cook_file}));
  for (const auto& entry : std::filesystem::directory_iterator(SUPPLE_ROOT "/blueprints")) {
    CAPTURE(entry.path());
    World world = must(World::create(module, {.threads = 1}));
    const Asset asset = must(module.load(entry.path().string()));
    const ComponentId actor = must(world.add_actor({asset}));
    tick(world, 2);
    module.adopt(asset.name(), asset.cooked());
    tick(world, 2);
    CHECK(must(world.solver().actor_state(must(world.parts(actor)).actor)).recoveries == 0);
    must(world.write_surface(actor, {}));
  }
}

TEST_CASE("A scene's file loads as a prefab, and is reloaded when a blueprint that it names changes") {
  Pack pack;
  pack.files["pack/porch.yaml"] = R"(
format: 1
type: scene
bodies:
  - {name: floor, shape: plane}
  - {name: sign, shape: box, size: [1, 1, 1], mass: 1, position: [5, 0, 0], lock_position: [0, 1, 0]}
joints: [{name: nail, type: ball, a: sign}]
zones: [{name: draught, effect: wind}]
actors:
  - {name: left, blueprint: cloth/square.yaml, scale: 2, mirrored: true, wind_scale: 0.5, attachments: [{group: top}]}
)";
  World world = must(World::create(pack.module));
  const ComponentId porch = must(world.add_prefab(must(pack.module.load_prefab("pack/porch.yaml"))));
  const auto parts = [&](const char* name) { return must(world.parts(must(world.find(porch, name)))); };
  CHECK((parts("nail").joint && parts("draught").zone && parts("left.top").attachment));
  CHECK(must(world.solver().body_properties(parts("sign").collider)).lock_position == Vec3{0, 1, 0});
  const Cooked cooked = must(world.solver().cooked(parts("left").actor));
  CHECK(cooked.bounds().min.x == -2 * must(pack.module.load("pack/cloth/square.yaml")).cooked().bounds().max.x);

  pack.files["pack/cloth/square.yaml"] += "damping: 7\n";
  CHECK(pack.module.reload_changed() == 1);
  tick(world);
  CHECK(must(world.solver().properties(parts("left").actor)).material.damping == 7);

  CHECK(has(pack.module.load_prefab("pack/cloth/square.yaml").error().message, "a blueprint, not a scene"));
  const std::vector<std::byte> bytes = prefab_bytes(*pack.module.find_prefab("pack/porch.yaml").scene());
  pack.files["porch.cooked"] = {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
  CHECK(world.add_prefab(must(pack.module.load_prefab("porch.cooked"))));
  CHECK(has(pack.module.load("porch.cooked").error().message, "a cooked scene, not a cooked blueprint"));
}
