// Catch2, in version 2 or 3, and the shared scenes.
#pragma once

#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_approx.hpp>
#include <catch2/catch_session.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>
using Catch::Approx;
#else
#include <catch2/catch.hpp>
#endif

#include <algorithm>
#include <string>

#include "scenes.h"

using namespace supple;
using namespace supple::testing;

inline constexpr double gravity = 9.81;

/// SUPPLE_SEEDS asks for a longer search.
inline std::uint64_t seeds_or(std::uint64_t usual) {
  const char* const asked = std::getenv("SUPPLE_SEEDS");  // NOLINT(concurrency-mt-unsafe)
  return asked != nullptr ? std::strtoull(asked, nullptr, 10) : usual;
}

inline Approx within(double expected, double share) { return Approx(expected).epsilon(share); }

inline DVec3 centre_of(const Points& points) {
  DVec3 sum;
  for (const DVec3 point : points) sum += point;
  return sum / static_cast<double>(points.size());
}

inline double lowest(const Points& points) { return std::ranges::min(points, {}, &DVec3::y).y; }
inline double highest(const Points& points) { return std::ranges::max(points, {}, &DVec3::y).y; }

inline double farthest_move(const Points& from, const Points& to, DVec3 shift = {}) {
  double most = 0;
  for (std::size_t i = 0; i < from.size(); ++i) {
    const double move = length(to[i] - from[i] - shift);
    if (!(move <= most)) most = std::isnan(move) ? HUGE_VAL : move;
  }
  return most;
}

inline bool has(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

inline Solver weightless(SolverDefinition definition = wakeful()) {
  definition.settings.gravity = {};
  return must(Solver::create(definition));
}

/// Upright, with its `near` edge on top.
inline Pose upright(DVec3 position = {}) { return {position, Quat::from_degrees({90, 0, 0})}; }
