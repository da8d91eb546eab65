// Instances at other sizes, mirrored, and with another blueprint.
#include "frames.h"
#include "supple/rope.h"
#include "supple/saving.h"

namespace {

const std::array<std::string, 7> sized_kinds = {"cloth", "proxy", "balloon", "rope", "rod", "softbody", "driven rod"};

// None is its own mirror image. Each has a group `held`.
Blueprint lopsided(const std::string& kind) {
  Blueprint blueprint;
  if (kind == "cloth" || kind == "proxy") {
    blueprint = {.mesh = make_sheet(9, 9, 1, 1), .properties = {Material()}};
    for (Vec3& point : blueprint.mesh.positions) point.y = 0.3F * point.x * point.z * point.z;
    blueprint.properties.constraints.bend->stiffness = 0.02F;
    blueprint.properties.constraints.distance->stiffness = 50;
    if (kind == "proxy") blueprint.proxy = Proxy{.spacing = 0.25F};
    blueprint.groups = {{"held", Box{{-1, -1, -1}, {0.6F, 1, 0.01F}}}};
  } else if (kind == "balloon" || kind == "softbody") {
    blueprint = kind == "balloon" ? Blueprint{.mesh = lumpy_ball(0.4F, 3), .properties = {Material()}}
                                  : jelly(lumpy_ball(0.4F, 3), 0.2F, 2e4F);
    if (kind == "balloon") blueprint.properties.constraints = {{{.stiffness = 20}}, {}, {}, VolumeSettings{}};
    blueprint.groups = {{"held", Box{{0, 0.15F, -1}, {1, 1, 1}}}};
  } else {
    const ActorType type = kind == "rope" ? ActorType::rope : ActorType::rod;
    blueprint = {.type = type, .properties = usual_properties(type)};
    blueprint.path = {.points = {{{0, 0, 0}}, {{0.3F, 0.1F, 0.1F}}, {{0.5F, 0, 0.4F}}}, .segments = 12};
    if (kind == "driven rod") blueprint.mesh = block_mesh({0.3F, 0.05F, 0.1F});
    blueprint.groups = {{"held", {}, {0, 1}}};
  }
  blueprint.properties.constraints.aerodynamic.reset();
  return damped(blueprint, 3);
}

Points resized_points(Points points, double scale, bool mirrored) {
  for (DVec3& point : points) point = DVec3{mirrored ? -point.x : point.x, point.y, point.z} * scale;
  return points;
}

// Under one gravity, times go as the root of the size.
Solver solver_for(float scale) {
  SolverDefinition definition = wakeful();
  definition.settings.rate = 60 / std::sqrt(scale);
  return must(Solver::create(definition));
}

void damp(Solver& solver, ActorId actor, float scale) {
  ActorProperties properties = must(solver.properties(actor));
  properties.material.damping /= std::sqrt(scale);
  if (properties.constraints.shape_matching) properties.constraints.shape_matching->damping /= std::sqrt(scale);
  must(solver.set_properties(actor, properties));
}

}  // namespace

TEST_CASE("A scaled or mirrored actor moves as the scaled or mirrored image of the first, and is drawn so") {
  const std::string kind = GENERATE(from_range(sized_kinds));
  const auto [scale, mirrored] = GENERATE(table<float, bool>({{0.5F, false}, {2, true}, {1, true}}));
  CAPTURE(kind, scale, mirrored);
  const Cooked cooked = must(cook(lopsided(kind)));
  const Cooked sized = must(read_cooked(cooked_bytes(must(cooked.scaled(scale, mirrored))), "sized"));
  Solver first = solver_for(1);
  Solver second = solver_for(scale);
  const ActorId one = hang(first, cooked, "held");
  const ActorId other = hang(second, sized, "held");
  damp(second, other, scale);
  const Points start = points_of(first, one);
  run(first, 20);
  run(second, 20);
  CHECK(farthest_move(start, points_of(first, one)) > 0.005);
  CHECK(farthest_move(resized_points(points_of(first, one), scale, mirrored), points_of(second, other)) <
        0.002 * scale);
  const Surface drawn = surface_of(first, one, cooked);
  const Surface image = surface_of(second, other, sized);
  if (kind == "rope" || kind == "rod") return;  // A tube's seam may lie anywhere round it.
  CHECK(farthest_move(resized_points(points_of(drawn), scale, mirrored), points_of(image)) < 0.003 * scale);
  for (std::size_t i = 0; i < drawn.vertices().size(); ++i) {
    const Vec3 normal = drawn.vertices()[i].normal;
    REQUIRE(dot(Vec3{mirrored ? -normal.x : normal.x, normal.y, normal.z}, image.vertices()[i].normal) > 0.99F);
  }
  if (kind == "balloon" || kind == "softbody")
    CHECK(volume_of(image) == within(volume_of(drawn) * scale * scale * scale, 0.01));
}

TEST_CASE("An actor that is scaled while it runs keeps its drape") {
  const std::string kind = GENERATE(from_range(sized_kinds));
  CAPTURE(kind);
  Solver solver = must(Solver::create(wakeful()));
  const ActorId actor = hang(solver, must(cook(lopsided(kind))), "held");
  run(solver, 300);
  const Points settled = points_of(solver, actor);
  for (int frame = 1; frame <= 20; ++frame) {
    must(solver.set_scale(actor, 1 + static_cast<float>(frame) / 20, {}));
    solver.step();
  }
  run(solver, 20);
  CHECK(farthest_move(resized_points(settled, 2, false), points_of(solver, actor)) < 0.03);
  CHECK(must(solver.cooked(actor)).instance_scale() == 2);
  Snapshot snapshot;
  solver.save(snapshot);
  CHECK(read_snapshot(snapshot_bytes(snapshot), "saved"));
}

TEST_CASE("At a half and twice the size, and mirrored, a cape fits as it does at one") {
  const auto [scale, mirrored] = GENERATE(table<float, bool>({{0.5F, false}, {2, false}, {1, true}}));
  const bool later = GENERATE(false, true);
  CAPTURE(scale, mirrored, later);
  Solver first = must(Solver::create(wakeful()));
  Solver second = must(Solver::create(wakeful()));
  Caped one(first);
  Caped other(second, later ? 1 : scale, mirrored);
  for (int frame = 0; frame < 240; ++frame) {
    if (frame == 100) must(other.figure.set_scale(second, scale));
    one.pose(first, {}, 0.2);
    other.pose(second, {}, 0.2);
    first.step();
    second.step();
  }
  // Where it buckles, a fold may fall either way.
  const Points expected = resized_points(drawn_points(first, one.actor), scale, mirrored);
  const Points found = drawn_points(second, other.actor);
  std::vector<double> misses;
  for (std::size_t i = 0; i < found.size(); ++i) misses.push_back(length(found[i] - expected[i]) / scale);
  std::ranges::sort(misses);
  CHECK(misses[misses.size() / 2] < 0.01);
  CHECK(misses.back() < 0.08);
}

TEST_CASE("A scaled or mirrored shape is where the image of the first is") {
  const std::vector<Vec3> corners = {{0, 0, 0}, {1, 0, 0}, {0.2F, 1, 0}, {0.3F, 0.2F, 1}};
  const Mesh lump = lumpy_ball(0.5F, 3);
  const std::array parts = {PlacedShape{box_of({1, 0.2F, 0.4F}), {{0.3, 0, 0}, Quat::from_degrees({10, 20, 30})}},
                            PlacedShape{must(Shape::capsule(0.2F, 0.5F)), {{-0.5, 0.2, 0}}}};
  Random random(6);
  for (const Shape& shape : {must(Shape::hull(corners)), must(Shape::mesh(lump)), must(Shape::distance_field(lump, 16)),
                             must(Shape::compound(parts)), must(Shape::cylinder(0.3F, 1)),
                             must(Shape::height_field({3, {0, 0.2F, 0.4F, 0.1F, 0.3F, 0.5F}, 0.5F}))}) {
    Solver first = weightless();
    Solver second = weightless();
    must(first.add_collider({.shape = shape}));
    must(second.add_collider({.shape = must(shape.scaled(3, true))}));
    for (int i = 0; i < 30; ++i) {
      const DVec3 point = widen(random.in_cube(1)) + DVec3{0, 1.2, 0};
      REQUIRE(second.nearest(resized_points({point}, 3, true)[0], 30).distance ==
              Approx(3 * first.nearest(point, 10).distance).margin(0.01));
    }
  }
}

TEST_CASE("A replaced actor keeps its pins, its stitches and the properties that it was given") {
  Solver solver = must(Solver::create(wakeful()));
  const auto sheet = [](std::uint32_t n, float density) {
    Blueprint blueprint = damped(bare_sheet(n, 0.5F), 3);
    blueprint.properties.material.density = density;
    return must(cook(blueprint));
  };
  const ActorId upper = must(solver.add_actor(sheet(6, 0.2F), {upright()}));
  const ActorId lower = must(solver.add_actor(sheet(6, 0.2F), {upright({0, -0.5, 0})}));
  const AttachmentId pins = must(solver.attach({{upper, "near"}, {}, 1e-6F}));
  const StitchId seam = must(solver.stitch({{upper, "far"}, {lower, "near"}}));
  ActorProperties properties = must(solver.properties(upper));
  properties.material.damping = 9;
  must(solver.set_properties(upper, properties));
  run(solver, 30);

  Blueprint unpinned = bare_sheet(4, 1);
  unpinned.groups.clear();
  const std::uint64_t before = solver.hash();
  CHECK(has(solver.replace(upper, must(cook(unpinned)), upright()).error().message, "near"));
  CHECK(solver.hash() == before);

  must(solver.replace(upper, sheet(11, 0.6F), upright()));
  run(solver, 120);
  CHECK(must(solver.properties(upper)).material.damping == 9);
  CHECK(points_of(solver, upper).size() == 121);
  CHECK(lowest(points_of(solver, lower)) == Approx(-1).margin(0.05));  // The finer edge is gathered.
  CHECK(must(solver.attachment_state(pins)).force.y == within(-gravity * 0.25 * (0.6 + 0.2), 0.05));
  CHECK(solver.unstitch(seam));
}

TEST_CASE("A replaced rope keeps its winch, and the length that it has been winched to") {
  Solver solver = must(Solver::create(wakeful()));
  Blueprint rope = damped(bare_rope({}, {0, -2, 0}, 20), 2);
  const ActorId actor = hang_strand(solver, rope);
  const ColliderId weight = hang_weight(solver, actor, "end", 5);
  must(solver.winch(actor, {.speed = 0.5F, .length = 1}));
  run(solver, 60);
  const float so_far = strand_of(solver, actor).rest_length;
  rope.properties.material.density = 0.3F;
  const bool same_path = GENERATE(true, false);
  if (!same_path) rope.path.segments = 15;
  must(solver.replace(actor, must(cook(rope)), {}));
  CHECK(strand_of(solver, actor).rest_length == Approx(same_path ? so_far : 2));
  run(solver, 240);
  CHECK(place_of(solver, weight).y == Approx(-1).margin(0.03));
  CHECK(must(solver.properties(actor)).material.density == 0.3F);
}

TEST_CASE("A rope between two points has the length asked for, and hangs as a catenary") {
  const DVec3 end = GENERATE(DVec3{4, 0, 0}, DVec3{0, -2, 0}, DVec3{0, 0, 0}, DVec3{1, 2, -3});
  Solver solver = must(Solver::create(wakeful()));
  RopeDefinition definition = {{{100, 0, 0}}, {DVec3{100, 0, 0} + end}, {.length = 5}};
  definition.shape.properties.material.damping = 3;
  const ActorId rope = must(add_rope(solver, definition)).actor;
  CHECK(strand_of(solver, rope).rest_length == within(5, 0.005));
  run(solver, 240);
  CHECK(length(points_of(solver, rope).back() - definition.to.position) < 1e-4);
  // 5 = 2a sinh(2 / a) gives a = 1.691, and a sag of a (cosh(2 / a) − 1).
  if (end.x == 4) CHECK(lowest(points_of(solver, rope)) == within(-1.327, 0.02));
  CHECK(!add_rope(solver, {}));
}
