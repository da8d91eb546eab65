#include "figures.h"
#include "folder.h"
#include "supple/io.h"
#include "test.h"

namespace {

template <class T>
std::string bytes_of(std::initializer_list<T> values) {
  return {reinterpret_cast<const char*>(values.begin()), values.size() * sizeof(T)};
}

// A square with interleaved positions and UVs, whose last corner a sparse accessor moves, and which one of its two
// joints turns. Each top-level item has a line of its own.
const std::string square_bin = bytes_of<float>({0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 9, 9, 9, 1, 1}) +
                               bytes_of<std::uint16_t>({0, 1, 2, 2, 1, 3, 3, 0}) + bytes_of<float>({1, 1, 0}) +
                               bytes_of<std::uint8_t>({0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}) +
                               bytes_of<std::uint8_t>({255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 51, 204, 0, 0}) +
                               bytes_of<float>({0, 2, 0, 0, 0, 1, 0, 0, 1, 0});
const std::string square_gltf = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
"nodes": [
{"name": "sheet", "mesh": 0, "skin": 0},
{"name": "base", "children": [2]},
{"name": "tip"}],
"skins": [{"joints": [1, 2]}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1, "JOINTS_0": 3, "WEIGHTS_0": 4}, "indices": 2}]}],
"animations": [{"name": "wave", "samplers": [{"input": 5, "output": 6}], "channels": [{"sampler": 0, "target": {"node": 2, "path": "rotation"}}]}],
"accessors": [
{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "sparse": {"count": 1, "indices": {"bufferView": 1, "byteOffset": 12, "componentType": 5123}, "values": {"bufferView": 1, "byteOffset": 16}}},
{"bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": 4, "type": "VEC2"},
{"bufferView": 1, "componentType": 5123, "count": 6, "type": "SCALAR"},
{"bufferView": 1, "byteOffset": 28, "componentType": 5121, "count": 4, "type": "VEC4"},
{"bufferView": 1, "byteOffset": 44, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC4"},
{"bufferView": 1, "byteOffset": 60, "componentType": 5126, "count": 2, "type": "SCALAR"},
{"bufferView": 1, "byteOffset": 68, "componentType": 5126, "count": 2, "type": "VEC4"}],
"bufferViews": [
{"buffer": 0, "byteLength": 80, "byteStride": 20},
{"buffer": 0, "byteOffset": 80, "byteLength": 100}],
"buffers": [{"byteLength": 180, "uri": "my%20square.bin"}]})";

std::string as_glb(std::string json) {
  json = replaced(json, R"(, "uri": "my%20square.bin")", "");
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const auto size = [](std::size_t value) { return bytes_of({static_cast<std::uint32_t>(value)}); };
  return "glTF" + size(2) + size(28 + json.size() + square_bin.size()) + size(json.size()) + "JSON" + json +
         size(square_bin.size()) + std::string("BIN\0", 4) + square_bin;
}

std::string as_embedded(const std::string& json) {
  std::string text;
  for (std::size_t bit = 0; bit < square_bin.size() * 8; bit += 6) {
    const auto byte = [](std::size_t i) { return unsigned{static_cast<unsigned char>(square_bin[i])}; };
    text +=
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[(byte(bit / 8) << 8 | byte(bit / 8 + 1)) >>
                                                                               (10 - bit % 8) &
                                                                           63];
  }
  return replaced(json, "my%20square.bin", "data:application/octet-stream;base64," + text);
}

Result<Character> load_gltf(const std::string& content, const std::string& name = "a.gltf",
                            const std::string& part = "") {
  const Folder folder;
  folder.write("my square.bin", square_bin);
  return load_character(folder.write(name, content).string() + part);
}

void check_gltf_fault(const std::string& from, const std::string& to, int line, const std::string& cause) {
  const Result<Character> result = load_gltf(replaced(square_gltf, from, to));
  INFO(to << ": " << result.error().message);
  REQUIRE(!result);
  CHECK(has(result.error().message, "a.gltf:" + std::to_string(line) + ":"));
  CHECK(has(result.error().message, cause));
}

}  // namespace

TEST_CASE("glTF gives its mesh, skin and animation, however it is packed") {
  const auto [name, content] =
      GENERATE(std::pair<std::string, std::string>{"a.gltf", square_gltf},
               std::pair<std::string, std::string>{"A.GLB", as_glb(square_gltf)},
               std::pair<std::string, std::string>{"a.vrm", as_glb(square_gltf)},
               std::pair<std::string, std::string>{"a.gltf", "\xef\xbb\xbf" + as_embedded(square_gltf)});
  const Character character = must(load_gltf(content, name));
  const Mesh& mesh = character.mesh;
  CHECK(mesh.positions == std::vector<Vec3>{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}});
  CHECK(mesh.uvs[mesh.corners[1].uv] == Vec2{1, 1});
  CHECK(mesh.face_sizes.size() == 2);
  CHECK(mesh.joints == std::vector<std::string>{"base", "tip"});
  std::vector<Transform> joints;
  std::vector<Vec3> posed;
  must(animate(character.skeleton, &character.animations.at(0), 1, joints));
  must(skin_mesh(mesh, joints, posed));
  CHECK(length(posed[2] - Vec3{-1, 0, 0}) < 1e-5F);
  CHECK(length(posed[3] - Vec3{0.6F, 1, 0}) < 1e-5F);
}

TEST_CASE("glTF nodes place their meshes, and a mirror keeps them facing out") {
  const std::string rigid = replaced(square_gltf, R"("skin": 0)", R"("translation": [0, 0, 5], "scale": [-2, 1, 1])");
  const Mesh mesh = must(load_gltf(replaced(rigid, R"("indices": 2)", R"("mode": 5)"), "a.gltf", "#sheet")).mesh;
  CHECK(mesh.positions[1] == Vec3{-2, 0, 5});
  const Surface surface(must(cook({.mesh = mesh})));
  for (const Surface::Vertex& vertex : surface.vertices()) CHECK(vertex.normal == Vec3{0, 0, 1});
  CHECK(has(load_gltf(rigid, "a.gltf", "#shet").error().message, "did you mean 'sheet'"));
}

TEST_CASE("A fault in glTF is named with its line") {
  check_gltf_fault(R"("nodes": [)"
                   "\n",
                   R"("extensionsRequired": ["KHR_materials_unlit", "KHR_draco_mesh_compression"], "nodes": [)", 2,
                   "'KHR_draco_mesh_compression'");
  check_gltf_fault(R"("2.0")", R"("1.0")", 1, "glTF 2");
  check_gltf_fault(R"("count": 6)", R"("count": 600)", 12, "accessors[2] runs past");
  check_gltf_fault(R"("count": 6)", R"("count": "six")", 12, "whole number");
  check_gltf_fault(R"("count": 6)", R"("count": 6,)", 12, "JSON");
  check_gltf_fault(R"("indices": 2)", R"("indices": 70)", 7, "only 7 accessors");
  check_gltf_fault(R"("joints": [1, 2])", R"("joints": [1])", 7, "joint 1");
  check_gltf_fault(R"({"name": "tip"})", R"({"name": "tip", "children": [1]})", 4, "loop");
  check_gltf_fault("my%20square", "gone", 20, "no such file");
  check_gltf_fault(R"("byteLength": 100)", R"("byteLength": 104)", 19, "cut short");
  check_gltf_fault(R"("2.0")", std::string(100, '['), 1, "64 levels");
  CHECK(has(load_gltf(as_glb(square_gltf).substr(0, 300), "a.glb").error().message, "cut short"));
}

TEST_CASE("Damaged glTF is refused or read soundly") {
  Random random(6);
  const std::string whole = as_glb(square_gltf);
  int read = 0;
  for (int round = 0; round < 600; ++round) {
    std::string content = whole;
    for (int changes = 0; changes < 2;) {
      const std::size_t at = random.below(content.size());
      const bool is_data = at >= content.size() - square_bin.size() || at < 20;
      if (!is_data && std::isdigit(static_cast<unsigned char>(content[at])) == 0) continue;
      content[at] = static_cast<char>(is_data ? random.below(256) : '0' + random.below(10));
      ++changes;
    }
    const Result<Character> character = load_gltf(content, "a.glb");
    if (!character) continue;
    ++read;
    std::vector<Transform> joints;
    std::vector<Vec3> posed;
    if (!animate(character->skeleton, character->animations.data(), 0.7, joints)) continue;
    must(skin_mesh(character->mesh, joints, posed));
    REQUIRE(std::ranges::all_of(posed, [](Vec3 point) { return is_finite(point); }));
  }
  CHECK(read > 50);
}

TEST_CASE("A scene's character carries its cape round a circle") {
  const Scene scene = must(load_scene(SUPPLE_ROOT "/samples/caped_runner.yaml"));
  Solver solver = must(Solver::create({scene.settings}));
  SceneHandles handles = must(add_scene(solver, scene));
  for (int frame = 1; frame <= 60; ++frame) {
    must(pose_characters(solver, scene, handles, frame / 60.0));
    solver.step();
  }
  const double radius = 3.5 / (35 * 3.14159265 / 180);
  const Pose root = scene.characters[0].root_at(1);
  CHECK(length(root.position - DVec3{radius, 0, 0}) == within(radius, 1e-5));
  CHECK(root.position.z == within(radius * 0.573576, 1e-5));
  const Vec3 middle = root.to_local(centre_of(points_of(solver, handles.actors[0])));
  CHECK(length(middle - Vec3{0, 1.1F, -0.3F}) < 0.25F);
  remove_scene(solver, handles);
  CHECK(!solver.nearest(root.position, 100));
}

TEST_CASE("Softbodies and garments are saved as they were read") {
  const Folder folder;
  for (const std::string name : {"rabbit", "barrel", "cape"}) {
    Blueprint blueprint = must(load_blueprint(SUPPLE_ROOT "/blueprints/" + name + ".yaml"));
    if (blueprint.wearer) blueprint.wearer->file = SUPPLE_ROOT "/assets/figure.glb";
    const std::string mesh = SUPPLE_ROOT "/assets/" + name + ".obj";
    const std::string text = blueprint_yaml(blueprint, mesh);
    const Blueprint again = must(load_blueprint(folder.write("a.yaml", text)));
    CHECK(blueprint_yaml(again, mesh) == text);
    CHECK(must(cook(again)).particle_count() == must(cook(blueprint)).particle_count());
  }
}

TEST_CASE("A fault in a character or what it wears is named with its line") {
  const Folder folder;
  folder.write("a.glb", as_glb(square_gltf));
  const std::string scene =
      "format: 1\ntype: scene\ncharacters:\n  - {name: hero, mesh: a.glb}\nactors:\n"
      "  - {character: hero, blueprint: {type: cloth, mesh: a.glb}}\n";
  CHECK(load_scene(folder.write("a.yaml", scene)));
  const auto check = [&](const std::string& from, const std::string& to, int line, const std::string& cause) {
    const std::string message = load_scene(folder.write("a.yaml", replaced(scene, from, to))).error().message;
    INFO(message);
    CHECK(has(message, "a.yaml:" + std::to_string(line) + ":"));
    CHECK(has(message, cause));
  };
  check("name: hero", "name: hero, animation: wav", 4, "did you mean 'wave'");
  check("character: hero", "character: her", 6, "did you mean 'hero'");
  check("character: hero", "character: hero, position: [0, 1, 0]", 6, "wearer: {position");
  check("type: cloth", "type: cloth, constraints: {distance: {}}", 6, "skin");
  check("character: hero", "detail: {interval: 2}", 6, "with a skin");
  check("type: cloth", "type: softbody, preset: silk", 6, "jelly");
}
