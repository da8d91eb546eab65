#include "strands.h"
#include "supple/surface.h"

namespace {

ParticlePositions positions_of(const Solver& solver, ActorId actor) {
  ParticlePositions positions;
  must(solver.read_positions(actor, positions));
  return positions;
}

// It is the same about any point only if the surface is closed.
double volume_about(const Surface& surface, Vec3 apex) {
  double volume = 0;
  const auto at = [&](std::size_t i) { return widen(surface.vertices()[surface.indices()[i]].position - apex); };
  for (std::size_t i = 0; i < surface.indices().size(); i += 3) volume += dot(at(i), cross(at(i + 1), at(i + 2))) / 6;
  return volume;
}

// Normals face as their triangles do, and tangents follow the UVs.
void check_shading(std::span<const Surface::Vertex> vertices, std::span<const std::uint32_t> indices) {
  double worst = 1;
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const Surface::Vertex& a = vertices[indices[i]];
    const Surface::Vertex& b = vertices[indices[i + 1]];
    const Surface::Vertex& c = vertices[indices[i + 2]];
    const Vec3 first = b.position - a.position;
    const Vec3 second = c.position - a.position;
    const float area = (b.uv.x - a.uv.x) * (c.uv.y - a.uv.y) - (c.uv.x - a.uv.x) * (b.uv.y - a.uv.y);
    const Vec3 along_u = normalized((first * (c.uv.y - a.uv.y) - second * (b.uv.y - a.uv.y)) / area);
    const Vec3 along_v = normalized((second * (b.uv.x - a.uv.x) - first * (c.uv.x - a.uv.x)) / area);
    worst = std::min<double>({worst, dot(normalized(cross(first, second)), a.normal), dot(along_u, a.tangent),
                              dot(along_v, cross(a.normal, a.tangent)) * a.handedness});
  }
  CHECK(worst > 0.85);
}

}  // namespace

TEST_CASE("A tube is closed round any section and again after a cut") {
  Blueprint blueprint = GENERATE(bare_rope({}, {2, 0, 0}, 5), bare_rod(2, 5, 1e8F));
  // An octagon, and a concave L that is listed clockwise.
  const bool round = GENERATE(false, true);
  if (!round) blueprint.tube.section = {{0, 0}, {0, 2}, {1, 2}, {1, 1}, {2, 1}, {2, 0}};
  const double volume = (round ? 2 * std::numbers::sqrt2 : 3) * 1e-4 * 2;
  const Cooked cooked = must(cook(blueprint));
  Surface surface(cooked);
  CHECK(volume_about(surface, {0.3F, 1, 0}) == within(volume, 1e-3));
  check_shading(surface.vertices(), surface.indices());

  Solver solver = weightless();
  const ActorId actor = must(solver.add_actor(cooked, {upright({5, 0, 0})}));
  must(surface.update(positions_of(solver, actor)));
  CHECK(surface.revision() == 0);
  must(solver.cut(actor, 0.7F));
  must(solver.set_particle(actor, 0, {4.9, 0, 0}, {}));
  must(surface.update(positions_of(solver, actor)));
  CHECK(surface.revision() == 1);
  CHECK(volume_about(surface, {0.3F, 1, 0}) == within(volume * 1.05, 1e-3));
  CHECK(!Surface(must(cook(bare_sheet(2, 1)))).update(positions_of(solver, actor)));
}

TEST_CASE("A tube round a coarse loop is a smooth torus that meets itself") {
  Blueprint ring = bare_rope({}, {}, 8);
  const float warp = GENERATE(0.0F, 0.5F);
  ring.path = {{{{1, 0, 0}}, {{0, 1, warp}}, {{-1, 0, 0}}, {{-0.5F * warp, -1, -0.3F * warp}}}, true, 8};
  ring.tube.smoothing = 6;
  const Surface surface(must(cook(ring)));
  CHECK(volume_about(surface, {}) == within(volume_about(surface, {3, 2, 1}), 1e-3));
  CHECK(length(surface.vertices()[0].position - surface.vertices()[surface.vertices().size() - 9].position) < 1e-6F);
  check_shading(surface.vertices(), surface.indices());
  for (std::size_t i = 0; warp == 0 && i < surface.vertices().size(); ++i)
    CHECK(length(surface.vertices()[i].position) == Approx(1).margin(0.017));
}

TEST_CASE("A texture and chain links neither swim nor twist while a rope is winched") {
  Solver solver = must(Solver::create(wakeful()));
  const Cooked cooked = must(cook(bare_rope({}, {0, -2, 0}, 20)));
  const ActorId rope = hang(solver, cooked, "start");
  hang_weight(solver, rope, "end", 5);
  Surface surface(cooked);
  ChainLinks links;
  const Vec3 facing = surface.vertices()[0].normal;
  must(solver.winch(rope, {.speed = GENERATE(-1.0F, 1.0F), .acceleration = 5}));
  std::optional<Pose> last_link;
  for (int frame = 0; frame < 60; ++frame) {
    solver.step();
    const ParticlePositions positions = positions_of(solver, rope);
    must(surface.update(positions));
    must(links.update(positions));
    // The end keeps its U of 2, and every ring is as far above it as their Us differ.
    const double end = tip_of(solver, rope).y;
    double worst = 0;
    for (const Surface::Vertex& vertex : surface.vertices()) {
      if (std::abs(vertex.normal.y) > 0.5F) continue;
      worst = std::max(worst, std::abs(surface.origin().y + vertex.position.y - end - (2 - vertex.uv.x)));
      if (vertex.uv.y == 0) worst = std::max<double>(worst, length(vertex.normal - facing));
    }
    CHECK(worst < 1e-3);
    CHECK(static_cast<double>(links.poses().size()) == Approx(-end / 0.05).margin(0.6));
    CHECK(links.poses().back().position.y - end == Approx(0.025).margin(1e-3));
    CHECK(std::abs(dot(links.poses()[0].rotation * Vec3{1, 0, 0}, links.poses()[1].rotation * Vec3{1, 0, 0})) < 1e-3F);
    if (last_link)
      CHECK(length(links.poses().back().rotation * Vec3{1, 0, 0} - last_link->rotation * Vec3{1, 0, 0}) < 1e-3F);
    last_link = links.poses().back();
  }
}

TEST_CASE("A rope's frames do not flip as it swings right round") {
  Solver solver = weightless();
  const ActorId rope = hang_strand(solver, bare_rope({}, {1, 0, 0}, 5));
  hang_weight(solver, rope, "end", 5, {0, 6, 0});
  for (int frame = 0; frame < 70; ++frame) {
    solver.step();
    CHECK((sample_at(solver, rope, 0.5F).pose.rotation * Vec3{1, 0, 0}).z == Approx(-1).margin(1e-3));
  }
}

TEST_CASE("A ribbon faces the eye") {
  Solver solver = weightless();
  const ActorId rope = must(solver.add_actor(must(cook(bare_rope({}, {2, 0, 0}, 4)))));
  Ribbon ribbon;
  ribbon.width = 3;
  must(ribbon.update(positions_of(solver, rope), {1, 3, 4}));
  REQUIRE(ribbon.vertices().size() == 18);
  check_shading(ribbon.vertices(), ribbon.indices());
  for (const Surface::Vertex& vertex : ribbon.vertices()) CHECK(length(vertex.normal - Vec3{0, 0.6F, 0.8F}) < 1e-5F);
  CHECK(length(ribbon.vertices()[0].position - ribbon.vertices()[1].position) == Approx(0.06));
  CHECK(!ribbon.update({}, {}));
}
