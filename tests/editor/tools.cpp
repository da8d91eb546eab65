// The tools and the preview, worked through a pointer with no window.
#include "actions.h"
#include "dressing.h"
#include "import.h"
#include "paths.h"
#include "placing.h"
#include "sources.h"
#include "supple/saving.h"
#include "values.h"
#include "workbench.h"

namespace {

std::size_t selected_in(const Workbench& bench) { return count_selected(bench.state->mask); }

// On the panel, by columns and rows.
float painted_at(const Workbench& bench, std::size_t column, std::size_t row) {
  return bench.state->canvas()->values()[row * 11 + column];
}

void pin_top(Workbench& bench) {
  bench.take(ToolKind::select);
  bench.drag({{-0.1, 2.1, 0}, {1.1, 1.95, 0}});
  pin_selection(*bench.state);
  bench.state->preview.playing = false;
  bench.state->catch_up();
}

}  // namespace

TEST_CASE("Points are selected by click, box, lasso and brush") {
  Workbench bench;
  bench.drag({{0.31, 1.49, 0}});
  CHECK(vertices_of(*bench.state->actor()->welded, bench.state->mask) == std::vector<std::uint32_t>{58});
  bench.drag({{0.55, 1.05, 0}, {0.85, 1.25, 0}}, true);
  CHECK(selected_in(bench) == 7);
  bench.drag({{0.75, 0.9, 0}, {1.2, 2.1, 0}}, false, true);
  CHECK(selected_in(bench) == 5);
  bench.options.shape = SelectShape::lasso;
  bench.drag({{-0.05, 0.95, 0}, {0.4, 0.95, 0}, {-0.05, 1.4, 0}});
  CHECK(selected_in(bench) == 10);
  bench.options.shape = SelectShape::brush;
  bench.options.brush.radius = 0.05F / bench.state->camera.pixel_size({});
  bench.drag({{0, 1.5, 0}, {1, 1.5, 0}});
  CHECK(selected_in(bench) == 11);
}

TEST_CASE("A selection grows, shrinks, inverts, mirrors and follows a border") {
  Workbench bench;
  const WeldedPoints& welded = *bench.state->actor()->welded;
  Mask one(121);
  one[5 * 11 + 2] = 1;
  CHECK(count_selected(grown(welded, one)) == 7);
  CHECK(shrunk(welded, grown(welded, one)) == one);
  CHECK(count_selected(inverted(one)) == 120);
  CHECK(vertices_of(welded, mirrored(bench.state->mirror(0), one)) == std::vector<std::uint32_t>{57, 63});
  CHECK(count_selected(whole_borders(welded, one)) == 0);
  one[0] = 1;
  CHECK(count_selected(whole_borders(welded, one)) == 40);
}

TEST_CASE("Without back faces, what the actor hides is neither selected nor painted") {
  const WeldedPoints welded = WeldedPoints::of(make_ball(1, 8));
  const ParticlePositions points = {{}, make_ball(1, 8).positions};
  REQUIRE(points.size() == welded.size());
  const Camera camera = {.target = {}, .yaw = 0, .pitch = 0, .range = 5};
  const Picker picker(welded, points, camera);
  const std::array<Vec2, 4> all = {{{0, 0}, {800, 0}, {800, 600}, {0, 600}}};
  CHECK(count_selected(picker.inside(all, true)) == welded.size());
  const Mask seen = picker.inside(all, false);
  // The horizon of a unit ball from 5 away is at 1/5.
  for (std::size_t point = 0; point < seen.size(); ++point) {
    if (std::abs(points[point].z - 0.2) > 0.12) CHECK((seen[point] != 0) == (points[point].z > 0.2));
  }
  const auto behind = [&](const Picker::Touch& touch) { return points[touch.point].z < 0; };
  CHECK(std::ranges::none_of(picker.under_brush({400, 300}, 80, false), behind));
  CHECK(std::ranges::any_of(picker.under_brush({400, 300}, 80, true), behind));
}

TEST_CASE("A stroke sets, adds or smooths, with falloff and mirror, as one step") {
  Workbench bench;
  bench.take(ToolKind::paint);
  bench.options.brush = {.value = 5, .radius = 0.2F / bench.state->camera.pixel_size({}), .falloff = 1};
  bench.options.mirror = true;
  bench.drag({{0.2, 1.2, 0}});
  CHECK(painted_at(bench, 2, 2) == within(5, 1e-3));
  CHECK(painted_at(bench, 3, 2) == within(3, 1e-3));
  CHECK(painted_at(bench, 5, 2) == 1);
  CHECK(painted_at(bench, 8, 2) == within(5, 1e-3));
  const std::string dabbed = bench.text();

  bench.options.mirror = false;
  bench.options.brush = {.mode = PaintMode::add, .amount = 1, .radius = 20, .falloff = 0};
  bench.drag({{0.1, 1.8, 0}, {0.9, 1.8, 0}, {0.1, 1.8, 0}});
  CHECK(painted_at(bench, 5, 8) == 2);
  bench.document().undo();
  CHECK(bench.text() == dabbed);
  bench.drag({{0.2, 1.2, 0}}, true);
  CHECK(painted_at(bench, 2, 2) < 3.5);

  bench.state->canvas()->fill(1, {});
  bench.state->canvas()->save(bench.document());
  CHECK(bench.text() == panel_scene);
}

TEST_CASE("Painting one point changes one line, and shows what the file's own factors give") {
  Workbench bench(replaced(panel_scene, "type: cloth",
                           "type: cloth\n      maps:\n        mass:\n          gradient: {from: [0, 0, 0], to: [1, 0, "
                           "0], start: 1, end: 3}"));
  CHECK(painted_at(bench, 5, 0) == Approx(2));
  bench.take(ToolKind::paint);
  bench.options.brush = {.value = 8, .radius = 5};
  bench.drag({{0.5, 1.5, 0}});
  CHECK(bench.document().numbers(bench.state->blueprint() / "maps" / "mass" / "vertices")[60] == 4);
  const std::string before = bench.text();
  bench.options.brush.value = 6;
  bench.drag({{0.5, 1.5, 0}});
  CHECK(bench.text() == replaced(before, " 4,", " 3,"));
}

TEST_CASE("Tuning and painting do not start the simulation again, and pinning does") {
  Workbench bench;
  pin_top(bench);
  add_wind(bench.document(), {0, 0, 1});
  bench.state->catch_up();
  bench.run(30);
  const Preview& preview = bench.state->preview;
  const DVec3 corner = preview.points(0)[0];
  REQUIRE(corner.z > 0.1);
  set_value(bench.document(), bench.state->blueprint() / "density", "5");
  bench.state->catch_up();
  CHECK(must(preview.solver().properties(preview.handles().actors[0])).material.density == 5);
  bench.state->canvas()->fill(2, {});
  bench.state->canvas()->save(bench.document());
  bench.state->catch_up();
  CHECK(preview.still().time == Approx(0.5));
  CHECK(length(preview.points(0)[0] - corner) < 1e-5);

  REQUIRE(keep_pose(*bench.state));
  bench.state->catch_up();
  CHECK(preview.still().time == 0);
  CHECK(length(preview.points(0)[0] - corner) < 1e-4);
  bench.run(1);
  unpin_selection(*bench.state);
  bench.state->catch_up();
  CHECK(preview.still().time == 0);
}

TEST_CASE("Scrubbing shows earlier frames, and stepping goes on from the last") {
  Workbench bench;
  Preview& preview = bench.state->preview;
  bench.run(10);
  const double at_ten = preview.points(0)[0].y;
  bench.run(5);
  preview.scrub(10);
  CHECK(preview.points(0)[0].y == at_ten);
  bench.run(6);
  CHECK(preview.still().time == Approx(16.0 / 60));
  preview.at_rest = true;
  CHECK(preview.points(0)[0].y == Approx(1));
  preview.playing = true;
  bench.run(640);
  CHECK(preview.history().back().time - preview.history().front().time <= Preview::kept_seconds);
  CHECK(!preview.is_moving());
}

TEST_CASE("Play goes on from any frame that is scrubbed to, with the same bits, even through a grab and a cut") {
  Workbench bench(panel_scene + "  - {shape: sphere, radius: 0.1, mass: 2, position: [1.3, 1.5, 0]}\n");
  pin_top(bench);
  Preview& preview = bench.state->preview;
  preview.reset();
  std::vector<std::uint64_t> hashes = {preview.solver().hash()};
  const auto run = [&](int steps, bool dragging = false) {
    for (int step = 0; step < steps; ++step) {
      if (dragging) preview.drag({1.3 + 0.05 * step, 1.5, 0.1});
      preview.step();
      hashes.push_back(preview.solver().hash());
    }
  };
  run(2);
  REQUIRE(preview.grab(bench.state->camera, bench.pixel({1.3, 1.5, 0})));
  run(20, true);
  preview.let_go();
  run(5);
  REQUIRE(preview.cut({{DVec3{-1, 1.45, 1}, {3, 1.45, 0}, {-1, 1.45, -1}}}) != 0);
  hashes.push_back(preview.solver().hash());
  run(20);
  for (std::size_t frame = hashes.size() - 1; frame-- > 0;) {
    CAPTURE(frame);
    preview.scrub(frame);
    preview.playing = true;
    preview.advance(0);
    REQUIRE(preview.history().size() == frame + 1);
    CHECK(preview.solver().hash() == hashes[frame]);
    CHECK(!preview.is_holding());
  }
}

TEST_CASE("An edit takes effect from the frame that is shown, and stays when the preview goes further back") {
  Workbench bench("format: 1\ntype: scene\nbodies:\n  - {shape: sphere, radius: 0.1, mass: 2, damping: 0}\n");
  Preview& preview = bench.state->preview;
  const auto speed = [&] { return -must(preview.solver().body_state(preview.handles().bodies[0])).velocity.y; };
  bench.run(40);
  preview.scrub(24);
  bench.document().set(bench.document().scene() / "solver" / "gravity", "[0, 0, 0]");
  bench.state->catch_up();
  bench.run(10);
  CHECK(preview.still().time == Approx(34.0 / 60));
  CHECK(speed() == within(gravity * 24 / 60, 1e-3));
  preview.scrub(6);
  preview.playing = true;
  preview.advance(0);
  bench.run(10);
  CHECK(speed() == within(gravity * 6 / 60, 1e-3));
}

TEST_CASE("The hand drags and throws, and the knife cuts, in the preview alone") {
  Workbench bench(panel_scene + "  - {shape: sphere, radius: 0.1, mass: 2, position: [1.3, 1.5, 0]}\n");
  pin_top(bench);
  const std::string text = bench.text();
  Preview& preview = bench.state->preview;
  REQUIRE(preview.grab(bench.state->camera, bench.pixel({1.3, 1.5, 0})));
  for (int step = 0; step < 20; ++step) {
    preview.drag({1.3 + 0.05 * step, 1.5, 0.1});
    bench.run(1);
  }
  preview.let_go();
  CHECK(must(preview.solver().body_state(preview.handles().bodies[1])).velocity.x == within(3, 0.1));
  REQUIRE(preview.grab(bench.state->camera, bench.pixel({0.5, 1.02, 0})));
  preview.drag({0.5, 1.3, 0.5});
  bench.run(40);
  CHECK(length(preview.points(0)[5] - DVec3{0.5, 1.3, 0.5}) < 0.05);

  preview.reset();
  bench.take(ToolKind::knife);
  bench.drag({{-0.2, 1.53, 0}, {1.2, 1.53, 0}});
  bench.run(30);
  CHECK(preview.points(0)[5].y < 0.5);
  preview.reset();
  CHECK(preview.surface(0).vertices().size() == 121);
  CHECK(bench.text() == text);
}

TEST_CASE("An actor with a cooked blueprint is shown, and is refused a new group") {
  Workbench bench;
  const std::vector<std::byte> bytes = cooked_bytes(bench.cooked());
  bench.folder.write("panel.cooked", {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  const std::string text = "format: 1\ntype: scene\nactors:\n  - {name: panel, blueprint: panel.cooked}\n";
  bench.open(bench.folder.write("cooked.yaml", text));
  REQUIRE(bench.state->actor() != nullptr);
  std::ranges::fill(bench.state->mask, 1);
  pin_selection(*bench.state);
  CHECK(has(bench.state->take_message(), "cooked"));
  hang_weight(*bench.state);
  CHECK(mark_seam(*bench.state).empty());
  CHECK(!keep_pose(*bench.state));
  CHECK(bench.text() == text);
}

TEST_CASE("Gizmos move, turn and scale with snapping, and a drag is one step") {
  Workbench bench(panel_scene + "  - {name: crate, shape: box, size: [1, 1, 1], position: [0.5, 1.5, 0]}\n");
  const std::string start = bench.text();
  bench.state->select({"bodies", 1});
  const double arm = 85 * bench.state->camera.pixel_size({});
  const DVec3 pivot = {0.5, 1.5, 0};
  bench.take(ToolKind::scale);
  bench.drag({pivot + DVec3{0, arm, 0}, pivot + DVec3{0, 2 * arm, 0}});
  CHECK(has(bench.text(), "size: [1, 2, 1]"));
  bench.take(ToolKind::turn);
  bench.drag({pivot + DVec3{0.6, 0.8, 0} * arm, pivot + DVec3{0, arm, 0}}, false, true);
  CHECK(has(bench.text(), "rotation: [0, 0, 30]"));
  bench.take(ToolKind::move);
  bench.drag({pivot + DVec3{arm, 0, 0}, pivot + DVec3{arm + 0.1, 0, 0}, pivot + DVec3{arm + 0.32, 0.4, 0}}, false,
             true);
  CHECK(has(bench.text(), "position: [0.8, 1.5, 0]"));
  for (int step = 0; step < 3; ++step) bench.document().undo();
  CHECK(bench.text() == start);
}

TEST_CASE("Scaling an actor takes its box groups along") {
  Workbench bench(replaced(panel_scene, "type: cloth",
                           "type: cloth\n      groups: {top: {box: {min: [0, 1, 0], max: [1, 1, 0]}}}"));
  scale_part(bench.document(), {"actors"}, {1.37, 1.37, 1.37});
  bench.state->catch_up();
  REQUIRE(!bench.state->is_broken());
  CHECK(must(bench.cooked().group("top")).size() == 11);
}

TEST_CASE("A path is drawn, and its points are inserted, dragged, given tangents and deleted") {
  Workbench bench(empty_scene());
  bench.take(ToolKind::path);
  bench.options.drawing = ActorType::rope;
  bench.options.snap = true;
  for (const double x : {0.0, 0.6, 1.2}) bench.drag({{x, 2, 0}});
  const Spot blueprint = bench.state->blueprint();
  const auto path = [&] { return path_of(bench.document(), blueprint); };
  bench.state->canvas()->fill(3, {});
  bench.state->canvas()->save(bench.document());
  bench.drag({{0.6, 2, 0}});
  bench.drag({{0.8, 2, 0}, {0.8, 2.2, 0}});
  CHECK(length(*path().points[1].tangent_out - Vec3{0.2F, 0.2F, 0}) < 1e-5F);
  bench.document().undo();
  bench.drag({{0.2, 2, 0}, {0.3, 1.2, 0}});
  REQUIRE(path().points.size() == 4);
  CHECK(length(path().points[1].position - Vec3{0.3F, -0.8F, 0}) < 1e-5F);
  // The rope is longer, and its paint has been stretched to its new particles.
  REQUIRE(!bench.state->is_broken());
  CHECK(bench.cooked().particle_count() > 35);
  CHECK(std::ranges::min(bench.state->canvas()->values()) == Approx(3));

  pin_selection(*bench.state);
  CHECK(has(bench.text(), "{group: point2}"));
  REQUIRE(remove_point(bench.document(), blueprint, 1));
  set_value(bench.document(), blueprint / "closed", "true");
  CHECK(!has(bench.text(), "point2"));
  CHECK(!remove_point(bench.document(), blueprint, 1));
}

TEST_CASE("Two borders are stitched, and the seam follows names as they change") {
  Workbench bench;
  pin_top(bench);
  Document& document = bench.document();
  const ScenePart lower = duplicate_part(document, {"actors"});
  document.remove(spot_of(document, lower) / "attachments");
  move_part(document, lower, {0, 0.05, 0.3});
  bench.state->catch_up();
  bench.drag({{-0.1, 1.03, 0}, {1.1, 0.9, 0}});
  const std::string seam = mark_seam(*bench.state);
  bench.state->select(lower);
  bench.state->catch_up();
  bench.state->mask = points_in(bench.state->scene_actor().cooked, *bench.state->actor()->welded, "pinned");
  stitch(*bench.state, seam);
  REQUIRE(rename_part(document, {"actors"}, "upper"));
  REQUIRE(rename_group(document, blueprint_of(document, 0), "seam", "hem"));
  CHECK(has(bench.text(), "{a: upper.hem, b: panel2.pinned}"));
  bench.state->catch_up();
  bench.run(60);
  CHECK(length(bench.state->preview.points(0)[0] - bench.state->preview.points(1)[110]) < 0.02);
  remove_part(document, lower);
  CHECK(!has(bench.text(), "stitches"));
}

TEST_CASE("A garment that is bound stays in its place and follows the character") {
  Workbench bench(empty_scene());
  Document& document = bench.document();
  Import figure = must(Import::inspect(SUPPLE_ROOT "/assets/figure.glb"));
  figure.role = ImportAs::character;
  const ScenePart runner = figure.add_to(document);
  place_part(document, runner, {{3, 0, 0}, Quat::about({0, 1, 0}, 90)});
  set_value(document, spot_of(document, runner) / "velocity", "[2, 0, 0]");
  const ScenePart cape = must(Import::inspect(bench.folder / "panel.obj")).add_to(document);
  move_part(document, cape, {2.5, 0.5, 0.3});
  bind(document, cape, runner);
  CHECK(length(pose_of(document, cape).position - DVec3{2.5, 0.5, 0.3}) < 1e-5);
  bench.state->select(cape);
  bench.state->catch_up();
  REQUIRE(!bench.state->is_broken());
  bench.run(30);
  const DVec3 collar = bench.state->preview.points(0)[115];
  CHECK(std::abs(collar.x - 4) < 0.3);

  bench.state->map = "max_distance";
  bench.state->canvas()->fill(0.5F, {});
  bench.state->canvas()->save(document);
  bench.state->catch_up();
  bench.run(1);
  CHECK(length(bench.state->preview.points(0)[115] - collar) < 0.1);
  remove_part(document, runner);
  bench.state->catch_up();
  CHECK(!bench.state->is_broken());
  CHECK(length(bench.state->preview.points(0)[0] - DVec3{2.5, 0.5, 0.3}) < 1e-3);
}

TEST_CASE("An emitter moves while its fluid runs, and fills and drains are placed") {
  Workbench bench(empty_scene());
  Document& document = bench.document();
  const Preview& preview = bench.state->preview;
  const ScenePart tap = add_fluid(document, "water", {{0, 2, 0}});
  bench.state->catch_up();
  bench.run(6);
  const std::size_t poured = preview.particles(0).size();
  REQUIRE(poured > 0);
  move_part(document, tap, {1, 2, 0});
  turn_part(document, tap, Quat::about({0, 0, 1}, 90));
  bench.state->catch_up();
  bench.run(6);
  CHECK(std::abs(preview.particles(0)[0].x) < 0.1);
  CHECK(preview.particles(0)[preview.particles(0).size() - 1].x == within(1, 0.1));
  CHECK(has(bench.text(), "direction: [1, 0, 0]"));

  remove_part(document, tap);
  const ScenePart fill = add_source(document, 0, "fill", {{0, 1, 0}});
  scale_part(document, fill, {0.5, 1, 0.5});
  move_part(document, duplicate_part(document, fill), {1, 1, 0});
  bench.state->catch_up();
  REQUIRE(!bench.state->is_broken());
  const std::size_t filled = preview.particles(0).size();
  REQUIRE(filled > 0);
  add_drain(document, {{1, 1, 0}, 3});
  bench.state->catch_up();
  bench.run(2);
  CHECK(preview.particles(0).size() == filled / 2);
}
