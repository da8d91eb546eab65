#include "paths.h"

namespace supple {
namespace {

// A sheet may stray so far that its core is all but used up. Its pairs then push it back gently.
Float4 leeway_of(const ContactBody& body, std::uint32_t point, float first_edge) {
  if (body.actor == nullptr) return {0.05F * first_edge, 0.3F * first_edge, 0, 0};
  const float edge = body.actor->data().spacings[point - body.points.first] + 2e-4F;
  if (!body.is_sheet()) return {0.05F * edge, 0.04F * edge, 0, 0};
  const ContactRadii radii = body.radii_at(point);
  const float radius = body.meets_itself ? radii.to_itself : radii.to_actors;
  return {std::max(0.2F * radius, 0.02F * edge), 0.03F * edge, (core_share - least_clearance) * radius, 0};
}

}  // namespace

void Paths::reset(ContactSpace& space) {
  to_ = space.previous;
  for (Float4& point : to_) point.w = 0;
  from_ = to_;
  for (const auto& [body, points] : space.tiles) {
    for (std::uint32_t point = points.first; point < points.end; ++point) disturb(point);
  }
  now_.clear();
  restart_epochs(space);
}

void Paths::derive(const ContactSpace& space) {
  now_ = to_;
  leeways_.resize(to_.size());
  const float first_edge = space.bodies[0].actor->data().spacings[0] + 2e-4F;
  for (const auto& [body, points] : space.tiles) {
    for (std::uint32_t point = points.first; point < points.end; ++point)
      leeways_[point] = leeway_of(*body, point, first_edge);
  }
}

void Paths::restart_epochs(ContactSpace& space) {
  epoch_ = 0;
  for (const auto& [body, points] : space.tiles) {
    for (std::uint32_t point = points.first; point < points.end; ++point) space.previous[point].w = 0;
  }
}

// Where points keep leaving their paths, long ones only list pairs that never meet.
bool Paths::begin_substep(int substep, int substeps) {
  const bool continues = substep != 0 && substep == substep_ + 1 && substep < leg_end_;
  substep_ = substep;
  restarts_ = !continues;
  if (continues) return false;
  if (relaid_ > 0.4F) leg_length_ = (std::min(leg_length_, substeps) + 1) / 2;
  if (relaid_ < 0.15F) leg_length_ = std::min(2 * leg_length_, longest_leg);
  relaid_ = 0;
  const int left = substeps - substep;
  const int legs = (left + leg_length_ - 1) / leg_length_;
  leg_start_ = substep;
  leg_end_ = substep + (left + legs - 1) / legs;
  return true;
}

PathArrays Paths::arrays_in(ContactSpace& space) {
  const auto share = [&](int substep) {
    return static_cast<float>(substep - leg_start_) / static_cast<float>(leg_end_ - leg_start_);
  };
  return {space.positions.data(), space.previous.data(), from_.data(), to_.data(),
          share(substep_),        share(substep_ + 1),   restarts_};
}

template <class Run>
PathReport Paths::for_each_tile(const ContactSpace& space, WorkerGroup* workers, const Run& run) {
  reports_.resize(space.tiles.size());
  share_out(workers, space.tiles.size(), [&](std::uint32_t tile) {
    PathReport own;
    run(space.tiles[tile].points, own);
    reports_[tile] = own;
  });
  PathReport all;
  for (const PathReport& one : reports_) all = {all.count + one.count, all.is_wild || one.is_wild};
  return all;
}

PathReport Paths::follow(const Kernels& kernels, ContactSpace& space, WorkerGroup* workers) {
  const PathArrays arrays = arrays_in(space);
  const PathReport report = for_each_tile(space, workers, [&](SlotRange points, PathReport& own) {
    kernels.apply(Straying{arrays, &own}, points);
  });
  restarts_ = restarts_ && report.count != 0;
  return report;
}

std::uint32_t Paths::lay(const Kernels& kernels, ContactSpace& space, WorkerGroup* workers, float scale) {
  if (now_.empty()) derive(space);
  const PathArrays arrays = arrays_in(space);
  epoch_ += 1;
  const std::uint32_t count =
      for_each_tile(space, workers, [&](SlotRange points, PathReport& own) {
        kernels.apply(PathLaying{arrays, leeways_.data(), now_.data(), epoch_, scale, &own}, points);
      }).count;
  if (!std::exchange(restarts_, false)) relaid_ += static_cast<float>(count) / static_cast<float>(space.cloth_points);
  is_disturbed_ = false;
  return count;
}

}  // namespace supple
