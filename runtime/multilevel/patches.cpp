#include "patches.h"

#include <algorithm>
#include <optional>

namespace supple::multilevel {
namespace {

// The most that normals may tilt along an axis of a patch, as the mean of the sine squared.
constexpr double most_tilt = 0.1;
// Flattening lengthens a chord by half of that. This leaves a margin.
constexpr double slack_for_tilt = 0.75;
// A patch whose spread across is less than this share of that along it is stiff along one axis.
constexpr double least_aspect = 0.15;
constexpr std::size_t most_members = 24;
// An explicit step from predicted positions is stable while its greatest eigenvalue is below 4/3.
constexpr double greatest_eigenvalue = 1.3;

// Axes in the rest shape, each as long as a unit along it would be if the patch were laid flat.
struct Chart {
  DVec3 u;
  std::optional<DVec3> v;
  bool is_narrow = false;  // It is fitted along both, and is stiff only along u.
};

struct Spread {
  double value;
  DVec3 axis;
};

// The greatest first.
std::array<Spread, 3> spreads_of(const DMat3& tensor) {
  const auto [values, axes] = principal_axes(tensor);
  std::array<Spread, 3> all = {{{values.x, axes.columns[0]}, {values.y, axes.columns[1]}, {values.z, axes.columns[2]}}};
  for (const std::size_t i : {0U, 1U, 0U}) {
    if (all[i].value < all[i + 1].value) std::swap(all[i], all[i + 1]);
  }
  return all;
}

class Fit {
 public:
  Fit(const NodeGraph& graph, std::uint32_t own) : nodes_(graph.nodes), own_(graph.nodes[own]) {
    add(own, 4 * own_.area, 1);
    for (const std::uint32_t other :
         graph.neighbours[own].first(std::min(graph.neighbours[own].size(), most_members))) {
      const DVec3 arm = nodes_[other].rest - own_.rest;
      add(other, nodes_[other].area / (1 + dot(arm, arm) / own_.area), 0.5);
    }
    centre_ = centre_ / weight_;
    for (const auto [node, weight] : members_)
      spread_ = spread_ + DMat3::outer((nodes_[node].rest - centre_) * weight, nodes_[node].rest - centre_);
  }

  // Appends its gradients, and has one of zero if it is of no use.
  Patch make(std::vector<Gradient>& gradients) const {
    Patch patch = {.area = static_cast<float>(own_.area),
                   .particle_mass = static_cast<float>(own_.particle_mass / own_.area),
                   .compliance = static_cast<float>(std::min(own_.compliance / own_.area, 1e30))};
    std::optional<Chart> chart = can_open_ ? std::nullopt : choose_axes();
    if (!chart) {
      gradients.push_back({members_[0].node});
      return patch;
    }
    follow_threads(*chart, patch);
    const DVec3 u = flattened(chart->u, *chart);
    const DVec3 v = chart->v ? flattened(*chart->v, *chart) : DVec3{};
    const double uu = dot(u, spread_ * u);
    const double uv = dot(u, spread_ * v);
    const double vv = chart->v ? dot(v, spread_ * v) : 1;
    std::array<double, 2> mobilities{};
    for (const auto [node, weight] : members_) {
      const DVec3 arm = (nodes_[node].rest - centre_) * (weight / (uu * vv - uv * uv));
      const Gradient& own = gradients.emplace_back(Gradient{
          node, dot(arm, u) * vv - dot(arm, v) * uv, chart->is_narrow ? 0 : dot(arm, v) * uu - dot(arm, u) * uv});
      mobilities[0] += own.u * own.u / nodes_[node].mass;
      mobilities[1] += own.v * own.v / nodes_[node].mass;
    }
    patch.most_stiffness = static_cast<float>(1 / (own_.area * std::max(mobilities[0], mobilities[1])));
    return patch;
  }

 private:
  void add(std::uint32_t node, double weight, double share) {
    members_.push_back({node, weight});
    weight_ += weight;
    centre_ += nodes_[node].rest * weight;
    whole_.add(nodes_[node], share);
    can_open_ = can_open_ || nodes_[node].can_open;
  }

  // Along its own principal axes, so that nothing across them leaks into the fit.
  std::optional<Chart> choose_axes() const {
    const auto [major, minor, normal] = spreads_of(spread_);
    const auto is_straight = [&](DVec3 axis) { return dot(axis, whole_.normals * axis) < most_tilt * whole_.area; };
    const bool is_long_enough = major.value > 0.02 * weight_ * own_.area;
    if (!is_long_enough || !is_straight(major.axis) || folding() > most_tilt || whole_.concavity > 1) return {};
    const bool is_narrow = minor.value < least_aspect * major.value;
    if (is_narrow && (minor.value < 0.01 * major.value || !is_straight(minor.axis))) return Chart{major.axis, {}, true};
    if (!is_straight(minor.axis)) return {};
    // Two rows of nodes in a ribbon are seldom quite symmetric, and its borders show better which way it runs.
    const DVec3 border = square_to(spreads_of(whole_.tangents)[0].axis, normal.axis);
    const bool follows_border = is_narrow && whole_.tangents.trace() > 0 && std::abs(dot(border, major.axis)) > 0.9;
    const DVec3 u = follows_border ? normalized(border) : major.axis;
    return Chart{u, cross(normal.axis, u), is_narrow};
  }

  // Twice the share of it that is turned right over, which n nᵀ does not show. A tube has no side to be turned from.
  double folding() const {
    const auto [normal, across, along] = spreads_of(whole_.normals * (1 / whole_.area));
    if (across.value > most_tilt) return 0;
    return std::max(std::sqrt(std::max(normal.value, 0.0)) - length(whole_.normal) / whole_.area, 0.0);
  }

  // Nothing that the cloth can do without stretching may look like strain: flattening a curve, opening a fold, or
  // twisting a hollow border or a curved ribbon straight.
  DVec3 flattened(DVec3 axis, const Chart& chart) const {
    const DVec3 tilt = whole_.normals * axis * (slack_for_tilt / whole_.area);
    const double turn =
        !chart.is_narrow ? std::max(whole_.concavity, 0.0) : length(square_to(whole_.curving, chart.u)) / 2;
    const DVec3 longer = axis + chart.u * dot(chart.u, tilt) + (chart.v ? *chart.v * dot(*chart.v, tilt) : DVec3{});
    return longer * ((1 + 1.5 * folding() + turn * turn / 16) * whole_.rest_scale / whole_.area);
  }

  void follow_threads(Chart& chart, Patch& patch) const {
    if (!(whole_.warps.trace() > 0)) return;
    const DMat3 warps = whole_.warps * (1 / whole_.area);
    if (const Spread warp = spreads_of(warps)[0]; !chart.is_narrow && warp.value > 0.9) {
      const DVec3 u = normalized(chart.u * dot(chart.u, warp.axis) + *chart.v * dot(*chart.v, warp.axis), chart.u);
      chart = {u, cross(cross(chart.u, *chart.v), u)};
      patch.follows_threads = true;
    }
    // 1 / E = c⁴ / warp + s⁴ / weft + c² s² / shear. Where the grain wanders, so much of it lies on the bias.
    const double along = std::clamp(dot(chart.u, warps * chart.u), 0.0, 1.0);
    patch.mix = narrow(DVec3{along * along, (1 - along) * (1 - along), along * (1 - along)});
  }

  std::span<const Node> nodes_;
  const Node& own_;
  std::vector<Share> members_;
  Region whole_;
  double weight_ = 0;
  DVec3 centre_;
  DMat3 spread_{};
  bool can_open_ = false;
};

// Of the level's linear response, as the finer nodes feel it, by power iteration. Finer ones still can only lower it.
double greatest_response(const Patches& patches, const NodeGraph& graph, const NodeGraph& finer) {
  constexpr int iterations = 20;
  std::vector<double> fine(finer.nodes.size());
  for (std::uint32_t i = 0; i < fine.size(); ++i) fine[i] = static_cast<std::int32_t>(i * i * 0x9e3779b1U + 1);
  std::vector<double> means;
  std::vector<double> moves;
  double size = 1;
  for (int iteration = 0; iteration < iterations && size > 0; ++iteration) {
    means.assign(graph.nodes.size(), 0);
    moves = means;
    for (std::size_t i = 0; i < fine.size(); ++i) {
      for (const auto [node, share] : graph.parents[i]) means[node] += fine[i] * share * finer.nodes[i].weight;
    }
    for (std::size_t node = 0; node < means.size(); ++node) means[node] /= graph.nodes[node].weight * size;
    for (std::size_t patch = 0; patch < means.size(); ++patch) {
      std::array<double, 2> slopes{};
      for (const auto [node, u, v] : patches.gradients[patch])
        slopes = {slopes[0] + means[node] * u, slopes[1] + means[node] * v};
      const double stiffness = patches.list[patch].most_stiffness * patches.list[patch].area;
      for (const auto [node, u, v] : patches.gradients[patch])
        moves[node] += stiffness * (slopes[0] * u + slopes[1] * v);
    }
    for (std::size_t node = 0; node < moves.size(); ++node) moves[node] /= graph.nodes[node].weight;
    size = 0;
    for (std::size_t i = 0; i < fine.size(); ++i) {
      fine[i] = 0;
      for (const auto [node, share] : graph.parents[i]) fine[i] += moves[node] * share;
      size += fine[i] * fine[i] * finer.nodes[i].weight;
    }
    size = std::sqrt(size);
  }
  return size;
}

}  // namespace

Patches fit_patches(const NodeGraph& graph, const NodeGraph& finer) {
  Patches patches;
  std::vector<Gradient> gradients;
  std::vector<std::uint32_t> owners;
  for (std::uint32_t node = 0; node < graph.nodes.size(); ++node) {
    patches.list.push_back(Fit(graph, node).make(gradients));
    owners.resize(gradients.size(), node);
  }
  patches.gradients.fill(graph.nodes.size(), [&](const auto& put) {
    for (std::size_t i = 0; i < gradients.size(); ++i) put(owners[i], gradients[i]);
  });
  // A level whose nodes are nearly all held responds hardly at all, and must not be the stiffer for it.
  const double scale = greatest_eigenvalue / std::max(greatest_response(patches, graph, finer), 1.5);
  for (Patch& patch : patches.list) patch.most_stiffness *= static_cast<float>(scale);
  return patches;
}

}  // namespace supple::multilevel
