// Saving touches only the files that the artist meant it to.
#include "supple/io.h"
#include "values.h"
#include "workbench.h"

namespace {

const std::string shared_blueprint = "format: 1\ntype: cloth\nmesh: ../panel.obj\ndensity: 1  # caf\xe9\n";
const std::string sharing_scene =
    "format: 1\ntype: scene\nactors:\n  - {blueprint: shared/cape.yaml}\n"
    "  - {blueprint: ./shared/cape.yaml, position: [5, 0, 0]}\n";

// Both its scene and the blueprint that it shares have been edited.
struct SharingBench : Workbench {
  SharingBench() {
    folder.write("shared/cape.yaml", shared_blueprint);
    open(folder.write("scene.yaml", sharing_scene));
    document().set(blueprint_of(document(), 0) / "density", "2");
    add_wind(document(), {1, 0, 0});
  }

  std::vector<float> densities_in(const std::string& scene) const {
    std::vector<float> densities;
    for (const Scene::Actor& actor : must(load_scene(folder / scene)).actors)
      densities.push_back(actor.cooked.properties().material.density);
    return densities;
  }
};

}  // namespace

TEST_CASE("Saving a scene under another name copies the blueprints that were edited") {
  SharingBench bench;
  CHECK(bench.document().shared_edits() == std::vector{identity_of(bench.folder / "shared/cape.yaml")});
  bench.folder.write("windy.cape.yaml", "another's");
  REQUIRE(bench.state->save_as(bench.folder / "windy.yaml", SharedEdits::copy));
  CHECK(bench.folder.read("shared/cape.yaml") == shared_blueprint);
  CHECK(bench.folder.read("scene.yaml") == sharing_scene);
  CHECK(bench.folder.read("windy.cape.yaml") == "another's");
  CHECK(has(bench.folder.read("windy.cape-2.yaml"), "density: 2  # caf\xe9\n"));
  CHECK(bench.densities_in("windy.yaml") == std::vector{2.0F, 2.0F});
  CHECK(!bench.document().is_modified());

  bench.document().undo();
  bench.document().undo();
  REQUIRE(bench.state->save());
  CHECK(bench.densities_in("windy.yaml") == std::vector{1.0F, 1.0F});
}

TEST_CASE("Saving a scene under another name changes the original blueprint if it is told to") {
  const SharingBench bench;
  REQUIRE(bench.state->save_as(bench.folder / "windy.yaml", SharedEdits::original));
  CHECK(bench.densities_in("scene.yaml") == std::vector{2.0F, 2.0F});
}

TEST_CASE("A read-only file stops a save before anything is written, and the work can go elsewhere") {
  const SharingBench bench;
  const std::string locked = GENERATE("scene.yaml", "shared/cape.yaml");
  fs::permissions(bench.folder / locked, fs::perms::owner_read);
  CHECK(has(bench.state->save().error().message, "read-only"));
  CHECK(bench.document().unwritable_edits() == std::vector{identity_of(bench.folder / locked)});
  CHECK(bench.folder.read("shared/cape.yaml") == shared_blueprint);
  CHECK(bench.folder.read("scene.yaml") == sharing_scene);
  if (locked == "scene.yaml") {
    REQUIRE(bench.state->save_as(bench.folder / "mine.yaml"));
  } else {
    CHECK(!bench.document().save_copy(identity_of(bench.folder / locked), bench.folder / "scene.yaml"));
    REQUIRE(bench.document().save_copy(identity_of(bench.folder / locked), bench.folder / "my cape.yaml"));
    REQUIRE(bench.state->save());
  }
  CHECK(bench.densities_in(bench.document().main_file().filename()) == std::vector{2.0F, 2.0F});
  CHECK(bench.folder.read("shared/cape.yaml") == shared_blueprint);
}
