// Ropes, rods, bones and scripts in files.
#include "strands.h"
#include "faults.h"

namespace {

const std::string rope_yaml = "format: 1\ntype: rope\npath:\n  - [0, 0, 0]\n  - {position: [0, -2, 0]}\n";
const std::string hung_yaml =
    "format: 1\ntype: scene\nactors:\n  - name: line\n    blueprint: {type: rope, path: [[0, 0, 0], [0, -2, 0]]}\n"
    "    attachments:\n      - {group: start}\n";

}  // namespace

TEST_CASE("A written strand reads back the same") {
  Blueprint blueprint = bare_rod(1, 12, 3e7F);
  blueprint.path.points.push_back(
      {{1, 1, 0}, Vec3{0.1F, 0, 0}, Vec3{}, 2.0F, 0.02F, 45.0F, Vec3{1, 0.5F, 0}, "a: {b}, #c"});
  blueprint.path.closed = true;
  blueprint.tube.section = {{0, 0}, {1, 0}, {0, 1}};
  blueprint.properties.constraints.bend_twist->plasticity.emplace();
  if (GENERATE(false, true)) {
    blueprint.type = ActorType::bones;
    blueprint.bones = {{"null"},
                       {"", 0, {1, 0, 0}, Quat::from_degrees({10, 20, -130}), 2.0F},
                       {"x, y", 1, {2, 0, 0}, Quat::from_degrees({30, 90, 0})}};
  }
  const Folder folder;
  folder.write("a.yaml", blueprint_yaml(blueprint));
  const Blueprint read = must(load_blueprint(folder / "a.yaml"));
  CHECK(blueprint_yaml(read) == blueprint_yaml(blueprint));
  CHECK(surface_obj(Surface(must(cook(read)))) == surface_obj(Surface(must(cook(blueprint)))));
}

TEST_CASE("A fault in a strand or a script is named with its line") {
  check_fault("format: 1\ntype: rope\n", 1, "path");
  check_fault(rope_yaml + "  - {position: [1, 1, 1], name: start}\n", 6, "always exist");
  check_fault(rope_yaml + "  - {positon: [1, 1, 1]}\n", 6, "position");
  check_fault(rope_yaml + "segments: 4\nspacing: 0.1\n", 7, "segments");
  check_fault(rope_yaml + "segments: 2.5\n", 6, "whole");
  check_fault(rope_yaml + "preset: silk\n", 6, "preset");
  check_fault(rope_yaml + "material: {youngs_modulus: 1e9}\n", 6, "only rods");
  check_fault(rope_yaml + "constraints:\n  bend: {}\n  volume: {}\n", 8, "closed cloth");
  check_fault(rope_yaml + "tube: {section: [[0, 0], [1, 0, 0], [0, 1]]}\n", 6, "[x, y]");
  check_fault(
      "format: 1\ntype: bones\nbones:\n  - {name: hip, position: [0, 0, 0]}\n  - {parent: hpi, position: [1, 0, 0]}\n",
      5, "hip");
  check_fault(hung_yaml + "      - {group: end, slides: true}\n", 8, "not an end");
  check_fault(hung_yaml + "script:\n  - {actor: lien, cut: {at: 1}}\n", 9, "line");
  check_fault(hung_yaml + "script:\n  - {actor: line}\n", 9, "winch, cut and steer");
  check_fault(hung_yaml + "script:\n  - {actor: line, cut: {}}\n", 9, "at: METRES");
  check_fault(hung_yaml + "script:\n  - {actor: line, steer: {curvature: [1, 0, 0]}}\n", 9, "only a rod");
  check_fault(hung_yaml + "script:\n  - {actor: line, winch: {group: top, speed: 1}}\n", 9, "no group");
}

TEST_CASE("A script winches and cuts at its times in any order") {
  const Scene scene =
      must(load_text(hung_yaml + "script:\n  - {time: 1.5, actor: line, cut: {at: 1}}\n"
                                 "  - {time: 0.25, actor: line, winch: {speed: 2, length: 3, acceleration: 8}}\n"));
  Solver solver = must(Solver::create({scene.settings}));
  const SceneHandles handles = must(add_scene(solver, scene));
  for (int frame = 0; frame < 100; ++frame) {
    must(play_script(solver, scene, handles, frame / 60.0, (frame + 1) / 60.0));
    solver.step();
    const StrandState state = strand_of(solver, handles.actors[0]);
    if (frame < 15 || frame > 65) CHECK(state.rest_length == Approx(frame < 15 ? 2 : 3).margin(1e-4));
    CHECK(state.pieces == (frame < 90 ? 1 : 2));
  }
}

TEST_CASE("A torn cloth is exported with its own vertices first and its whole faces kept") {
  Blueprint blueprint;
  for (const float z : {0.0F, 1.0F}) {
    for (const float x : {0.0F, 1.0F, 2.0F}) blueprint.mesh.positions.push_back({x, 0, z});
  }
  blueprint.mesh.add_face({0, 3, 4, 1});
  blueprint.mesh.add_face({1, 4, 5, 2});
  const Cooked cooked = must(cook(blueprint));
  Solver solver = weightless();
  const ActorId cloth = must(solver.add_actor(cooked));
  REQUIRE(must(solver.cut(cloth, Blade{{{{0.5, -5, -5}, {0.5, -5, 5}, {0.5, 5, 0}}}})) == 2);
  ParticlePositions positions;
  must(solver.read_positions(cloth, positions));
  Surface surface(cooked);
  must(surface.update(positions));
  const Folder folder;
  folder.write("a.obj", surface_obj(blueprint.mesh, cooked, surface, {}));
  const Mesh mesh = must(load_mesh(folder / "a.obj"));
  CHECK(mesh.face_sizes == std::vector<std::uint32_t>{3, 3, 4});
  REQUIRE(mesh.positions.size() == 8);
  CHECK(std::equal(blueprint.mesh.positions.begin(), blueprint.mesh.positions.end(), mesh.positions.begin()));
  for (std::size_t i = 0; i < 9; ++i) CHECK(mesh.corners[i / 3].position != mesh.corners[3 + i % 3].position);
}
