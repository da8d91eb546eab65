#include "report.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <numeric>

namespace supple::bench {

Outcome simulate(const ClothScene& scene, int frames, Engine& engine) {
  const testing::Points rest = testing::points_of(scene.blueprint.mesh);
  const testing::Edges edges = testing::edges_of(scene.blueprint.mesh);
  std::vector<double> times;
  double stretch = 0;
  std::size_t crossings = 0;
  for (int frame = 0; frame < frames; ++frame) {
    times.push_back(milliseconds([&] { engine.step(); }));
    stretch += testing::mean_stretch(rest, engine.points(), edges) / frames;
    if (!scene.blueprint.properties.material.self_collision || frame % 10 != 9) continue;
    testing::Soup soup;
    soup.add(scene.blueprint.mesh, engine.points());
    crossings += soup.crossings();
  }
  return {median(times),
          stretch,
          std::accumulate(times.begin(), times.end(), 0.0) / frames,
          std::ranges::max(engine.points(), {}, &DVec3::y).y,
          crossings,
          std::ranges::max(times)};
}

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

double milliseconds(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

double median_milliseconds(int repeats, const std::function<void()>& work) {
  std::vector<double> times(static_cast<std::size_t>(repeats));
  for (double& time : times) time = milliseconds(work);
  return median(times);
}

std::vector<Outcome> race(const ClothScene& scene, int frames, const std::vector<Contender>& contenders) {
  std::vector<Outcome> best(contenders.size(), {1e300, 0});
  const int rounds = std::ranges::max(contenders, {}, &Contender::rounds).rounds;
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < contenders.size(); ++i) {
      if (round >= contenders[i].rounds) continue;
      const Outcome outcome = simulate(scene, frames, *contenders[i].make());
      if (outcome.step_ms < best[i].step_ms) best[i] = outcome;
    }
  }
  for (std::size_t i = 0; i < contenders.size(); ++i) {
    fmt::print("  {:<46}{:>10.3f} ms   stretch {:.3g}%", contenders[i].name, best[i].step_ms, best[i].stretch * 100);
    if (scene.held == nullptr) fmt::print(", mean {:.3f} ms, top at {:.3f} m", best[i].mean_ms, best[i].top);
    if (scene.blueprint.properties.material.self_collision) fmt::print(", {} crossings", best[i].crossings);
    fmt::print("\n");
  }
  return best;
}

void Report::heading(std::string_view text) {
  fmt::print("\n{}\n", text);
  std::fflush(stdout);
}

void Report::figure(std::string_view what, double value, std::string_view unit) {
  fmt::print("  {:<46}{:>10.3f} {}\n", what, value, unit);
}

void Report::at_least(std::string_view what, double value, double target, std::string_view unit) {
  judge(what, value, unit, "least", target, value >= target);
}

void Report::at_most(std::string_view what, double value, double target, std::string_view unit) {
  judge(what, value, unit, "most", target, value <= target);
}

void Report::judge(std::string_view what, double value, std::string_view unit, std::string_view bound, double target,
                   bool met) {
  misses_ += met ? 0 : 1;
  fmt::print("  {:<46}{:>10.3f} {:<5}target at {} {}: {}\n", what, value, unit, bound, target, met ? "met" : "MISSED");
}

}  // namespace supple::bench
