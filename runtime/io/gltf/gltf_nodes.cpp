#include "gltf_nodes.h"

#include <algorithm>
#include <cmath>

#include "gltf_numbers.h"

namespace supple {
namespace {

// A root that is posed within about 45 degrees of a space is taken to have been bound in it.
constexpr float most_root_turn = 1.8F;
constexpr std::size_t most_spaces_tried = 64;

float axes_apart(const Transform& a, const Transform& b) {
  return length(a.axes[0] - b.axes[0]) + length(a.axes[1] - b.axes[1]) + length(a.axes[2] - b.axes[2]);
}

bool can_be_undone(const Transform& map) {
  const Transform inverse = map.inverse();
  return std::ranges::all_of(inverse.axes, [](Vec3 axis) { return is_finite(axis); }) && is_finite(inverse.origin);
}

}  // namespace

bool nearly_equal(const Transform& a, const Transform& b) {
  const float size = length(a.axes[0]) * 1e-3F;
  return axes_apart(a, b) < size && length(a.origin - b.origin) < std::max(size, 1e-3F);
}

GltfNodes::GltfNodes(GltfFile& file) : file_(file), numbers_(file.count("nodes"), no_index) {
  read_tree();
  place_nodes({});
  std::map<std::uint32_t, Transform> bind_pose;
  for (const std::size_t index : shown_) {
    const GltfValue node = file_.item("nodes", index);
    if (node.find("mesh") && node.find("skin")) read_skin(file_.index_in("skins", node["skin"]), bind_pose);
  }
  if (!bind_pose.empty()) place_nodes(bind_pose);
}

void GltfNodes::add_node(std::size_t index, std::uint32_t parent) {
  const GltfValue value = file_.item("nodes", index);
  if (numbers_[index] != no_index) value.fail("has two parents, or is its own descendant");
  numbers_[index] = static_cast<std::uint32_t>(order_.size());
  order_.push_back(index);
  Skeleton::Node& node = skeleton_.emplace_back(Skeleton::Node{parent});
  if (const auto given = value.find("matrix")) node.matrix = matrix_at(given->numbers(16), 0);
  if (const auto given = value.find("translation")) node.translation = vector_at(given->numbers(3), 0);
  if (const auto given = value.find("scale")) node.scale = vector_at(given->numbers(3), 0);
  if (const auto given = value.find("rotation")) {
    node.rotation = rotation_at(given->numbers(4), 0);
    if (!std::isfinite(node.rotation.w)) given->fail("is zero; no rotation is [0, 0, 0, 1]");
  }
}

// Level by level, so that parents come first.
void GltfNodes::read_tree() {
  std::vector<bool> is_child(numbers_.size());
  for (std::size_t i = 0; i < numbers_.size(); ++i) {
    for (const GltfValue& child : file_.item("nodes", i).items("children"))
      is_child[file_.index_in("nodes", child)] = true;
  }
  for (std::size_t i = 0; i < numbers_.size(); ++i) {
    if (!is_child[i]) add_node(i, no_index);
  }
  std::vector<bool> shown(numbers_.size(), file_.count("scenes") == 0);
  if (file_.count("scenes") != 0) {
    const std::optional<GltfValue> chosen = file_.root().find("scene");
    for (const GltfValue& root : (chosen ? file_.follow("scenes", *chosen) : file_.item("scenes", 0)).items("nodes"))
      shown[file_.index_in("nodes", root)] = true;
  }
  for (std::uint32_t parent = 0; parent < order_.size(); ++parent) {
    for (const GltfValue& child : file_.item("nodes", order_[parent]).items("children")) {
      add_node(child.whole(), parent);
      shown[child.whole()] = shown[child.whole()] || shown[order_[parent]];
    }
  }
  for (std::size_t i = 0; i < numbers_.size(); ++i) {
    if (numbers_[i] == no_index) file_.item("nodes", i).fail("is in or under a loop of nodes");
    if (shown[i]) shown_.push_back(i);
  }
}

void GltfNodes::place_nodes(const std::map<std::uint32_t, Transform>& fixed) {
  rest_.clear();
  full_size_.clear();
  for (const Skeleton::Node& node : skeleton_) {
    const auto own = fixed.find(static_cast<std::uint32_t>(rest_.size()));
    const auto place = [&](std::vector<Transform>& placed, Vec3 scale) {
      const Transform local = node.matrix.value_or(Transform::of(node.translation, node.rotation, scale));
      placed.push_back(own != fixed.end()        ? own->second
                       : node.parent == no_index ? local
                                                 : placed[node.parent] * local);
    };
    const auto whole = [](float scale) { return std::abs(scale) < 1e-9F ? 1 : scale; };
    place(rest_, node.scale);
    place(full_size_, {whole(node.scale.x), whole(node.scale.y), whole(node.scale.z)});
  }
}

// A file does not say how its bind pose lay in the scene. Each joint that still stands in that pose tells.
void GltfNodes::read_skin(std::size_t index, std::map<std::uint32_t, Transform>& bind_pose) {
  const auto [entry, is_new] = skins_.try_emplace(index);
  if (!is_new) return;
  Skin& skin = entry->second;
  const GltfValue value = file_.item("skins", index);
  for (const GltfValue& joint : value.items("joints")) skin.joints.push_back(file_.index_in("nodes", joint));
  const std::size_t count = skin.joints.size();
  if (count == 0) value.fail("has no joints");
  skin.inverse_binds.resize(count);
  if (const auto given = value.find("inverseBindMatrices")) {
    const std::vector<double> numbers = file_.read(*given, 16);
    if (numbers.size() < 16 * count) given->fail("has fewer matrices than the skin has joints");
    for (std::size_t i = 0; i < count; ++i) skin.inverse_binds[i] = matrix_at(numbers, 16 * i);
  }
  const auto told_by = [&](std::size_t i) { return at_full_size(skin.joints[i]) * skin.inverse_binds[i]; };
  std::size_t root = 0;
  for (std::size_t i = 1; i < count; ++i) root = numbers_[skin.joints[i]] < numbers_[skin.joints[root]] ? i : root;
  std::size_t agreeing = 0;
  for (std::size_t i = 0; i < count; ++i) agreeing += nearly_equal(told_by(i), told_by(root)) ? 1U : 0U;
  skin.to_scene = agreeing == count ? told_by(0) : 2 * agreeing > count ? told_by(root) : find_bind_space(skin, root);
  for (std::size_t i = 0; agreeing != count && i < count; ++i) {
    if (can_be_undone(skin.inverse_binds[i]))
      bind_pose.emplace(numbers_[skin.joints[i]], skin.to_scene * skin.inverse_binds[i].inverse());
  }
}

// Exporters bind in the scene's space, or in that of a node above the skeleton. The posed root shows which.
Transform GltfNodes::find_bind_space(const Skin& skin, std::size_t root) const {
  const Transform posed = at_full_size(skin.joints[root]) * skin.inverse_binds[root];
  if (!can_be_undone(posed)) return {};
  const Vec3 pivot = skin.inverse_binds[root].inverse().origin;
  const float size = length(posed.axes[0]);
  Transform best = posed;
  float least_miss = HUGE_VALF;
  const auto consider = [&](const Transform& space) {
    const float turn = axes_apart(space, posed);
    const float miss = length(space.point(pivot) - posed.point(pivot)) + turn * std::max(length(pivot), 1e-3F);
    const bool fits = turn < most_root_turn * size && std::abs(space.determinant() / posed.determinant() - 1) < 0.15F;
    if (!fits || !(miss < least_miss)) return;
    best = space;
    least_miss = miss;
  };
  consider({});
  std::uint32_t above = skeleton_[numbers_[skin.joints[root]]].parent;
  for (std::size_t tried = 0; above != no_index && tried < most_spaces_tried; ++tried, above = skeleton_[above].parent)
    consider(full_size_[above]);
  return best;
}

const GltfNodes::Skin& GltfNodes::skin_of(std::size_t node) const {
  return skins_.at(file_.item("nodes", node)["skin"].whole());
}

std::vector<bool> GltfNodes::scaled_by(const std::vector<Animation>& animations) const {
  std::vector<bool> scaled(skeleton_.size());
  for (const Animation& animation : animations) {
    for (const Animation::Channel& channel : animation.channels) {
      if (channel.target == Animation::Target::scale) scaled[channel.node] = true;
    }
  }
  return passed_down(std::move(scaled));
}

std::vector<bool> GltfNodes::under(std::string_view name) const {
  std::vector<bool> named(skeleton_.size());
  for (std::size_t i = 0; i < named.size(); ++i) named[i] = file_.item("nodes", order_[i]).text("name", "") == name;
  return passed_down(std::move(named));
}

std::vector<bool> GltfNodes::passed_down(std::vector<bool> marks) const {
  for (std::size_t i = 0; i < marks.size(); ++i)
    marks[i] = marks[i] || (skeleton_[i].parent != no_index && marks[skeleton_[i].parent]);
  return marks;
}

}  // namespace supple
