#include "cluster_search.h"

#include <algorithm>

namespace supple {
namespace {

using Sought = SearchScene::Sought;

constexpr std::size_t fewest_shared_clusters = 64;

// Normals must turn by 180 degrees before a surface can meet itself. The angle between the axes, and the half angle of
// each, add up to less than 150 here, or 120 where points may stray from their paths.
bool are_flat(const NormalCone& a, const NormalCone& b, Sought sought) {
  if (a.cosine < 0 || b.cosine < 0) return false;
  const auto [most_cosine, most_sine] =
      sought == Sought::new_pairs ? std::pair(-0.5F, 0.8660254F) : std::pair(-0.8660254F, 0.5F);
  const float cosine = a.cosine * b.cosine - a.sine * b.sine;
  const float sine = a.sine * b.cosine + a.cosine * b.sine;
  return cosine > most_cosine && dot(a.axis, b.axis) > most_cosine * cosine + most_sine * sine;
}

// A strand's triangles are its segments again, for the points that are on no edge: a ball, or an actor of spheres.
bool points_meet_triangles(const ContactBody& points, const ContactBody& triangles) {
  if (triangles.actor == nullptr || !triangles.has_surface) return false;
  if (!triangles.actor->strand) return true;
  return points.actor != nullptr ? !points.has_surface : points.points.end - points.points.first == 1;
}

std::uint8_t tests_between(const ContactBody& a, const ContactBody& b, Sought sought) {
  if (sought == Sought::points_on_cloth)
    return a.is_sheet() && b.is_sheet() ? ClusterPair::points_of_a | ClusterPair::points_of_b : 0;
  const bool are_surfaces = a.has_surface && b.has_surface;
  const int crossings =
      are_surfaces && sought != Sought::new_pairs && sought != Sought::pairs ? ClusterPair::crossings : 0;
  if (sought == Sought::crossings) return static_cast<std::uint8_t>(crossings);
  return static_cast<std::uint8_t>(crossings | (points_meet_triangles(a, b) ? ClusterPair::points_of_a : 0) |
                                   (points_meet_triangles(b, a) ? ClusterPair::points_of_b : 0) |
                                   (are_surfaces ? ClusterPair::edges : 0) |
                                   (!a.has_surface && !b.has_surface ? ClusterPair::lone_points : 0));
}

}  // namespace

void ClusterSearch::get_ready(const SearchScene& scene) {
  const auto count = static_cast<std::uint32_t>(scene.clusters.list.size());
  traits_.assign(count, {});
  leaves_.assign(count, {});
  moving_.clear();
  bodies_.clear();
  between_actors_ = nullptr;
  for (std::uint32_t index = 0; index < scene.bodies.size(); ++index) {
    const ContactBody& body = scene.bodies[index];
    const bool has_cones = body.meets_itself && body.actor->data().type == ActorType::cloth;
    bodies_.push_back({has_cones ? &cluster_graph_of(*body.actor) : nullptr, body.yields()});
    if (body.actor != nullptr) actor_clusters_ = body.clusters.end;
    if (body.actor != nullptr && (index > 0 || body.meets_itself))
      between_actors_ = index > 0 ? &ContactRadii::to_actors : &ContactRadii::to_itself;
    for (std::uint32_t cluster = body.clusters.first; cluster < body.clusters.end; ++cluster) {
      Traits& own = traits_[cluster] = {index};
      if (body.moves()) moving_.push_back(cluster);
      const auto members = scene.clusters.members_of(scene.clusters.list[cluster]);
      for (const std::uint32_t point : members.first(body.actor != nullptr ? members.size() : 1)) {
        const ContactRadii radii = body.radii_at(point);
        own.radii = {std::max(own.radii.to_colliders, radii.to_colliders),
                     std::max(own.radii.to_actors, radii.to_actors), std::max(own.radii.to_itself, radii.to_itself)};
      }
    }
  }
  collider_excess_ = 0;
  for (const Traits& own : std::span(traits_).first(between_actors_ != nullptr ? actor_clusters_ : 0))
    collider_excess_ = std::max(collider_excess_, own.radii.to_colliders - own.radii.*between_actors_);
  cones_.resize(actor_clusters_);
  actors_.reset(actor_clusters_);
  colliders_.reset(count - actor_clusters_);
  for (std::uint32_t cluster = actor_clusters_; cluster < count; ++cluster) measure(scene, cluster);
  colliders_.refit(0, count - actor_clusters_);
  is_ready_ = true;
}

float ClusterSearch::halo_of(const SearchScene& scene, std::uint32_t cluster, float ContactRadii::*radius) const {
  if (scene.sought == Sought::crossings) return 1e-6F;
  return traits_[cluster].radii.*radius * (cluster < actor_clusters_ ? scene.scale : 1) + traits_[cluster].slack;
}

// Returns the work that it took.
std::size_t ClusterSearch::measure(const SearchScene& scene, std::uint32_t cluster) {
  const BoxKernels& kernels = scene.context.kernels.boxes;
  Traits& own = traits_[cluster];
  const ContactBody& body = scene.bodies[own.body];
  const ClusterBounds bounds =
      kernels.bound(scene.clusters.members_of(scene.clusters.list[cluster]), scene.from, scene.to);
  const bool follows_paths = scene.sought == Sought::new_pairs;
  PairSearch::Leaf& leaf =
      leaves_[cluster] = {bounds.box, bounds.box, 0, follows_paths ? bounds.most_from > 0 : body.actor != nullptr,
                          !follows_paths || bounds.least_from > 0};
  own.slack = follows_paths ? bounds.most_to : 0;
  if (leaf.is_new && !leaf.is_all_new)
    leaf.new_box = kernels.bound_new(scene.clusters.elements_of(scene.clusters.list[cluster]), scene.from, scene.to);
  if (body.actor == nullptr) {
    colliders_.set(cluster - actor_clusters_, bounds.box, halo_of(scene, cluster, &ContactRadii::to_colliders));
    return work::cluster;
  }
  actors_.set(cluster, bounds.box,
              halo_of(scene, cluster, between_actors_ != nullptr ? between_actors_ : &ContactRadii::to_colliders));
  own.last_cone = cones_[cluster];
  const ClusterGraph* graph = bodies_[own.body].graph;
  if (graph == nullptr || !leaves_[cluster].is_new) return work::cluster;
  cones_[cluster] = kernels.fit_cone(graph->covers[cluster - body.clusters.first], scene.from + body.points.first,
                                     scene.to + body.points.first);
  return work::cluster + work::cone;
}

// Returns nothing if the two cannot meet.
std::optional<ClusterPair> ClusterSearch::pair_of(const SearchScene& scene, std::uint32_t a, std::uint32_t b) const {
  const ContactBody& first = scene.bodies[traits_[a].body];
  const ContactBody& second = scene.bodies[traits_[b].body];
  if (!first.meets(second, scene.context.settings)) return {};
  const auto radius = first.radius_against(second);
  const float margin = halo_of(scene, a, radius) + halo_of(scene, b, radius);
  ClusterPair pair = {a,
                      b,
                      margin,
                      margin,
                      tests_between(first, second, scene.sought),
                      &first == &second,
                      scene.sought == Sought::new_pairs};
  if (bodies_[traits_[a].body].yields && bodies_[traits_[b].body].yields && scene.sought != Sought::crossings) {
    pair.edge_margin -= (traits_[a].radii.*radius + traits_[b].radii.*radius) * scene.scale * (1 - core_share);
    if (first.actor == nullptr || second.actor == nullptr) pair.margin = pair.edge_margin;
  }
  return pair.tests != 0 ? std::optional(pair) : std::nullopt;
}

// A pair that was too flat at the last search has had none of its elements tested.
void ClusterSearch::consider_adjoining(const SearchScene& scene, std::uint32_t a, std::uint32_t b,
                                       std::vector<ClusterPair>& out) const {
  if ((b < a && leaves_[b].is_new) || are_flat(cones_[a], cones_[b], scene.sought)) return;
  std::optional<ClusterPair> pair = pair_of(scene, a, b);
  if (!pair) return;
  pair->only_new = pair->only_new && !are_flat(traits_[a].last_cone, traits_[b].last_cone, scene.sought);
  if (leaves_[a].box.meets(leaves_[b].box, pair->margin)) out.push_back(*pair);
}

// If the new elements of each are near the other, the first of the two lists them.
void ClusterSearch::consider_distant(const SearchScene& scene, std::uint32_t a, std::uint32_t b, bool are_strangers,
                                     std::vector<ClusterPair>& out) const {
  const bool comes_second = b < a && leaves_[b].is_new;
  if (comes_second && leaves_[b].is_all_new) return;
  std::optional<ClusterPair> pair = pair_of(scene, a, b);
  if (!pair || !leaves_[a].new_box.meets(leaves_[b].box, pair->margin) ||
      (comes_second && leaves_[b].new_box.meets(leaves_[a].box, pair->margin)))
    return;
  pair->may_share_corners = pair->may_share_corners && !are_strangers;
  out.push_back(*pair);
}

// Returns the work that it took.
std::size_t ClusterSearch::query(const SearchScene& scene, std::uint32_t cluster, std::vector<ClusterPair>& out) const {
  const std::size_t before = out.size();
  const SlotRange own = scene.bodies[traits_[cluster].body].clusters;
  const ClusterGraph* graph = bodies_[traits_[cluster].body].graph;
  const auto has_cover = [&](std::uint32_t one) {
    return graph != nullptr && one >= own.first && one < own.end && !graph->covers[one - own.first].empty();
  };
  const std::span<const std::uint32_t> neighbours =
      has_cover(cluster) ? graph->neighbours[cluster - own.first] : std::span<const std::uint32_t>();
  for (const std::uint32_t other : neighbours) consider_adjoining(scene, cluster, own.first + other, out);
  std::size_t count = neighbours.size();
  const auto visit = [&](std::uint32_t other) {
    ++count;
    bool adjoins = false;
    for (const std::uint32_t one : neighbours) adjoins |= own.first + one == other;
    if (!adjoins) consider_distant(scene, cluster, other, !neighbours.empty() && has_cover(other), out);
  };
  const BoxKernels& kernels = scene.context.kernels.boxes;
  const SweptBox& box = leaves_[cluster].new_box;
  const float halo = halo_of(scene, cluster, &ContactRadii::to_colliders);
  if (cluster >= actor_clusters_) {
    if (!is_all_new_) actors_.for_each_near(kernels, box, halo + collider_excess_, 0, visit);
  } else {
    if (between_actors_ != nullptr)
      actors_.for_each_near(kernels, box, halo_of(scene, cluster, between_actors_), is_all_new_ ? cluster : 0, visit);
    colliders_.for_each_near(kernels, box, halo, 0, [&](std::uint32_t leaf) { visit(actor_clusters_ + leaf); });
  }
  return count * work::near_cluster + (out.size() - before) * work::cluster_pair;
}

bool ClusterSearch::find_candidates(const SearchScene& scene) {
  if (!is_ready_) get_ready(scene);
  chunks_.resize(chunk_count(scene.workers));
  WorkerGroup* const workers = moving_.size() >= fewest_shared_clusters ? scene.workers : nullptr;
  share_out(workers, chunks_.size(), [&](std::uint32_t chunk) {
    std::size_t units = 0;
    for (const std::uint32_t cluster : share_of(std::span(moving_), chunk)) units += measure(scene, cluster);
    scene.meter.spend(units);
  });
  actors_.refit(0, actor_clusters_);
  if (moving_.size() > actor_clusters_)
    colliders_.refit(moving_[actor_clusters_] - actor_clusters_, moving_.back() + 1 - actor_clusters_);
  is_all_new_ = std::ranges::all_of(std::span(leaves_).first(actor_clusters_), &PairSearch::Leaf::is_all_new);
  share_out(workers, chunks_.size(), [&](std::uint32_t chunk) {
    constexpr std::size_t instalment = 10'000;
    std::vector<ClusterPair>& out = chunks_[chunk].candidates;
    out.clear();
    std::size_t units = 0;
    for (const std::uint32_t cluster : share_of(std::span(moving_), chunk)) {
      if (leaves_[cluster].is_new) units += query(scene, cluster, out);
      if (units > instalment && !scene.meter.spend(std::exchange(units, 0))) return;
    }
    scene.meter.spend(units);
  });
  if (scene.meter.is_spent()) return false;
  candidates_.clear();
  for (const Chunk& chunk : chunks_)
    candidates_.insert(candidates_.end(), chunk.candidates.begin(), chunk.candidates.end());
  fit_elements(scene);
  return true;
}

// Only the clusters that are in a pair get boxes for their elements.
void ClusterSearch::fit_elements(const SearchScene& scene) {
  fitted_.clear();
  std::uint32_t count = 0;
  for (const ClusterPair& pair : candidates_) {
    for (const std::uint32_t cluster : {pair.a, pair.b}) {
      const std::uint32_t place = traits_[cluster].fitted_at;
      if (place < fitted_.size() && fitted_[place] == cluster) continue;
      traits_[cluster].fitted_at = static_cast<std::uint32_t>(fitted_.size());
      fitted_.push_back(cluster);
      const auto& starts = scene.clusters.list[cluster].starts;
      leaves_[cluster].first_box = std::exchange(count, count + starts[3] - starts[0]);
    }
  }
  if (boxes_.size() < count) boxes_.resize(count);
  scene.meter.spend(count * work::fitted_block);
  share_out(
      fitted_.size() >= fewest_shared_clusters ? scene.workers : nullptr, chunks_.size(), [&](std::uint32_t chunk) {
        for (const std::uint32_t cluster : share_of(std::span(fitted_), chunk)) {
          scene.context.kernels.boxes.fit(scene.clusters.elements_of(scene.clusters.list[cluster]), scene.from,
                                          scene.to, leaves_[cluster].box.drift(), &boxes_[leaves_[cluster].first_box]);
        }
      });
}

bool ClusterSearch::find_elements(const SearchScene& scene, std::span<const ClusterPair> pairs,
                                  FoundPairs& found) const {
  for_each_item(found.lists, [](auto& list) { list.clear(); });
  found.box_tests = found.exact_tests = 0;
  scene.context.kernels.find_pairs({scene.clusters, leaves_.data(), boxes_.data(), scene.from, scene.to}, pairs, found);
  scene.meter.spend(found.box_tests * work::box_test + found.exact_tests * work::exact_test);
  return scene.meter.add_pairs(found.size());
}

}  // namespace supple
