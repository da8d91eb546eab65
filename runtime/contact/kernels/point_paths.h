// Each point is expected to follow a straight path through a few substeps. These see whether it does, and lay new ones.
#ifndef SUPPLE_POINT_PATHS_H
#define SUPPLE_POINT_PATHS_H

#include <bit>

#include "block.h"

namespace supple {

struct PathArrays {
  const Float4* positions;
  Float4* previous;  ///< `w` is the epoch of its path.
  Float4* from;      ///< `w` is how far it may stray before it could reach something that it has no pair with.
  Float4* to;        ///< `w` is its slack: how far it may stray before it could touch such a thing.
  /// The shares of the way that are over at the start and the end of the substep.
  float before;
  float after;
  /// The paths start anew, so only that of a point which stays put, and within its slack, still holds.
  bool restarts;
};

struct PathReport {
  std::uint32_t count = 0;  ///< Of the points that have strayed, or have got new paths.
  bool is_wild = false;     ///< One has blown up.
};

struct Straying {
  PathArrays paths;
  PathReport* report;
};

struct PathLaying {
  PathArrays paths;
  /// For each point: its least slack, the most that speed adds to that, and how far it may stray past its slack.
  const Float4* leeways;
  Float4* now;  ///< Receives where each path is at the start of the substep. `w` is one if it is new, or else zero.
  float epoch;
  float scale;  ///< Of every leeway.
  PathReport* report;
};

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

template <class R>
struct PointPath {
  HWY_INLINE PointPath(const PathArrays& paths, std::uint32_t point)
      : position(Lanes<R>::load(paths.positions + point).xyz),
        previous(Lanes<R>::load(paths.previous + point)),
        from(Lanes<R>::load(paths.from + point)),
        to(Lanes<R>::load(paths.to + point)) {}

  /// Whether it has strayed by less than the root of this share of what it may.
  HWY_INLINE auto holds(const PathArrays& paths, float share) const {
    const V3<R> along = to.xyz - from.xyz;
    const V3<R> early = previous.xyz - from.xyz - along * R(paths.before);
    const V3<R> late = position - from.xyz - along * R(paths.after);
    const R allowed = paths.restarts ? select(dot(along, along) > R(0), R(0), to.w) : from.w;
    return max(dot(early, early), dot(late, late)) < allowed * allowed * R(share);
  }

  V3<R> position;
  V4<R> previous;
  V4<R> from;
  V4<R> to;
};

template <>
struct Kernel<Straying> {
  template <class R>
  static HWY_INLINE void apply(const Straying& job, std::uint32_t point) {
    constexpr float wildest_move = 1e3;  // m
    const PointPath<R> path(job.paths, point);
    const std::uint32_t strayed = ~bits(path.holds(job.paths, 1)) & every_lane<R>;
    if (strayed == 0) return;
    job.report->count += static_cast<std::uint32_t>(std::popcount(strayed));
    const V3<R> move = path.position - path.previous.xyz;
    if (bits(dot(move, move) < R(wildest_move * wildest_move)) != every_lane<R>) job.report->is_wild = true;
  }
};

// Those that are well on their way out go too, to save a search in the next substep. A slow point is expected to stay
// put, which holds from one step to the next. A fast one is the more likely to stray, and gets more slack.
template <>
struct Kernel<PathLaying> {
  template <class R>
  static HWY_INLINE void apply(const PathLaying& job, std::uint32_t point) {
    using L = Lanes<R>;
    const PathArrays& paths = job.paths;
    PointPath<R> path(paths, point);
    const auto holds = path.holds(paths, 0.5F);
    if (const std::uint32_t laid = ~bits(holds) & every_lane<R>; laid != 0) {
      job.report->count += static_cast<std::uint32_t>(std::popcount(laid));
      const V3<R> leeway = L::load(job.leeways + point).xyz * R(job.scale);
      const V3<R> expected = (path.position - path.previous.xyz) * R(1 / (paths.after - paths.before));
      const R travel = sqrt(dot(expected, expected));
      const R slack = leeway.x + min(travel * R(0.1F), leeway.y);
      const V3<R> along = select(travel < slack * R(0.5F), splat<R>({}), expected);
      path.from = {select(holds, path.from.xyz, path.position - along * R(paths.after)),
                   select(holds, path.from.w, slack + leeway.z)};
      path.to = {select(holds, path.to.xyz, path.position + along * R(1 - paths.after)),
                 select(holds, path.to.w, slack)};
      L::store(path.from, paths.from + point);
      L::store(path.to, paths.to + point);
      L::store({path.previous.xyz, select(holds, path.previous.w, R(job.epoch))}, paths.previous + point);
    }
    L::store({path.from.xyz + (path.to.xyz - path.from.xyz) * R(paths.before), select(holds, R(0), R(1))},
             job.now + point);
  }
};

}  // namespace supple::HWY_NAMESPACE
#endif
