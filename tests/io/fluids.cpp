// Fluids, fills, emitters and drains in files.
#include "fluids.h"
#include "faults.h"

namespace {

const std::string tap_yaml = "format: 1\ntype: scene\nactors:\n  - name: water\n    blueprint: {type: fluid}\n";

}  // namespace

TEST_CASE("A written fluid reads back the same, and can be run alone") {
  const Blueprint blueprint = {.type = ActorType::fluid,
                               .properties = fluid_of(GENERATE(FluidPreset::honey, FluidPreset::sand), 0.03F, 2)};
  const Folder folder;
  folder.write("a.yaml", blueprint_yaml(blueprint));
  const Blueprint read = must(load_blueprint(folder / "a.yaml"));
  CHECK(blueprint_yaml(read) == blueprint_yaml(blueprint));
  CHECK(read.properties.fluid->spacing == 0.03F);
  CHECK(read.properties.material.density == blueprint.properties.material.density);
  Solver solver = must(Solver::create(wakeful()));
  const SceneHandles handles = must(add_scene(solver, must(load_scene(folder / "a.yaml"))));
  CHECK(points_of(solver, handles.actors[0]).size() > 1000);
}

TEST_CASE("A scene's fills, emitters and drains reach the solver") {
  const Folder folder;
  folder.write("tetra.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
  folder.write("a.yaml",
               tap_yaml +
                   "    position: [3, 0, 0]\n    color: [1, 0, 0]\n"
                   "    fill: [{min: [0, 0, 0], max: [0.04, 0.04, 0.04]}, {min: [0, -9, 0], max: [0.1, -8.9, 0.1]}]\n"
                   "    emitters: [{mesh: tetra.obj, fit: 0.2, position: [0, 2, 0], burst: 20}]\n"
                   "drains: [{shape: plane, position: [0, -5, 0]}]\n");
  Solver solver = must(Solver::create(wakeful()));
  const SceneHandles handles = must(add_scene(solver, must(load_scene(folder / "a.yaml"))));
  solver.step();
  const ParticlePositions particles = particles_of(solver, handles.actors[0]);
  REQUIRE(particles.size() == 28);
  CHECK(length(particles[27] - DVec3{3, 2, 0}) < 0.2);
  CHECK(particles.fluid[27].color == Vec3{1, 0, 0});
  remove_scene(solver, handles);
  CHECK(!solver.remove_drain(handles.drains[0]));
}

TEST_CASE("A fault in a fluid is named with its line") {
  check_fault("format: 1\ntype: fluid\nviscosity: -1\n", 3, "viscosity");
  check_fault("format: 1\ntype: fluid\npreset: hony\n", 3, "honey");
  check_fault("format: 1\ntype: fluid\nmesh: a.obj\n", 3, "mesh");
  check_fault("format: 1\ntype: fluid\nconstraints:\n  bend: {}\n", 4, "density");
  check_fault(tap_yaml + "    fill: {min: [0, 0, 0]}\n", 6, "max");
  check_fault(tap_yaml + "    fill: {min: [0, 1, 0], max: [1, 0, 1]}\n", 6, "no particle fits");
  check_fault(tap_yaml + "    fill: {min: [0, 0, 0], max: [100, 100, 100]}\n", 6, "wider spacing");
  check_fault(tap_yaml + "    emitters:\n      - {direction: [0, 0, 0]}\n", 7, "direction");
  check_fault(tap_yaml + "    emitters:\n      - {shape: box, radius: 1}\n", 7, "radius has no use");
  check_fault(tap_yaml + "    emitters:\n      - {shape: mesh}\n", 7, "mesh");
  check_fault(tap_yaml + "    emitters:\n      - {radius: 1000}\n", 7, "make it smaller");
  check_fault(tap_yaml + "    attachments: [{group: top}]\n", 6, "top");
  check_fault(tap_yaml + "drains:\n  - {shape: box}\n", 7, "size");
  check_fault(tap_yaml + "  - blueprint: {type: rope, path: [[0, 0, 0], [1, 0, 0]]}\n    emitters: [{}]\n", 7,
              "only a fluid");
}
