#include "cluster_search.h"

#include <algorithm>

namespace supple {

void ClusterSearch::reset(const ContactSpace& space) {
  from_.assign(space.positions.size(), {});
  to_.assign(space.positions.size(), {});
  disturbed_.assign(space.positions.size(), 1);
  strayings_.assign(space.positions.size(), 0);
  slacks_.assign(space.positions.size(), 1);
  epochs_.assign(space.positions.size(), 0);
  epoch_ = 0;
  any_disturbed_ = true;
  new_lanes_.resize(space.clusters.elements.size());
  states_.assign(space.clusters.list.size(), {});
  boxes_.resize(space.clusters.elements.size());
  for (std::uint32_t body = 0; body < space.bodies.size(); ++body) {
    const SlotRange range = space.bodies[body].clusters;
    for (std::uint32_t cluster = range.first; cluster < range.end; ++cluster) states_[cluster].body = body;
  }
}

// The square of how far it is from its path, over the square of its slack.
float ClusterSearch::straying(const ContactSpace& space, std::uint32_t point, float before, float after) const {
  const Float4 along = to_[point] - from_[point];
  const Vec3 early = (space.previous[point] - from_[point] - along * Float4{before, before, before, 0}).xyz();
  const Vec3 late = (space.positions[point] - from_[point] - along * Float4{after, after, after, 0}).xyz();
  return std::max(dot(early, early), dot(late, late)) / (slacks_[point] * slacks_[point]);
}

// A slow point is expected to stay put, which holds from one step to the next. A fast one is the more likely to
// stray, and gets more slack.
void ClusterSearch::lay_path(const ContactSpace& space, std::uint32_t point, float before, float after) {
  const Vec3 now = space.positions[point].xyz();
  Vec3 along = (now - space.previous[point].xyz()) / (after - before);
  const float usual = space.slacks[point];
  const float travel = length(along);
  const float slack = slacks_[point] = usual + std::min(travel * 0.1F, usual * 0.75F);
  if (travel < slack / 2) along = {};
  epochs_[point] = epoch_;
  from_[point] = with_w(now - along * after, space.radii[point] + slack);
  to_[point] = with_w(now + along * (1 - after), space.self_radii[point] + slack);
}

bool ClusterSearch::follow(const StepContext& context, const ContactSpace& space, int substep) {
  const float before = context.share_at(substep);
  const float after = context.share_at(substep + 1);
  const bool new_step = std::exchange(last_time_, context.time) != context.time;
  bool any = std::exchange(any_disturbed_, false);
  for (const ContactBody& body : space.bodies) {
    if (body.actor == nullptr && !body.collider.kinematic) continue;
    for (std::uint32_t point = body.points.first; point < body.points.end; ++point) {
      const bool expired = new_step && from_[point].xyz() != to_[point].xyz();
      strayings_[point] = expired ? 2 : straying(space, point, before, after);
      any = any || strayings_[point] > 1;
    }
  }
  if (!any) return false;
  ++epoch_;

  // Those that are well on their way out go now too, to save a search in the next substep.
  for (std::uint32_t point = 0; point < disturbed_.size(); ++point) {
    if (strayings_[point] > 0.5F) disturbed_[point] = 1;
    if (disturbed_[point] != 0) lay_path(space, point, before, after);
  }
  for (std::uint32_t cluster = 0; cluster < states_.size(); ++cluster) {
    const auto members = space.clusters.members_of(space.clusters.list[cluster]);
    states_[cluster].changed =
        std::any_of(members.begin(), members.end(), [&](std::uint32_t point) { return disturbed_[point] != 0; });
    if (states_[cluster].changed) measure(space, cluster);
  }
  std::fill(disturbed_.begin(), disturbed_.end(), 0);
  return true;
}

void ClusterSearch::measure(const ContactSpace& space, std::uint32_t cluster) {
  State& state = states_[cluster];
  Box from = empty_box;
  Box to = empty_box;
  state.halo = state.self_halo = 0;
  for (const std::uint32_t point : space.clusters.members_of(space.clusters.list[cluster])) {
    from = merged(from, from_[point].xyz());
    to = merged(to, to_[point].xyz());
    state.halo = std::max(state.halo, from_[point].w);
    state.self_halo = std::max(state.self_halo, to_[point].w);
  }
  const auto sides = [](const Box& box) {
    return std::array{box.min.x, box.min.y, box.min.z, -box.max.x, -box.max.y, -box.max.z};
  };
  state.box = {sides(from), sides(to)};
  state.reach = grown(merged(from, to), state.halo);
  state.fitted = false;
}

// Leaves out clusters that are clear of every body that theirs can meet.
void ClusterSearch::choose_clusters(const StepContext& context, const ContactSpace& space) {
  body_boxes_.assign(space.bodies.size(), empty_box);
  for (const State& state : states_) body_boxes_[state.body] = merged(body_boxes_[state.body], state.reach);
  chosen_.clear();
  chosen_boxes_.clear();
  for (std::size_t index = 0; index < space.bodies.size(); ++index) {
    const ContactBody& body = space.bodies[index];
    rivals_.clear();
    // Actors come first, and colliders meet nothing else.
    for (std::size_t other = 0;
         other < space.bodies.size() && (body.actor != nullptr || space.bodies[other].actor != nullptr); ++other) {
      if (overlap(body_boxes_[index], body_boxes_[other]) && space.meet(context, body, space.bodies[other]))
        rivals_.push_back(body_boxes_[other]);
    }
    for (std::uint32_t cluster = body.clusters.first; cluster < body.clusters.end; ++cluster) {
      const Box& reach = states_[cluster].reach;
      if (std::none_of(rivals_.begin(), rivals_.end(), [&](const Box& rival) { return overlap(reach, rival); }))
        continue;
      chosen_.push_back(cluster);
      chosen_boxes_.push_back(reach);
    }
  }
}

void ClusterSearch::fit(const BoxKernels& kernels, const Clusters& clusters, std::uint32_t cluster) {
  if (std::exchange(states_[cluster].fitted, true)) return;
  for (std::uint32_t block = clusters.list[cluster].starts[0]; block < clusters.list[cluster].starts[3]; ++block) {
    const Elements& elements = clusters.elements[block];
    kernels.fit(elements, from_.data(), to_.data(), boxes_[block]);
    std::uint32_t lanes = 0;
    for (const auto& corners : elements.corners) {
      for (std::uint32_t lane = 0; lane < block_lanes; ++lane)
        lanes |= (epochs_[corners[lane]] == epoch_ ? 1U : 0U) << lane;
    }
    new_lanes_[block] = static_cast<std::uint8_t>(lanes);
  }
}

std::span<const ClusterSearch::CandidatePair> ClusterSearch::candidates(const StepContext& context,
                                                                        const ContactSpace& space, bool only_new) {
  choose_clusters(context, space);
  tree_.rebuild(chosen_boxes_, centres_);
  candidates_.clear();
  const auto asks = [&](std::uint32_t cluster) { return !only_new || states_[cluster].changed; };
  for (const std::uint32_t a : chosen_) {
    if (!asks(a)) continue;
    const State& first = states_[a];
    tree_.for_each_near(first.reach, [&](std::uint32_t item) {
      const std::uint32_t b = chosen_[item];
      const State& second = states_[b];
      if (b < a && asks(b)) return;
      const CandidatePair candidate = {
          a,
          b,
          &space.bodies[first.body],
          &space.bodies[second.body],
          first.body == second.body ? first.self_halo + second.self_halo : first.halo + second.halo,
          only_new};
      if (!first.box.meets(second.box, candidate.margin) || !space.meet(context, *candidate.body_a, *candidate.body_b))
        return;
      fit(context.kernels.boxes, space.clusters, a);
      fit(context.kernels.boxes, space.clusters, b);
      candidates_.push_back(candidate);
    });
  }
  return candidates_;
}

}  // namespace supple
