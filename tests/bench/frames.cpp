// A game's loop: fast displays, a budget, culling, and costs that must grow no faster than the scene.
#include <algorithm>
#include <numeric>

#include "report.h"
#include "supple/world.h"

namespace supple::bench {
namespace {

using namespace testing;

// 50 flags in a wind, no two of one blueprint.
struct Parade {
  Parade() {
    SolverSettings settings;
    settings.wind = {{5, 0, 2}, 2};
    must(world.solver().set_settings(settings));
    must(world.add_collider({}, {{{0, -5, 0}}}));
    for (std::uint32_t i = 0; i < 50; ++i) {
      Blueprint flag = bare_sheet(18 + i % 13, 1 + 0.01F * static_cast<float>(i));
      flag.properties = preset(Fabric::cotton);
      flag.properties.material.self_collision = false;
      flags.push_back(
          must(world.add_actor({module.adopt("flag" + std::to_string(i), must(cook(flag)))}, {{{4.0 * i, 0, 0}}})));
      poles.push_back(must(world.add_attachment({flags.back(), "near"})));
    }
  }

  double tick(double seconds) {
    time += seconds;
    for (const plugin::ComponentId pole : poles) must(world.move(pole, {{{0, 0, -time}}}));
    return milliseconds([&] { must(world.before_physics(seconds)); });
  }

  std::vector<double> play(double rate, double seconds) {
    std::vector<double> costs(static_cast<std::size_t>(rate * seconds));
    for (double& cost : costs) cost = tick(1 / rate);
    return costs;
  }

  // The furthest that any particle is drawn from where its last two places would have put it, m.
  double greatest_jolt(int frames) {
    std::vector<std::array<Points, 2>> past(flags.size());
    double greatest = 0;
    for (int frame = 0; frame < frames; ++frame) {
      tick(1 / 60.0);
      for (std::size_t i = 0; i < flags.size(); ++i) {
        Points now = points_of(world.solver(), must(world.parts(flags[i])).actor);
        for (std::size_t k = 0; frame >= 2 && k < now.size(); ++k)
          greatest = std::max(greatest, length(now[k] - past[i][1][k] * 2.0 + past[i][0][k]));
        past[i] = {std::move(past[i][1]), std::move(now)};
      }
    }
    return greatest;
  }

  plugin::Module module = must(plugin::Module::create());
  plugin::World world = must(plugin::World::create(module, {.threads = 1}));
  std::vector<plugin::ComponentId> flags;
  std::vector<plugin::ComponentId> poles;
  double time = 0;
};

double mean_of(const std::vector<double>& costs) {
  return std::reduce(costs.begin(), costs.end()) / static_cast<double>(costs.size());
}

// The two rates take turns, so that a busy host slows both alike. The same frames are played three times, and each
// keeps its least cost, since the machine's own pauses are not Supple's.
std::array<std::vector<double>, 2> frame_costs(std::array<double, 2> rates) {
  std::array<std::vector<double>, 2> least;
  for (int round = 0; round < 3; ++round) {
    std::array<Parade, 2> parades;
    std::array<std::vector<double>, 2> costs;
    for (std::size_t i = 0; i < 2; ++i) parades[i].play(rates[i], 1);
    for (std::size_t turn = 0; turn < 24; ++turn)
      std::ranges::copy(parades[turn % 2].play(rates[turn % 2], 0.25), std::back_inserter(costs[turn % 2]));
    if (round == 0) least = costs;
    for (std::size_t i = 0; i < 2; ++i)
      std::ranges::transform(least[i], costs[i], least[i].begin(), [](double a, double b) { return std::min(a, b); });
  }
  for (std::vector<double>& costs : least) std::ranges::sort(costs);
  return least;
}

void bench_rates(Report& report) {
  Report::heading("50 different flags, carried through a wind, at 60 Hz and at 144 Hz");
  const auto [slow, fast] = frame_costs({60, 144});
  Report::figure("a frame at 60 Hz", median(slow), "ms");
  Report::figure("a frame at 144 Hz", median(fast), "ms");
  Report::figure("the worst frame at 144 Hz", fast.back(), "ms");
  report.at_most("its 99th percentile, of a frame at 60 Hz", 100 * fast[fast.size() * 99 / 100] / median(slow), 60,
                 "%");
  report.at_most("a simulated second, against 60 Hz", mean_of(fast) * 144 / (mean_of(slow) * 60), 1.3, "x");
}

void bench_budget(Report& report) {
  Report::heading("The same flags with half the time that they want, and culled");
  Parade parade;
  parade.play(60, 1);
  const double wanted = median(parade.play(60, 2));
  const double calm = parade.greatest_jolt(120);
  must(parade.world.set_budget(static_cast<float>(wanted / 2)));
  const double lowered = parade.greatest_jolt(120);
  const std::vector<double> costs = parade.play(60, 5);
  Report::figure("the budget", wanted / 2, "ms");
  Report::figure("the worst tick", std::ranges::max(costs), "ms");
  report.at_most("the median tick is off the budget by", 100 * std::abs(median(costs) / (wanted / 2) - 1), 15, "%");
  report.at_most("the greatest jolt while levels drop, against none", lowered / calm, 1.5, "x");
  must(parade.world.set_budget({}));
  for (const plugin::ComponentId flag : parade.flags) must(parade.world.set_culled(flag, true));
  report.at_most("a tick with all culled, of one with none", 100 * median(parade.play(60, 1)) / wanted, 1, "%");
}

// Each returns what adding its things, five steps and removing them cost.
double beads_on_a_rope(std::uint32_t count) {
  // It hangs, since a rope that swings takes more Newton steps as it grows heavier, up to `most_iterations`.
  Solver solver = must(Solver::create(wakeful()));
  const ActorId rope =
      hang(solver, must(cook(bare_rope({}, {0, -0.2F * static_cast<float>(count), 0}, count))), "start");
  return milliseconds([&] {
    for (std::uint32_t i = 1; i <= count; ++i) {
      const ColliderId bead = must(solver.add_body({{{{0, -0.2 * i, 0}}, {}, *Shape::sphere(0.03F)}, {.mass = 0.1F}}));
      must(solver.attach({.selection = {rope, "", {i}}, .collider = bead}));
    }
    run(solver, 5);
    must(solver.remove_actor(rope));
  });
}

double zones_and_actors(std::uint32_t count) {
  Solver solver = must(Solver::create(wakeful()));
  const Cooked sheet = must(cook(bare_sheet(3, 0.3F)));
  return milliseconds([&] {
    std::vector<std::pair<ActorId, ZoneId>> pairs;
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::uint32_t row = i / 100;
      const DVec3 place = {3.0 * (i % 100), 0, 3.0 * row};
      pairs.emplace_back(hang(solver, sheet, "near", {place}), must(solver.add_zone({.position = place})));
    }
    run(solver, 5);
    for (const auto& [actor, zone] : pairs) {
      must(solver.remove_zone(zone));
      must(solver.remove_actor(actor));
    }
  });
}

void bench_growth(Report& report, std::string_view what, double (*cost)(std::uint32_t), std::uint32_t count) {
  Report::heading(what);
  const auto least = [&](std::uint32_t size) { return std::min({cost(size), cost(size), cost(size)}); };
  const double whole = least(count);
  Report::figure("adding them, five steps, and removing them", whole, "ms");
  report.at_most("against a quarter as many; linear is 4", whole / least(count / 4), 6, "x");
}

}  // namespace

void bench_frames(Report& report) {
  bench_rates(report);
  bench_budget(report);
  bench_growth(report, "4,000 bodies on one rope", beads_on_a_rope, 4000);
  bench_growth(report, "10,000 zones, with an actor in each", zones_and_actors, 10000);
}

}  // namespace supple::bench
