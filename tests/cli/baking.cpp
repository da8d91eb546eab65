#include "supple/baking.h"

#include "played_gltf.h"
#include "program.h"
#include "supple/io.h"

namespace {

const std::string changing_scene = R"(format: 1
type: scene
actors:
  - name: sail
    position: [100, 1, 0]
    blueprint: {type: cloth, mesh: flag.obj, groups: {head: {box: {min: [0, 1, 0], max: [1.5, 1, 0]}}}}
    attachments: [{group: head}]
  - name: cable
    blueprint: {type: rope, path: [[0, 3, 3], [1, 3, 3]]}
    attachments: [{group: start}]
  - name: jelly
    position: [5, 0.05, 0]
    blueprint: {type: softbody, mesh: cube.obj, spacing: 0.1}
  - name: water
    position: [-3, 0.2, 0]
    blueprint: {type: fluid, preset: water, spacing: 0.04}
    emitters: [{radius: 0.05, speed: 1, start: 0.05}]
bodies:
  - {name: floor, shape: plane}
  - {name: 'a "brick"', shape: box, size: [0.4, 0.2, 0.2], mass: 1, position: [0, 5, -3], spin: [0, 900, 0], color: [1, 0.5, 0]}
script:
  - {time: 0.1, actor: sail, cut: {blade: [[100.2, 1.5, 1], [100.8, 1.5, -1], [100.2, 1.5, -1]]}}
  - {time: 0.1, actor: cable, winch: {speed: 2}}
)";

const std::string small_cube_obj =
    "v 0 0 0\nv .3 0 0\nv .3 .3 0\nv 0 .3 0\nv 0 0 .3\nv .3 0 .3\nv .3 .3 .3\nv 0 .3 .3\n"
    "f 1 4 3 2\nf 5 6 7 8\nf 1 2 6 5\nf 4 8 7 3\nf 1 5 8 4\nf 2 3 7 6\n";

// The farthest that one of `points` is from all of `others`.
double farthest_from(const Points& points, Points others) {
  std::ranges::sort(others, {}, &DVec3::x);
  double most = 0;
  for (const DVec3 point : points) {
    double nearest = 1;
    for (auto at = std::ranges::lower_bound(others, point.x - 1e-4, {}, &DVec3::x);
         at != others.end() && at->x < point.x + 1e-4; ++at)
      nearest = std::min(nearest, length(*at - point));
    most = std::max(most, nearest);
  }
  return most;
}

struct BakedTriangle {
  std::array<Surface::Vertex, 3> vertices = {{{{0, 0, 0}, {0, 0, 1}}, {{1, 0, 0}, {0, 0, 1}}, {{0, 1, 0}, {0, 0, 1}}}};
  std::array<std::uint32_t, 3> indices = {0, 1, 2};

  Bake::Geometry geometry() const { return {vertices, indices}; }
};

}  // namespace

TEST_CASE("A bake plays back what was exported, through tearing, winching and pouring") {
  const Folder folder;
  std::filesystem::copy_file(SUPPLE_ROOT "/assets/flag.obj", folder / "flag.obj");
  folder.write("cube.obj", small_cube_obj);
  folder.write("scene.yaml", changing_scene);
  const std::string file = GENERATE("a.glb", "a.GLTF");
  REQUIRE(supple_in(folder, "run scene.yaml --frames 14 --every 3 --export frames --bake " + file) == 0);
  const PlayedGltf gltf(folder.read(file));
  for (const int frame : {0, 3, 6, 9, 12, 14}) {
    const double time = frame / 60.0;
    std::map<std::string, Points> shown = gltf.triangles_at(time);
    for (const std::string name : {"sail", "cable", "jelly", "water"}) {
      CAPTURE(frame, name);
      const std::string exported = "frames/" + name + (frame < 10 ? "_000" : "_00") + std::to_string(frame) + ".obj";
      REQUIRE(shown[name].empty() == (name == "water" && !has(folder.read(exported), "f ")));
      if (shown[name].empty()) continue;
      const Mesh mesh = must(load_mesh(folder / exported));
      CHECK(shown[name].size() == 3 * (mesh.corners.size() - 2 * mesh.face_sizes.size()));
      CHECK(farthest_from(shown[name], points_of(mesh)) < 3e-5);
      CHECK(farthest_from(points_of(mesh), shown[name]) < 3e-5);
    }
    const Points& brick = shown["a \"brick\""];
    REQUIRE(brick.size() == 36);
    CHECK((highest(brick) + lowest(brick)) / 2 == Approx(5 - gravity * time * time / 2).margin(0.003));
    const double angle = 900 * time * 3.14159265 / 180;
    CHECK(std::ranges::max(brick, {}, &DVec3::x).x ==
          Approx(0.2 * std::abs(std::cos(angle)) + 0.1 * std::abs(std::sin(angle))).margin(0.005));
    CHECK(highest(shown["floor"]) == 0);
  }
  CHECK(gltf.triangles_at(0)["water"].empty());
  CHECK(!gltf.triangles_at(1)["water"].empty());
  const auto takes_of = [&](const std::string& name) {
    return std::ranges::count_if(gltf.root["meshes"], [&](const nlohmann::json& mesh) {
      return mesh["name"].get<std::string>().starts_with(name);
    });
  };
  CHECK(takes_of("jelly") == 1);
  CHECK(takes_of("sail") == 2);
  CHECK(takes_of("cable") > 2);
  // Half way in sRGB is 21.4% of the light.
  const nlohmann::json& materials = gltf.root["materials"];
  const auto paint = std::ranges::find_if(materials, [](const auto& one) { return one["name"] == "a \"brick\""; });
  REQUIRE(paint != materials.end());
  CHECK((*paint)["pbrMetallicRoughness"]["baseColorFactor"][1].get<double>() == Approx(0.214).margin(1e-3));
}

TEST_CASE("A bake blends between samples, stores a shape at rest once, and grows in step with its length") {
  const Folder folder;
  const BakedTriangle triangle;
  const auto bake_for = [&](std::size_t samples, std::size_t moving) {
    Bake bake;
    const std::size_t object = must(bake.add_deforming("bad \xff name", {}));
    for (std::size_t sample = 0; sample < samples; ++sample) {
      must(bake.begin_sample(static_cast<double>(sample)));
      must(bake.deform(object, triangle.geometry(), {{static_cast<double>(std::min(sample, moving)), 0, 0}}));
    }
    must(bake.save(folder / "a.glb"));
    return folder.read("a.glb");
  };
  const PlayedGltf settling(bake_for(50, 3));
  CHECK(settling.root["meshes"][0]["primitives"][0]["targets"].size() == 3);
  CHECK(settling.triangles_at(1.25).begin()->second.at(0).x == Approx(1.25));
  CHECK(settling.triangles_at(40).begin()->second.at(0).x == Approx(3));
  CHECK(bake_for(2 * Bake::longest_take, 1 << 20).size() < 2 * bake_for(Bake::longest_take, 1 << 20).size());
}

TEST_CASE("A bake refuses what is wrong, and goes on") {
  const Folder folder;
  BakedTriangle triangle;
  Bake bake;
  const std::size_t soft = must(bake.add_deforming("soft", {}));
  const std::size_t hard = must(bake.add_rigid("hard", {}, must(bake.add_solid(triangle.geometry()))));
  CHECK(!bake.add_rigid("other", {}, 1));
  CHECK(!bake.move(hard, {}));
  CHECK(!bake.begin_sample(NAN));
  must(bake.begin_sample(1));
  CHECK(!bake.begin_sample(1));
  CHECK(!bake.move(hard, {{NAN, 0, 0}}));
  CHECK(!bake.deform(soft, triangle.geometry(), {{0, NAN, 0}}));
  triangle.indices[2] = 3;
  CHECK(!bake.deform(soft, triangle.geometry(), {}));
  triangle.indices[2] = 2;
  must(bake.deform(soft, triangle.geometry(), {}));
  CHECK(!bake.deform(soft, triangle.geometry(), {}));
  must(bake.save(folder / "a.gltf"));
  CHECK(must(load_mesh(folder / "a.gltf")).face_sizes.size() == 1);

  const std::string flag = "run '" SUPPLE_ROOT "/blueprints/flag.yaml' --frames 100000000 --bake ";
  CHECK(supple_in(folder, flag + "a.fbx") == 2);
  CHECK(supple_in(folder, flag + "missing/a.glb") == 1);
}
