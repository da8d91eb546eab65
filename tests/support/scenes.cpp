#include "scenes.h"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace supple::testing {
namespace {

std::vector<std::uint32_t> shuffled(std::size_t count, Random& random) {
  std::vector<std::uint32_t> order(count);
  std::iota(order.begin(), order.end(), 0U);
  for (std::size_t i = count; i > 1; --i) std::swap(order[i - 1], order[random.below(i)]);
  return order;
}

}  // namespace

void must(const Status& status) {
  if (status) return;
  std::fprintf(stderr, "unexpected failure: %s\n", status.error().message.c_str());
  std::abort();
}

std::uint32_t Random::below(std::size_t limit) {
  state_ = state_ * 6364136223846793005ULL + 1442695040888963407ULL;
  return static_cast<std::uint32_t>(((state_ >> 32) * limit) >> 32);
}

float Random::between(float low, float high) {
  constexpr std::uint32_t steps = 1U << 24;
  return low + (high - low) * (static_cast<float>(below(steps)) / steps);
}

Blueprint bare_sheet(std::uint32_t n, float side) {
  Blueprint blueprint;
  blueprint.mesh = make_sheet(n, n, side, side);
  blueprint.properties.material = {.damping = 0};
  blueprint.properties.constraints = Constraints::none();
  blueprint.properties.constraints.distance = DistanceSettings{.compliance = 0.0F};
  blueprint.groups = {{"near", Box{{0, 0, 0}, {side, 0, 0}}}, {"far", Box{{0, 0, side}, {side, 0, side}}}};
  return blueprint;
}

Blueprint skirt(std::uint32_t around, std::uint32_t down) {
  Blueprint blueprint;
  blueprint.mesh = make_sheet(around + 1, down, 1, 1);
  for (Vec3& p : blueprint.mesh.positions) {
    const Vec3 outward = Quat::about({0, 1, 0}, p.x < 1 ? -360 * p.x : 0) * Vec3{1, 0, 0};
    p = outward * (0.15F + 0.42F * p.z) + Vec3{0, 1 - 0.56F * p.z, 0};
  }
  blueprint.properties.material.self_collision = false;
  blueprint.groups = {{"waist", Box{{-1, 1, -1}, {1, 1, 1}}}};
  return blueprint;
}

Blueprint irregular_sheet(std::uint32_t n, float side) {
  Blueprint blueprint = bare_sheet(n, side);
  Random random(n);
  const std::vector<Vec3> grid = blueprint.mesh.positions;
  const std::vector<std::uint32_t> place = shuffled(grid.size(), random);
  Mesh mesh;
  mesh.positions.resize(grid.size());
  for (std::size_t i = 0; i < grid.size(); ++i) {
    const Vec3 nudge = random.in_cube(0.25F * side / static_cast<float>(n));
    mesh.positions[place[i]] = grid[i] + Vec3{i < n ? 0 : nudge.x, 0, i < n ? 0 : nudge.z};
  }
  for (const std::uint32_t cell : shuffled(std::size_t{n - 1} * (n - 1), random)) {
    const std::uint32_t first = cell / (n - 1) * n + cell % (n - 1);
    std::array corners = {place[first], place[first + n], place[first + n + 1], place[first + 1]};
    std::rotate(corners.begin(), corners.begin() + random.below(2), corners.end());
    mesh.add_face({corners[0], corners[1], corners[2]});
    mesh.add_face({corners[0], corners[2], corners[3]});
  }
  blueprint.mesh = mesh;
  blueprint.groups.pop_back();
  return blueprint;
}

Blueprint soft_sheet(std::uint32_t n, float side, bool self_collision) {
  Blueprint blueprint = bare_sheet(n, side);
  const Vec3 middle = {side / 2, 0, side / 2};
  for (Vec3& position : blueprint.mesh.positions) position -= middle;
  for (Group& group : blueprint.groups) group.box = {group.box->min - middle, group.box->max - middle};
  blueprint.properties.constraints.bend = BendSettings{.compliance = 1e5F};
  blueprint.properties.material.damping = 0.5F;
  blueprint.properties.material.self_collision = self_collision;
  return blueprint;
}

Mesh lumpy_ball(float radius, std::uint32_t divisions) {
  Mesh mesh = make_ball(1, divisions);
  const auto wave = [](float x) { return Quat::about({1, 0, 0}, 700 * x).x; };
  for (Vec3& p : mesh.positions) p = p * (radius * (1 + 0.12F * wave(p.x) * wave(p.z) + 0.05F * wave(p.y)));
  return mesh;
}

Blueprint bare_rope(Vec3 from, Vec3 to, std::uint32_t segments, bool chain) {
  Blueprint rope = {.type = ActorType::rope,
                    .properties = {{.density = 0.1F, .radius = 0.01F, .damping = 0}, Constraints::none()},
                    .path = {.points = {{from}, {to}}, .segments = segments}};
  if (chain) {
    rope.properties.constraints.chain.emplace();
  } else {
    rope.properties.constraints.distance = DistanceSettings{.compliance = 0.0F};
  }
  return rope;
}

Blueprint bare_rod(float length, std::uint32_t segments, float youngs_modulus, bool chain) {
  Blueprint rod = bare_rope({}, {length, 0, 0}, segments);
  rod.properties = usual_properties(rod.type = ActorType::rod);
  rod.properties.material.density = 0.31415927F;
  rod.properties.material.damping = 0;
  rod.properties.elasticity = {youngs_modulus, 0.3F};
  if (!chain) rod.properties.constraints.chain.reset();
  return rod;
}

ColliderId hang_weight(Solver& solver, ActorId actor, const char* group, float mass, Vec3 velocity) {
  const std::string_view name = group;
  const Points points = points_of(solver, actor);
  const DVec3 place = name == "start" ? points.front() : points.back();
  const ColliderId ball = must(solver.add_body({{{place}, {}, must(Shape::sphere(0.05F))}, {mass}, velocity}));
  must(solver.attach({{actor, group}, {}, 0, {}, ball}));
  return ball;
}

double length_along(std::span<const DVec3> points) {
  double sum = 0;
  for (std::size_t i = 1; i < points.size(); ++i) sum += length(points[i] - points[i - 1]);
  return sum;
}

SolverDefinition wakeful(int substeps) {
  SolverDefinition definition;
  definition.settings.substeps = substeps;
  definition.settings.sleep = false;
  definition.threads = 1;
  definition.handle_tag = 0;
  return definition;
}

ActorId hang(Solver& solver, const Cooked& cooked, const char* group, const Pose& pose) {
  const ActorId actor = must(solver.add_actor(cooked, {pose}));
  must(solver.attach({{actor, group}, pose}));
  return actor;
}

void run(Solver& solver, int steps) {
  for (int step = 0; step < steps; ++step) solver.step();
}

Points points_of(const Solver& solver, ActorId actor) {
  ParticlePositions positions;
  must(solver.read_positions(actor, positions));
  Points points(positions.size());
  for (std::size_t i = 0; i < points.size(); ++i) points[i] = positions[i];
  return points;
}

Points points_of(const Mesh& mesh) {
  Points points(mesh.positions.size());
  std::transform(mesh.positions.begin(), mesh.positions.end(), points.begin(), widen);
  return points;
}

Edges edges_of(const Mesh& mesh) {
  Edges edges;
  std::size_t first = 0;
  for (const std::uint32_t size : mesh.face_sizes) {
    for (std::size_t i = 0; i < size; ++i) {
      const auto [low, high] =
          std::minmax(mesh.corners[first + i].position, mesh.corners[first + (i + 1) % size].position);
      edges.push_back({low, high});
    }
    first += size;
  }
  std::sort(edges.begin(), edges.end());
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  return edges;
}

double mean_stretch(std::span<const DVec3> rest, std::span<const DVec3> now, const Edges& edges) {
  double sum = 0;
  for (const auto [a, b] : edges) sum += std::abs(length(now[a] - now[b]) / length(rest[a] - rest[b]) - 1);
  return sum / static_cast<double>(edges.size());
}

void Soup::add(const Mesh& mesh, const Points& at) {
  const auto first = static_cast<std::uint32_t>(points.size());
  points.insert(points.end(), at.begin(), at.end());
  for (std::size_t i = 0; i < mesh.corners.size(); i += 3) {
    triangles.push_back(
        {first + mesh.corners[i].position, first + mesh.corners[i + 1].position, first + mesh.corners[i + 2].position});
  }
}

std::size_t Soup::crossings() const {
  using Corners = std::array<std::uint32_t, 3>;
  struct Item {
    std::array<double, 3> low;
    std::array<double, 3> high;
    Corners corners;
  };
  std::vector<Item> items;
  for (const Corners& t : triangles) {
    Item& item = items.emplace_back(Item{{}, {}, t});
    for (std::size_t i = 0; i < 3; ++i) {
      const auto axis = static_cast<int>(i);
      std::tie(item.low[i], item.high[i]) = std::minmax({points[t[0]][axis], points[t[1]][axis], points[t[2]][axis]});
    }
  }
  std::sort(items.begin(), items.end(), [](const Item& a, const Item& b) { return a.low[0] < b.low[0]; });
  const auto volume = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
    return dot(cross(points[b] - points[a], points[c] - points[a]), points[d] - points[a]);
  };
  const auto piercings = [&](const Corners& edges, const Corners& t) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      const std::uint32_t p = edges[i];
      const std::uint32_t q = edges[(i + 1) % 3];
      if (std::ranges::count(t, p) + std::ranges::count(t, q) != 0) continue;
      const auto [low, high] =
          std::minmax({volume(p, q, t[0], t[1]), volume(p, q, t[1], t[2]), volume(p, q, t[2], t[0])});
      count += volume(t[0], t[1], t[2], p) * volume(t[0], t[1], t[2], q) < -1e-24 && low * high > 0 ? 1U : 0U;
    }
    return count;
  };
  std::size_t count = 0;
  for (auto a = items.begin(); a != items.end(); ++a) {
    for (auto b = a + 1; b != items.end() && b->low[0] <= a->high[0]; ++b) {
      if (a->low[1] > b->high[1] || b->low[1] > a->high[1] || a->low[2] > b->high[2] || b->low[2] > a->high[2])
        continue;
      count += piercings(a->corners, b->corners) + piercings(b->corners, a->corners);
    }
  }
  return count;
}

}  // namespace supple::testing
