// Contact, and the broad phase.
#include <fmt/format.h>

#include <algorithm>

#include "floor.h"
#include "heap.h"
#include "report.h"

namespace supple::bench {

using namespace testing;

namespace {

// Boxes about 10 m apart, from 50 m away outwards.
std::vector<ColliderDefinition> scattered(std::size_t count) {
  const Shape box = must(Shape::box({1, 2, 1}));
  const float reach = 5 * std::sqrt(static_cast<float>(count)) + 50;
  Random random(1);
  std::vector<ColliderDefinition> colliders;
  colliders.reserve(count);
  while (colliders.size() < count) {
    const Vec3 place = {random.between(-reach, reach), random.between(0, 10), random.between(-reach, reach)};
    if (length(place) > 50)
      colliders.push_back({{widen(place), Quat::about({0, 1, 0}, random.between(0, 90))}, {}, box});
  }
  return colliders;
}

Solver with_a_cloth() {
  Solver solver = must(Solver::create(wakeful()));
  hang(solver, must(cook(bare_sheet(32, 1))));
  return solver;
}

double step_time(Solver& solver) {
  return median_milliseconds(timed_frames, [&] { solver.step(); });
}

void bench_static(Report& report) {
  Report::heading("A 32 x 32 cloth among distant static colliders");
  constexpr std::size_t many = 1'000'000;
  Solver few = with_a_cloth();
  Solver crowded = with_a_cloth();
  for (const ColliderDefinition& collider : scattered(1000)) must(few.add_collider(collider));
  const std::size_t before = bytes_in_use();
  for (const ColliderDefinition& collider : scattered(many)) must(crowded.add_collider(collider));
  crowded.step();
  report.at_most("memory for each collider, added singly", static_cast<double>(bytes_in_use() - before) / many, 200,
                 "B");
  std::array times = {1e9, 1e9};
  for (int round = 0; round < 3; ++round)
    times = {std::min(times[0], step_time(few)), std::min(times[1], step_time(crowded))};
  Report::figure("step among 1,000", times[0], "ms");
  report.at_most("step among 1,000,000 over that", times[1] / times[0], 1.2, "x");
}

void bench_kinematic(Report& report) {
  Report::heading("10,000 kinematic colliders");
  std::vector<double> times;
  for (const std::size_t every : {100U, 1U}) {
    Solver solver = must(Solver::create(wakeful()));
    Random random(2);
    std::size_t index = 0;
    for (const ColliderDefinition& collider : scattered(10'000)) {
      const Vec3 velocity = random.in_cube(5);
      must(solver.set_collider_velocity(must(solver.add_collider(collider)), index++ % every == 0 ? velocity : Vec3{}));
    }
    times.push_back(step_time(solver));
    Report::figure(fmt::format("step with {}% moving", 100 / every), times.back(), "ms");
  }
  report.at_most("the first over the second", 100 * times[0] / times[1], 10, "%");
}

void bench_streaming(Report& report) {
  Report::heading("Streaming a level of 100,000 colliders");
  const std::size_t before = bytes_in_use();
  std::optional<Level> level;
  Report::figure("preparing it, on any thread", milliseconds([&] { level = must(Level::prepare(scattered(100'000))); }),
                 "ms");
  report.at_most("memory for each collider", static_cast<double>(bytes_in_use() - before) / 100'000, 200, "B");
  Solver solver = with_a_cloth();
  run(solver, 10);
  ColliderId id;
  const auto then_step = [&](const auto& change) {
    return milliseconds([&] {
      change();
      solver.step();
    });
  };
  report.at_most("adding it, with the cloth's next step", then_step([&] { id = must(solver.add_level(*level)); }), 1,
                 "ms");
  report.at_most("removing it, likewise", then_step([&] { must(solver.remove_collider(id)); }), 1, "ms");
}

ClothScene falling(Blueprint blueprint, const Pose& pose) {
  for (Vec3& position : blueprint.mesh.positions) position = narrow(pose.to_world(position));
  blueprint.groups.clear();
  return {std::move(blueprint), 1, nullptr};
}

}  // namespace

void bench_world(Report& report) {
  bench_static(report);
  bench_kinematic(report);
  bench_streaming(report);
}

void bench_drapes([[maybe_unused]] Report& report) {
  Blueprint sheet = soft_sheet(64, 2);
  sheet.properties.constraints.bend.reset();
  sheet.properties.material = {.radius = 0.01F, .damping = 1, .contact = {0.8F}, .collision = ContactForm::particles};
  for (const bool on_mesh : {false, true}) {
    Report::heading(fmt::format("A 64 x 64 sheet, particles only, draped on {}",
                                on_mesh ? "a mesh of 70,688 triangles" : "a sphere"));
    ClothScene scene = falling(sheet, {{0, 0.65, 0}});
    if (on_mesh) scene.statue = lumpy_ball(0.5F, 94);
    scene.ball_radius = on_mesh ? 0 : 0.5F;
    ClothScene whole = scene;
    whole.blueprint.properties.material.collision = ContactForm::surface;
    const std::vector<Outcome> outcomes =
        race(scene, timed_frames,
             {
                 {"Supple", [&] { return make_supple(scene, 1); }},
#ifdef SUPPLE_HAS_JOLT
                 {"Jolt", [&] { return make_jolt(scene); }},
#endif
                 {"Supple, with edges and triangles too", [&] { return make_supple(whole, 1); }},
             });
    report_floor(*make_supple(scene, 1), {outcomes[0].step_ms, timed_frames});
#ifdef SUPPLE_HAS_JOLT
    report.at_least("speed over Jolt's", outcomes[1].step_ms / outcomes[0].step_ms, 3, "x");
    if (on_mesh)
      report.at_least("the same with edges and triangles", outcomes[1].step_ms / outcomes[2].step_ms, 3.6, "x");
#endif
  }
}

void bench_pile(Report& report) {
  Report::heading("A 64 x 64 sheet with bending, 2 m wide, folding into a pile");
  ClothScene scene = falling(soft_sheet(64, 2, true), {{0, 1.2, 0}, Quat::from_degrees({85, 0, 5})});
  scene.floor = true;
  const std::vector<Outcome> outcomes =
      race(scene, timed_frames,
           {
               {"Supple", [&] { return make_supple(scene, 1); }, 2},
               {"Supple, two threads", [&] { return make_supple(scene, 2); }, 2},
#ifdef SUPPLE_HAS_JOLT
               {"Jolt, which has no self-collision", [&] { return make_jolt(scene); }, 2},
#endif
               {"Bullet, with 256 clusters", [&] { return make_bullet(scene); }, 1},
           });
  report_floor(*make_supple(scene, 1), {outcomes[0].step_ms, timed_frames});
  Report::figure("the worst step", outcomes[0].worst_ms, "ms");
  report.at_least("two threads over one, by the mean step", outcomes[0].mean_ms / outcomes[1].mean_ms, 1.6, "x");
  report.at_most("crossings", static_cast<double>(outcomes[0].crossings), 0, "");
#ifdef SUPPLE_HAS_JOLT
  report.at_most("step over Jolt's", outcomes[0].step_ms / outcomes[2].step_ms, 4, "x");
  report.at_most("the same for the mean step", outcomes[0].mean_ms / outcomes[2].mean_ms, 1.74, "x");
#endif
}

}  // namespace supple::bench
