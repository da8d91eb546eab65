// Promises that hold for every kind of actor.
#include "small_world.h"
#include "test.h"

namespace {

const std::array<std::string, 6> actor_kinds = {"cloth", "rope", "rod", "bones", "softbody", "fluid"};

// Its middle is at the pose's position. A strand lies along the pose's X.
ActorId add_centred(Solver& solver, const std::string& kind, const Pose& pose, Vec3 velocity = {}) {
  if (kind == "fluid")
    return pour(solver, fluid_of(FluidPreset::water), {{-0.04F, -0.04F, -0.04F}, {0.04F, 0.04F, 0.04F}},
                {pose, velocity});
  const Cooked cooked = must(cook(small_blueprint(kind)));
  const Vec3 middle = (cooked.bounds().min + cooked.bounds().max) / 2;
  return must(solver.add_actor(cooked, {{pose.to_world(-middle), pose.rotation}, velocity}));
}

}  // namespace

TEST_CASE("Every kind of actor pushes every kind") {
  const std::string thrown_kind = GENERATE(from_range(actor_kinds));
  const std::string struck_kind = GENERATE(from_range(actor_kinds));
  CAPTURE(thrown_kind, struck_kind);
  const auto fall_of_the_struck = [&](bool meet) {
    SolverDefinition definition = wakeful(4);
    definition.settings.air_density = 0;
    Solver solver = weightless(definition);
    const ActorId struck = add_centred(solver, struck_kind, {});
    const ActorId thrown = add_centred(solver, thrown_kind, {{0, 0.24, 0}, Quat::about({0, 1, 0}, 90)}, {0, -2, 0});
    if (!meet) must(solver.set_filter(thrown, {1, 0}));
    run(solver, 12);
    return -centre_of(points_of(solver, struck)).y;
  };
  // The lightest, a cloth of 18 g, gives a softbody of 8 kg about half a millimetre.
  CHECK(fall_of_the_struck(true) - fall_of_the_struck(false) > 2e-4);
}

TEST_CASE("Every kind of actor goes on as it was after a teleport, a pause and an empty frame") {
  const std::string kind = GENERATE(from_range(actor_kinds));
  CAPTURE(kind);
  const Pose away = {{1000, 20, -3000}, Quat::about({0, 1, 0}, 70)};
  const auto play = [&](bool disturbed) {
    Solver solver = must(Solver::create(wakeful(4)));
    const ActorId actor = add_centred(solver, kind, {}, {0, 0, 1});
    if (kind != "fluid") must(solver.attach({{actor, "start"}}));
    run(solver, 3);
    if (disturbed) {
      must(solver.teleport(actor, {}, away));
      must(solver.set_paused(actor, true));
      run(solver, 3);
      must(solver.set_paused(actor, false));
      CHECK(solver.advance(0) == 0);
    }
    run(solver, 5);
    return points_of(solver, actor);
  };
  Points expected = play(false);
  for (DVec3& point : expected) point = away.to_world(narrow(point));
  CHECK(farthest_move(expected, play(true)) < 2e-3);
}
