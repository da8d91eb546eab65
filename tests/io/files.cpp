#include "folder.h"
#include "supple/io.h"
#include "test.h"

namespace {

const std::string cloth_yaml = R"(format: 1
type: cloth
mesh: sheet.obj
density: 0.25
groups:
  top: {box: {min: [-1, -1, -0.01], max: [2, 1, 0.01]}}
constraints:
  distance: {compliance: 0.001}
)";

const std::string scene_yaml = R"(format: 1
type: scene
solver:
  substeps: 10
actors:
  - name: sheet
    blueprint: cloth.yaml
    attachments:
      - {group: top}
)";

Result<Scene> load_with(const std::string& file, const std::string& content) {
  const Folder folder;
  folder.write("sheet.obj", square_obj);
  folder.write("mes modèles/drap été.OBJ", square_obj);
  folder.write("cloth.yaml", cloth_yaml);
  folder.write("scene.yaml", scene_yaml);
  folder.write(file, content);
  return load_scene(folder / "scene.yaml");
}

std::uint64_t hash_of(const Scene& scene) {
  Solver solver = must(Solver::create({scene.settings}));
  must(add_scene(solver, scene));
  run(solver, 10);
  return solver.hash();
}

void check_alike(const std::string& file, const std::string& content) {
  const Result<Scene> scene = load_with(file, content);
  INFO(content << scene.error().message);
  REQUIRE(scene);
  CHECK(hash_of(*scene) == hash_of(must(load_with("scene.yaml", scene_yaml))));
}

void check_refused(const std::string& file, const std::string& content, int line, const std::string& cause) {
  const Result<Scene> scene = load_with(file, content);
  INFO(content.substr(0, 400) << scene.error().message);
  REQUIRE(!scene);
  CHECK(has(scene.error().message, file + ":" + std::to_string(line) + ":"));
  CHECK(has(scene.error().message, cause));
}

std::string as_utf16(const std::string& text) {
  std::string wide = "\xff\xfe";
  for (const char c : text) wide += std::string{c, '\0'};
  return wide;
}

}  // namespace

TEST_CASE("Any encoding and line ending reads as the clean file") {
  for (const auto& [file, text] :
       {std::pair{"sheet.obj", square_obj}, {"cloth.yaml", cloth_yaml}, {"scene.yaml", scene_yaml}}) {
    check_alike(file, replaced(text, "\n", "\r\n"));
    check_alike(file, replaced(text, "\n", "\r"));
    check_alike(file, replaced(text, " ", "\xc2\xa0"));
    check_alike(file, "\xef\xbb\xbf" + text);
    check_alike(file, "# cr\xe9\xe9\n" + text);
    check_alike(file, as_utf16(text));
    check_alike(file, "\xfe\xff" + std::string(1, '\0') + as_utf16(text).substr(2, 2 * text.size() - 1));
    check_alike(file, replaced(text, "\n", " # \xe9\n"));
    check_alike(file, text.substr(0, text.size() - 1));
  }
}

TEST_CASE("Text in another encoding gets the advice to save it as UTF-8") {
  check_refused("cloth.yaml", replaced(cloth_yaml, "sheet.obj", "mes mod\xe8les/drap \xe9t\xe9.OBJ"), 3, "as UTF-8");
  check_refused("sheet.obj", replaced(square_obj, "v 0.5 0 0\n", "v 0.5\xa0 0 0\n"), 2, "as UTF-8");
  check_refused("scene.yaml", as_utf16(scene_yaml).substr(2), 1, "as UTF-8");
}

TEST_CASE("A file of a modelling program is named for what it is, whatever it is called") {
  const Folder folder;
  using Case = std::array<std::string, 3>;
  const auto [name, start, kind] =
      GENERATE(Case{"hero.FBX", "x", "an FBX file"}, Case{"hero.blend", "\x28\xb5\x2f\xfd", "a Blender file"},
               Case{"hero.usdz", "PK", "a USD file"}, Case{"hero.obj", "Kaydara FBX Binary  ", "an FBX file"},
               Case{"hero.glb", "PXR-USDC", "a USD file"});
  folder.write(name, start + std::string(9, '\0') + "x");
  folder.write("a.yaml", replaced(cloth_yaml, "sheet.obj", name + "#Cape"));
  for (const std::string& message :
       {load_mesh(folder / name).error().message, load_scene(folder / "a.yaml").error().message})
    CHECK(has(message, "it is " + kind + ", which Supple does not read; export it as glTF"));
}

TEST_CASE("OBJ as exporters write it reads as the clean file") {
  check_alike("sheet.obj", replaced(square_obj, " ", " \t"));
  check_alike("sheet.obj", replaced(square_obj, "0.5", "+5.0E-001"));
  check_alike("sheet.obj", replaced(square_obj, "0\nv", "0 1 1 1 # white\nv"));
  check_alike("sheet.obj", replaced(square_obj, "f 1 4 3", "f -4 \\\n -1 -2"));
  check_alike("sheet.obj", replaced(square_obj, "f 1 4 3", "vt 0\nvn -nan nan nan\nf 1/1/1 4//1 3/1"));
  check_alike("sheet.obj", "mtllib C:\\gone\\\no Plane\ns off\nl 1 2\n" + square_obj);
  check_alike("sheet.obj", replaced(replaced(square_obj, "v ", "V "), "f 1 4 3", "l 0\nvw 1 -1\nF 1/ 4// 3 # front"));
  check_alike("sheet.obj", replaced(replaced(square_obj, "v 0 0 0",
                                             "v \xe2\x88\x92"
                                             "0 0e999999999999 0"),
                                    "0.5", "0." + std::string(400, '0') + "5e400"));
  check_alike("sheet.obj", "f 1/1 4/4 3/3\n" + replaced(square_obj, "f 1 4 3", ""));
}

TEST_CASE("YAML as people type it reads as the clean file") {
  check_alike("cloth.yaml", "# A flag\n---\n" + cloth_yaml + "...\n");
  check_alike("cloth.yaml", replaced(replaced(cloth_yaml, "cloth", "Cloth"), "density", "Density"));
  check_alike("cloth.yaml", replaced(replaced(cloth_yaml, "0.25", "'.25'"), "0.001", "1e-3"));
  check_alike("cloth.yaml", replaced(cloth_yaml, "sheet.obj", "mes modèles\\drap été.obj"));
  check_alike("cloth.yaml", replaced(cloth_yaml, "sheet.obj", "“sheet.obj”"));
  check_alike("cloth.yaml", cloth_yaml + "  bend: off\n");
  check_alike("scene.yaml", replaced(scene_yaml, "substeps: 10", "<<: {substeps: 10}\n  wind: {gust: 0}"));
}

TEST_CASE("A fault is named with its file and line and cause") {
  check_refused("cloth.yaml", replaced(cloth_yaml, "density", "densty"), 4, "did you mean 'density'");
  check_refused("cloth.yaml", cloth_yaml + "density: 3\n", 9, "given twice");
  check_refused("cloth.yaml", replaced(cloth_yaml, "0.25", "0,25"), 4, "comma");
  check_refused("cloth.yaml", replaced(cloth_yaml, "0.001", "0,001"), 8, "comma");
  check_refused("cloth.yaml", replaced(cloth_yaml, "0.25", "-1"), 4, "density is -1");
  check_refused("cloth.yaml", replaced(cloth_yaml, "0.25", ""), 4, "density is empty");
  check_refused("cloth.yaml", replaced(cloth_yaml, "0.001", ".nan"), 8, "not a finite number");
  check_refused("cloth.yaml", replaced(cloth_yaml, "0.001", "1, stiffness: 3"), 8, "keep one");
  check_refused("cloth.yaml", replaced(cloth_yaml, "  top", "\ttop"), 6, "tab");
  check_refused("cloth.yaml", replaced(cloth_yaml, "format: 1", "format: 99"), 1, "newer");
  check_refused("cloth.yaml", replaced(cloth_yaml, "sheet.obj", "lost.obj"), 3, "lost.obj");
  check_refused("cloth.yaml", replaced(cloth_yaml, "sheet.obj", "mes modèles"), 3, "folder");
  check_refused("cloth.yaml", replaced(cloth_yaml, "-1, -1", "1, 1"), 6, "holds no particle");
  check_refused("cloth.yaml", cloth_yaml + "  volume: {}\n", 9, "closed mesh");
  check_refused("cloth.yaml", cloth_yaml + "---\na: 1\n", 10, "second document");
  check_refused("cloth.yaml", "", 1, "empty");
  check_refused("scene.yaml", replaced(scene_yaml, "top", "tpo"), 9, "did you mean 'top'");
  check_refused("scene.yaml", replaced(scene_yaml, "10", "2000000000"), 4, "substeps");
  check_refused("scene.yaml", replaced(scene_yaml, "10", "2.5"), 4, "whole number");
  check_refused("scene.yaml", replaced(scene_yaml, "cloth.yaml", "scene.yaml"), 7, "is a scene");
  check_refused("scene.yaml", scene_yaml + "stitches: [{a: shet.top, b: sheet.top}]\n", 10, "did you mean 'sheet'");
  check_refused("scene.yaml", scene_yaml + "  - {name: sheet, blueprint: cloth.yaml}\n", 10, "rename one");
  check_refused("sheet.obj", square_obj + "f 1 2 999\n", 7, "999");
  check_refused("sheet.obj", square_obj + "f 0 1 2\n", 7, "count from 1");
  check_refused("sheet.obj", square_obj + "v 1 2", 7, "cut short");
  check_refused("sheet.obj", replaced(square_obj, "0.5", "0,5"), 2, "comma");
  check_refused("sheet.obj", square_obj + "vn 1.#IND00 0 0\nv -1.#IND00 0 0", 8, "not a finite number");
  check_refused("sheet.obj", "v 0 0 0\n", 1, "no faces");
}

TEST_CASE("Every shape in a file is where a ray says it should be") {
  const std::string shape = GENERATE(
      "sphere, radius: 0.5", "capsule, radius: 0.25, length: 0.5", "box, size: [3, 1, 2]",
      "cylinder, radius: 0.5, length: 4, rotation: [0, 0, 90]",
      "hull, points: [[0, 0.5, 0], [1, 0, 0], [-1, 0, 1], [-1, 0, -1]]",
      "mesh, mesh: sheet.obj, fit: 4, position: [-3, 0.5, -3]",
      "Height-Field, spacing: 2, heights: [[0, 1], [1, 2]], position: [-1, -0.5, -1]", "plane, position: [9, 0.5, 9]",
      "compound, parts: [{shape: compound, position: [0, 0.2, 0], parts: [{shape: sphere, radius: 0.3}]}]",
      "distance_field, mesh: '" SUPPLE_ROOT "/assets/ring.obj', resolution: 24, position: [0.16, 0.47, 0]");
  const Result<Scene> scene =
      load_with("scene.yaml", "format: 1\ntype: scene\nbodies:\n- {layers: [3], shape: " + shape + "}\n");
  INFO(shape << scene.error().message);
  REQUIRE(scene);
  Solver solver = weightless();
  must(add_scene(solver, *scene));
  CHECK(solver.cast_ray({{0, 2, 0}}, {.mask = 8}).distance == Approx(1.5).margin(0.002));
}

TEST_CASE("A fault in a body is named") {
  const auto with_body = [](const std::string& keys) { return scene_yaml + "bodies:\n  - {name: a, " + keys + "}\n"; };
  check_refused("scene.yaml", with_body("shape: spere, radius: 1"), 11, "did you mean 'sphere'");
  check_refused("scene.yaml", with_body("shape: sphere"), 11, "radius is missing");
  check_refused("scene.yaml", with_body("shape: box, size: [1, 0, 1]"), 11, "size is 0");
  check_refused("scene.yaml", with_body("shape: hull, mesh: sheet.obj"), 11, "one plane");
  check_refused("scene.yaml", with_body("shape: height_field, heights: [[0, 0], [0]]"), 11, "differ in length");
  check_refused("scene.yaml", with_body("shape: plane, mask: [32]"), 11, "from 0 to 31");
  check_refused("scene.yaml", with_body("shape: mesh, mesh: sheet.obj, mass: 5"), 11, "hull");
  check_refused("scene.yaml", with_body("shape: sphere, radius: 1, mass: 0"), 11, "mass is 0");
  check_refused("scene.yaml", with_body("shape: sphere, radius: 1, mass: 5, density: 9"), 11, "keep one");
  check_refused("scene.yaml", with_body("shape: sphere, radius: 1, damping: 1"), 11, "give it a mass");
  check_refused("scene.yaml", with_body("shape: sphere, radius: 1, mass: 5, trigger: true"), 11, "trigger");
  check_refused("scene.yaml", with_body("shape: plane, repeat: {count: [999, 999, 9], step: [1, 1, 1]}"), 11, "limit");
  check_refused("scene.yaml", replaced(with_body("shape: plane"), "top}", "top, body: b}"), 9, "no body 'b'");
}

TEST_CASE("Bodies and joints are read with their defaults and their faults are named") {
  const auto with_joint = [](const std::string& keys) {
    return "format: 1\ntype: scene\nbodies:\n- {name: post, shape: plane}\n"
           "- {name: bob, shape: box, size: [1, 1, 2], density: 3, repeat: {count: [2, 2, 3], step: [4, 5, 6]}}\n"
           "joints:\n- {" +
           keys + "}\n";
  };
  const Scene scene = must(
      load_with("scene.yaml", with_joint("type: distance, a: bob_10, b: World, anchor: [1, 2, 3], range: [1, 9]")));
  REQUIRE(scene.bodies.size() == 13);
  CHECK(must(mass_properties(scene.bodies[12].collider.shape, *scene.bodies[12].dynamic)).mass == Approx(6));
  const JointDefinition& joint = scene.joints[0].definition;
  CHECK(joint.type == JointType::distance_range);
  CHECK(joint.anchor == DVec3{4, 5, 6});
  CHECK(joint.anchor_b == DVec3{1, 2, 3});
  CHECK(joint.settings.range->max == 9);
  check_refused("scene.yaml", with_joint("type: hing, a: bob_1"), 7, "did you mean 'hinge'");
  check_refused("scene.yaml", with_joint("type: hinge, a: bob"), 7, "'bob_1'");
  check_refused("scene.yaml", with_joint("type: hinge, a: bob_1, b: bob_1"), 7, "the same");
  check_refused("scene.yaml", with_joint("type: hinge, a: post"), 7, "mass");
  check_refused("scene.yaml", with_joint("type: hinge, a: bob_1, range: [9, 1]"), 7, "swap");
  check_refused("scene.yaml", with_joint("type: hinge, a: bob_1, range: 45"), 7, "[min, max]");
  check_refused("scene.yaml", with_joint("type: hinge, a: bob_1, swing: 45"), 7, "type ball");
  check_refused("scene.yaml", with_joint("type: distance, a: bob_1"), 7, "anchor_b");
}

TEST_CASE("One load reports every problem") {
  const std::string message =
      load_with("cloth.yaml", replaced(cloth_yaml, "0.25", "-1") + "radus: 1\nfit: x\n").error().message;
  CHECK(std::ranges::count(message, '\n') == 2);
}

TEST_CASE("Files past the limits are refused") {
  check_refused("cloth.yaml", replaced(cloth_yaml, "0.25", std::string(100000, '[')), 4, "nesting");
  std::string laughs = "a0: &a0 [x, x]\n";
  for (int i = 1; i < 40; ++i) {
    laughs += replaced(replaced("aN: &aN [*aM, *aM]\n", "N", std::to_string(i)), "M", std::to_string(i - 1));
  }
  check_refused("cloth.yaml", laughs, 23, "aliases");
  std::string chain = "a0: &a0 x\n";
  for (int i = 1; i < 40; ++i)
    chain += replaced(replaced("aN: &aN [*aM]\n", "N", std::to_string(i)), "M", std::to_string(i - 1));
  check_refused("cloth.yaml", chain, 1, "nesting");
  check_refused("cloth.yaml", "a: &a [*a]\n", 1, "alias");
}

TEST_CASE("A damaged file loads or is refused with a place") {
  Random random(10);
  const std::string noise = " \n\t:-,[]{}#&*!|>'\"%@`?\\/.0e9\xff";
  for (int trial = 0; trial < 900; ++trial) {
    auto [file, text] = std::array{std::pair{"sheet.obj", square_obj}, std::pair{"cloth.yaml", cloth_yaml},
                                   std::pair{"scene.yaml", scene_yaml}}[random.below(3)];
    for (int i = 0; i < 2; ++i)
      text.replace(random.below(text.size()), random.below(4), 1, noise[random.below(noise.size())]);
    const Result<Scene> scene = load_with(file, text);
    INFO(text);
    REQUIRE(
        (scene ? hash_of(*scene) != 0 : has(scene.error().message, ".yaml:") || has(scene.error().message, ".obj:")));
  }
}

TEST_CASE("A written blueprint reads back the same whatever its names") {
  const Folder folder;
  const std::string odd_name = GENERATE("top", "null", "a: \"b\" #c\n{é}", "1e3");
  folder.write("it's #1: [a].obj", square_obj);
  Blueprint blueprint = {.mesh = must(load_mesh(folder / "it's #1: [a].obj")),
                         .fit = 1.7F,
                         .properties = preset(Fabric::denim),
                         .groups = {{odd_name, Box{{0, 0, 0}, {2, 0, 0.1F}}, {2}}}};
  blueprint.properties.constraints.bend->compliance = 0.123456789F;
  blueprint.properties.constraints.tether->group = odd_name;
  blueprint.properties.constraints.aerodynamic.reset();
  blueprint.maps.mass = {{1, 2, 3, 4}, ParticleMap::Gradient{{}, {1, 0, 0}, 1, 2}, {{odd_name, 0.3F}}};
  const std::string text = blueprint_yaml(blueprint, "it's #1: [a].obj");
  must(save_file(folder / "saved.yaml", text));
  const Blueprint again = must(load_blueprint(folder / "saved.yaml"));
  CHECK(blueprint_yaml(again, "it's #1: [a].obj") == text);
  const auto scene_of = [&](const Blueprint& source) {
    return Scene{.actors = {{"a", must(cook(source)), {}, {{odd_name}}}}};
  };
  CHECK(hash_of(scene_of(again)) == hash_of(scene_of(blueprint)));
}

TEST_CASE("A preset gives the defaults of what a file leaves out") {
  const Scene scene =
      must(load_with("cloth.yaml", replaced(cloth_yaml, "density: 0.25", "preset: leather") + "  bend:\n"));
  const ActorProperties& properties = scene.actors[0].cooked.properties();
  CHECK(properties.material.density == preset(Fabric::leather).material.density);
  CHECK(properties.constraints.bend->stiffness == preset(Fabric::leather).constraints.bend->stiffness);
  CHECK(properties.constraints.distance->compliance == 0.001F);
  CHECK(!properties.constraints.aerodynamic);
}

TEST_CASE("Every shipped blueprint and sample loads and stays whole") {
  int count = 0;
  for (const char* folder : {SUPPLE_ROOT "/blueprints", SUPPLE_ROOT "/samples"}) {
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      if (entry.path().extension() != ".yaml") continue;
      CAPTURE(entry.path());
      const Scene scene = must(load_scene(entry.path()));
      Solver solver = must(Solver::create({scene.settings}));
      const SceneHandles handles = must(add_scene(solver, scene));
      const auto everything = [&] {
        Points points = handles.actors.empty() ? Points() : points_of(solver, handles.actors[0]);
        for (const ColliderId body : handles.bodies) points.push_back(must(solver.collider_pose(body)).position);
        return points;
      };
      const Points start = everything();
      run(solver, 30);
      CHECK(farthest_move(start, everything()) > 0.005);
      CHECK(farthest_move(start, everything()) < 5);
      ++count;
    }
  }
  CHECK(count >= 8);
}
