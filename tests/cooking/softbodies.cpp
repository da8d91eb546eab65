#include "figures.h"
#include "supple/geometry/welding.h"
#include "test.h"
#include "winding.h"

namespace {

constexpr double ball_volume = 4.18879 * 0.125;

double softbody_mass(const Blueprint& blueprint) {
  Solver solver = weightless();
  const Cooked cooked = must(cook(blueprint));
  const ActorId actor = must(solver.add_actor(cooked));
  double mass = 0;
  for (std::uint32_t i = 0; i < cooked.particle_count(); ++i)
    mass += 1 / double{must(solver.particle(actor, i)).inverse_mass};
  return mass;
}

Mesh awkward_mesh(const std::string& kind) {
  Mesh mesh = make_ball(0.3F, 5);
  if (kind == "holed") {
    mesh.corners.resize(mesh.corners.size() - 30);
    mesh.face_sizes.resize(mesh.face_sizes.size() - 10);
  }
  if (kind == "inside out") std::ranges::reverse(mesh.corners);
  if (kind == "in pieces") append_mesh(mesh, block_mesh({0.25F, 0.25F, 0.25F}), {0.5F, -0.15F, 0});
  if (kind == "through itself") append_mesh(mesh, make_ball(0.25F, 4), {0.2F, 0, 0});
  if (kind == "with an ear") append_mesh(mesh, block_mesh({0.15F, 0.3F, 0.004F}), {0, 0.4F, 0});
  if (kind == "with a whisker") append_mesh(mesh, block_mesh({0.003F, 0.4F, 0.003F}), {0, 0.45F, 0});
  return mesh;
}

}  // namespace

TEST_CASE("The winding number is one inside a mesh, zero outside, and a half in its hole") {
  Mesh mesh = make_ball(1, 12);
  const WeldedMesh whole = must(weld(mesh));
  const Winding winding(whole.points, whole.triangles);
  Random random(4);
  for (int i = 0; i < 200; ++i) {
    const Vec3 point = random.in_cube(1.3F);
    if (std::abs(length(point) - 1) > 0.02F) CHECK(winding.at(point) == Approx(length(point) < 1 ? 1 : 0).margin(0.06));
  }
  std::vector<Triangle> half = whole.triangles;
  std::erase_if(
      half, [&](const Triangle& t) { return whole.points[t[0]].y + whole.points[t[1]].y + whole.points[t[2]].y < 0; });
  CHECK(Winding(whole.points, half).at({0.2F, 0, 0.1F}) == Approx(0.5).margin(0.03));
}

TEST_CASE("A softbody weighs its density times its volume") {
  Blueprint ball = jelly(make_ball(0.5F, 16), 0.12F);
  CHECK(softbody_mass(ball) == within(1000 * ball_volume, 0.01));
  CHECK(softbody_mass(jelly(block_mesh({1, 0.5F, 0.25F}), 0.1F)) == within(125, 0.001));
  ball.sampling = Sampling::volume;
  CHECK(softbody_mass(ball) == within(1000 * ball_volume, 0.01));
  ball.sampling = Sampling::surface;
  CHECK(softbody_mass(ball) == within(1000 * 3.14159 * 2 * 0.03, 0.01));
  ball.sampling = Sampling::both;
  append_mesh(ball.mesh, make_ball(0.49F, 16), {});
  CHECK(softbody_mass(ball) == within(1000 * ball_volume, 0.08));
}

TEST_CASE("Any mesh becomes one body whose drawn surface rests on the floor") {
  const std::string kind =
      GENERATE("closed", "holed", "inside out", "in pieces", "through itself", "with an ear", "with a whisker");
  CAPTURE(kind);
  const Blueprint blueprint = jelly(awkward_mesh(kind), 0.11F, 3e6F);
  const Cooked cooked = must(cook(blueprint));
  const Points rest = points_of(Surface(cooked));
  for (std::uint32_t corner = 0; corner < blueprint.mesh.corners.size(); corner += 7)
    CHECK(length(rest[Surface(cooked).vertex_at_corner(corner)] -
                 widen(blueprint.mesh.positions[blueprint.mesh.corners[corner].position])) < 1e-5);
  Solver solver = must(Solver::create(wakeful()));
  must(solver.add_collider({}));
  const ActorId actor = must(solver.add_actor(cooked, {{{0, 0.31, 0}}}));
  run(solver, 150);
  const Points now = points_of(surface_of(solver, actor, cooked));
  CHECK(lowest(now) == Approx(0).margin(0.012));
  for (std::size_t i = 1; i < now.size(); ++i)
    REQUIRE(length(now[i] - now[0]) == Approx(length(rest[i] - rest[0])).margin(0.025));
}

TEST_CASE("A lattice alone, and a shell alone, stand on the floor too") {
  Blueprint blueprint = jelly(block_mesh({0.6F, 0.5F, 0.7F}), 0.1F, 1e7F);
  blueprint.sampling = GENERATE(Sampling::volume, Sampling::surface);
  const Cooked cooked = must(cook(blueprint));
  Solver solver = must(Solver::create(wakeful()));
  must(solver.add_collider({}));
  const ActorId actor = must(solver.add_actor(cooked, {{{0, 0.3, 0}}}));
  run(solver, 60);
  const Points now = points_of(surface_of(solver, actor, cooked));
  CHECK(std::abs(lowest(now)) < 0.005);
  CHECK(highest(now) == within(0.5, 0.02));
}

TEST_CASE("A driven mesh follows a rigid motion exactly, and a host that skins it gets the same") {
  Blueprint blueprint = jelly(awkward_mesh("with a whisker"), 0.12F);
  SECTION("a softbody") {}
  SECTION("a cloth") { blueprint = {.mesh = cape_mesh(25), .proxy = Proxy{.spacing = 0.15F}}; }
  SECTION("a strand") {
    const ActorType type = GENERATE(ActorType::rod, ActorType::bones);
    blueprint = type == ActorType::rod
                    ? bare_rod(1, 8, 1e8F)
                    : Blueprint{.type = type,
                                .properties = usual_properties(type),
                                .bones = {{}, {"", 0, {0.3F, 0, 0}}, {"", 1, {0.6F, 0, 0}}, {"", 2, {1, 0, 0}}}};
    append_mesh(blueprint.mesh, make_ball(1, 6), {0.5F, 0, 0}, {0.5F, 0.1F, 0.05F});
  }
  const Cooked cooked = must(cook(blueprint));
  REQUIRE(cooked.drives_mesh());
  const Surface rest(cooked);
  Solver solver = weightless();
  const Pose pose = {{100, -3, 7}, Quat::from_degrees({40, 200, -70})};
  const ActorId actor = must(solver.add_actor(cooked, {pose}));
  const Surface moved = surface_of(solver, actor, cooked);
  for (std::size_t i = 0; i < rest.vertices().size(); ++i) {
    const Surface::Vertex& vertex = moved.vertices()[i];
    REQUIRE(length(moved.origin() + widen(vertex.position) - pose.to_world(rest.vertices()[i].position)) < 2e-5);
    REQUIRE(length(vertex.normal - pose.rotation * rest.vertices()[i].normal) < 1e-3F);
    REQUIRE(length(vertex.tangent - pose.rotation * rest.vertices()[i].tangent) < 1e-3F);
    REQUIRE(vertex.uv == rest.vertices()[i].uv);
  }
  must(solver.set_particle(actor, 3, must(solver.particle(actor, 3)).position, {5, 5, 5}));
  run(solver, 3);
  const Surface bent = surface_of(solver, actor, cooked);
  Surface hosted(cooked);
  ParticlePositions positions;
  must(solver.read_positions(actor, positions));
  must(hosted.update_transforms(positions));
  for (std::size_t i = 0; i < rest.vertices().size(); ++i) {
    Vec3 sum;
    const auto& [indices, weights] = hosted.influences()[i];
    for (std::size_t k = 0; k < 4; ++k)
      sum += hosted.transforms()[indices[k]].point(hosted.vertices()[i].position) * weights[k];
    REQUIRE(length(sum - bent.vertices()[i].position) < 2e-5F);
  }
}

TEST_CASE("A proxy is one coarse layer, whatever thickness and buttons the mesh has") {
  Blueprint blueprint = {.mesh = block_mesh({1, 0.01F, 0.6F}), .proxy = Proxy{.spacing = 0.1F}};
  for (const float x : {-0.3F, 0.0F, 0.3F}) append_mesh(blueprint.mesh, make_ball(0.02F, 2), {x, 0.02F, 0});
  blueprint.groups = {{"left", Box{{-1, -1, -1}, {-0.49F, 1, 1}}}};
  CHECK(softbody_mass(blueprint) == within(0.2 * 0.6, 0.06));
  const Cooked cooked = must(cook(blueprint));
  CHECK(cooked.particle_count() < 120);
  CHECK(cooked.repairs().empty());
  Solver solver = must(Solver::create(wakeful()));
  const ActorId actor = hang(solver, cooked, "left");
  run(solver, 40);
  const Surface surface = surface_of(solver, actor, cooked);
  const Points now = points_of(surface);
  CHECK(lowest(now) < -0.7);
  // The last button keeps its size and its place on the cloth.
  const DVec3 button = now[surface.vertex_at_corner(static_cast<std::uint32_t>(blueprint.mesh.corners.size() - 1))];
  CHECK(solver.nearest(button, 1).distance < 0.045F);
  CHECK(!solver.cut(actor, Blade{}));
}

TEST_CASE("A strand's mesh gives way to a tube when it is cut") {
  Blueprint blueprint = bare_rope({}, {1, 0, 0}, 10);
  append_mesh(blueprint.mesh, block_mesh({1, 0.1F, 0.1F}), {0.5F, 0, 0});
  const Cooked cooked = must(cook(blueprint));
  Solver solver = weightless();
  const ActorId actor = must(solver.add_actor(cooked));
  CHECK(volume_of(surface_of(solver, actor, cooked)) == within(0.01, 1e-3));
  must(solver.cut(actor, 0.45F));
  CHECK(volume_of(surface_of(solver, actor, cooked)) == within(3.14e-4, 0.15));
}

TEST_CASE("What cannot be a softbody is refused by name") {
  const auto key_of = [](const Blueprint& blueprint) { return cook(blueprint).error().key; };
  const Blueprint ball = jelly(make_ball(0.5F, 3), 0.2F);
  CHECK(key_of(jelly(ball.mesh, 1e-4F)) == "spacing");
  CHECK(key_of(jelly(ball.mesh, 50)) == "spacing");
  Blueprint changed = ball;
  changed.properties.constraints.distance.emplace();
  CHECK(key_of(changed) == "constraints.distance");
  changed = ball;
  changed.proxy.emplace();
  CHECK(key_of(changed) == "proxy");
  changed = ball;
  changed.start_pose = {{}};
  CHECK(key_of(changed) == "start_pose");
  CHECK(key_of({.mesh = cape_mesh(5), .proxy = Proxy{std::make_shared<const Mesh>(make_sheet(3, 3, 100, 100))}}) ==
        "proxy");
}

TEST_CASE("A heap of random triangles cooks and falls without blowing up") {
  Random random(9);
  for (int round = 0; round < 12; ++round) {
    Mesh mesh;
    for (std::uint32_t i = 0, count = 3 + random.below(20); i < count; ++i)
      mesh.positions.push_back(random.in_cube(0.3F));
    mesh.add_face({0, 1, 2});
    const auto any = [&] { return random.below(mesh.positions.size()); };
    for (std::uint32_t i = 0, count = random.below(12); i < count; ++i) mesh.add_face({any(), any(), any()});
    const Result<Cooked> cooked = cook(jelly(mesh, 0.1F));
    if (!cooked) continue;
    Solver solver = must(Solver::create(wakeful()));
    must(solver.add_collider({}));
    const ActorId actor = must(solver.add_actor(*cooked, {{{0, 0.4, 0}}}));
    run(solver, 30);
    CHECK(farthest_move(points_of(Surface(*cooked)), points_of(surface_of(solver, actor, *cooked))) < 1.5);
  }
}

TEST_CASE("A rope's mesh follows it as it swings") {
  Blueprint blueprint = bare_rope({}, {1, 0, 0}, 10);
  append_mesh(blueprint.mesh, make_ball(1, 6), {0.5F, 0, 0}, {0.5F, 0.03F, 0.03F});
  const Cooked cooked = must(cook(blueprint));
  REQUIRE(cooked.drives_mesh());
  Solver solver = must(Solver::create(wakeful()));
  const ActorId actor = hang(solver, cooked, "start");
  run(solver, 25);
  const Points drawn = points_of(surface_of(solver, actor, cooked));
  CHECK(lowest(drawn) < -0.6);
  for (const DVec3 point : drawn) REQUIRE(solver.nearest(point, 0.04F));
}
