#include "engine.h"

namespace supple::bench {
namespace {

using namespace testing;

SolverSettings settings_for(const ClothScene& scene) {
  SolverSettings settings = wakeful(scene.substeps).settings;
  settings[ConstraintType::multilevel].enabled = scene.has_levels;
  return settings;
}

class SuppleEngine final : public Engine {
 public:
  SuppleEngine(const ClothScene& scene, int threads) : solver(must(Solver::create({settings_for(scene), threads}))) {
    const Cooked cooked = must(cook(scene.blueprint));
    const ContactMaterial& material = scene.blueprint.properties.material.contact;
    if (scene.floor) must(solver.add_collider({{}, material}));
    if (scene.ball_radius > 0) must(solver.add_collider({{}, material, must(Shape::sphere(scene.ball_radius))}));
    if (scene.statue) must(solver.add_collider({{}, material, must(Shape::mesh(*scene.statue))}));
    for (int copy = 0; copy < scene.copies; ++copy) {
      const Pose pose = {ClothScene::place(copy)};
      actors.push_back(scene.held != nullptr ? hang(solver, cooked, scene.held, pose)
                                             : must(solver.add_actor(cooked, {pose})));
    }
  }

  void step() override { solver.step(); }
  Points points() const override { return points_of(solver, actors[0]); }
  Solver* own_solver() override { return &solver; }

  Solver solver;
  std::vector<ActorId> actors;
};

}  // namespace

std::vector<float> inverse_masses(const ClothScene& scene) {
  const SuppleEngine engine({scene.blueprint, 1, scene.held}, 1);
  std::vector<float> result(scene.blueprint.mesh.positions.size());
  for (std::uint32_t i = 0; i < result.size(); ++i)
    result[i] = must(engine.solver.particle(engine.actors[0], i)).inverse_mass;
  return result;
}

std::unique_ptr<Engine> make_supple(const ClothScene& scene, int threads) {
  return std::make_unique<SuppleEngine>(scene, threads);
}

}  // namespace supple::bench
