#include "vertex_split.h"

#include <algorithm>
#include <map>

#include "disjoint_sets.h"

namespace supple {
namespace {

bool has_corner(const Triangle& triangle, std::uint32_t id) {
  return std::ranges::find(triangle, id) != triangle.end();
}

}  // namespace

VertexSplit::VertexSplit(const CookedData& data)
    : data_(data),
      fans_(triangles_at_vertices(data.triangles, data.size())),
      triangles_(data.triangles),
      is_split_(data.size()) {}

bool VertexSplit::part(std::uint32_t id, const std::function<bool(const Triangle&)>& side) {
  struct Spoke {
    std::uint32_t end;
    bool side;
    std::uint32_t member;
  };
  const std::uint32_t parent = parent_of(id);
  std::vector<std::uint32_t> fan;
  std::vector<Spoke> spokes;
  for (const std::uint32_t triangle : fans_[parent]) {
    if (!has_corner(triangles_[triangle], id)) continue;
    for (const std::uint32_t corner : triangles_[triangle]) {
      if (corner != id)
        spokes.push_back({corner, side(data_.triangles[triangle]), static_cast<std::uint32_t>(fan.size())});
    }
    fan.push_back(triangle);
  }
  std::ranges::sort(spokes, {}, [](const Spoke& s) { return std::tuple(s.end, s.side, s.member); });
  DisjointSets runs(fan.size());
  for (std::size_t i = 1; i < spokes.size(); ++i) {
    if (spokes[i].end == spokes[i - 1].end && spokes[i].side == spokes[i - 1].side)
      runs.join(spokes[i].member, spokes[i - 1].member);
  }
  const std::size_t before = parents_.size();
  std::vector<std::uint32_t> ids(fan.size(), no_index);
  for (std::uint32_t member = 0; member < fan.size(); ++member) {
    std::uint32_t& run = ids[runs.find(member)];
    if (run == no_index) {
      run = member == 0 ? id : data_.size() + static_cast<std::uint32_t>(parents_.size());
      if (member != 0) parents_.push_back(parent);
    }
    *std::ranges::find(triangles_[fan[member]], id) = run;
  }
  if (parents_.size() == before) return false;
  is_split_[parent] = 1;
  return true;
}

// A crack that reaches a border or another crack would leave the two sides hanging by one particle.
void VertexSplit::free_hinges() {
  std::vector<std::uint32_t> neighbours;
  for (const std::uint32_t parent : parents_) {
    for (const std::uint32_t triangle : fans_[parent])
      neighbours.insert(neighbours.end(), triangles_[triangle].begin(), triangles_[triangle].end());
  }
  std::ranges::sort(neighbours);
  neighbours.erase(std::unique(neighbours.begin(), neighbours.end()), neighbours.end());
  for (const std::uint32_t id : neighbours) part(id, [](const Triangle& /*triangle*/) { return true; });
}

// A copy takes the slot after its parent's, and the next particle number.
std::vector<std::uint32_t> VertexSplit::number_slots(CookedData& torn) {
  const auto count = static_cast<std::uint32_t>(data_.size() + parents_.size());
  const Buckets<> families(data_.size(), [&](const auto& put) {
    for (std::uint32_t id = 0; id < count; ++id) put(parent_of(id), id);
  });
  std::vector<std::uint32_t> sources(count);
  new_slots_.resize(count);
  torn.particle_in_slot.resize(count);
  torn.slot_of_particle.resize(count);
  for (std::uint32_t slot = 0; slot < count; ++slot) {
    const std::uint32_t id = families.all()[slot];
    new_slots_[id] = slot;
    sources[slot] = parent_of(id);
    torn.particle_in_slot[slot] = id < data_.size() ? data_.particle_in_slot[id] : id;
    torn.slot_of_particle[torn.particle_in_slot[slot]] = slot;
  }
  for (std::uint32_t& start : torn.tile_starts) start = start < data_.size() ? new_slots_[start] : count;
  for (auto& [name, particles] : torn.groups) {
    for (std::uint32_t id = data_.size(); id < count; ++id) {
      if (std::ranges::binary_search(particles, data_.particle_in_slot[parent_of(id)])) particles.push_back(id);
    }
  }
  for (Triangle& triangle : triangles_) {
    for (std::uint32_t& corner : triangle) corner = new_slots_[corner];
  }
  return sources;
}

void VertexSplit::share_mass(CookedData& torn) const {
  for (std::uint32_t slot = 0; slot < sources_.size(); ++slot) {
    if (is_split_[sources_[slot]] == 0) continue;
    const auto fan = fans_[sources_[slot]];
    double all = 0;
    for (const std::uint32_t triangle : fan) all += double{length(area_normal(data_.triangles[triangle], data_.rest))};
    // A sliver gets some mass too.
    const double least = all * 0.02 / static_cast<double>(fan.size()) + 1e-30;
    double own = 0;
    for (const std::uint32_t triangle : fan) {
      if (has_corner(triangles_[triangle], slot))
        own += double{length(area_normal(data_.triangles[triangle], data_.rest))} + least;
    }
    const auto share = static_cast<float>(own / (all + least * static_cast<double>(fan.size())));
    torn.masses[slot] *= share;
    torn.areas[slot] *= share;
  }
}

std::uint32_t VertexSplit::heir_in(std::uint32_t triangle, std::uint32_t slot) const {
  const Triangle& old = data_.triangles[triangle];
  return triangles_[triangle][slot == old[0] ? 0 : slot == old[1] ? 1 : 2];
}

std::uint32_t VertexSplit::triangle_with(const Triangle& slots) const {
  for (const std::uint32_t triangle : fans_[slots[0]]) {
    if (has_corner(data_.triangles[triangle], slots[1]) && has_corner(data_.triangles[triangle], slots[2]))
      return triangle;
  }
  return no_index;
}

std::vector<Edge> VertexSplit::heirs_of(Edge edge) const {
  std::vector<Edge> heirs;
  for (const std::uint32_t triangle : fans_[edge[0]]) {
    if (!has_corner(data_.triangles[triangle], edge[1])) continue;
    const Edge heir = {heir_in(triangle, edge[0]), heir_in(triangle, edge[1])};
    if (std::ranges::find(heirs, heir) == heirs.end()) heirs.push_back(heir);
  }
  return heirs;
}

void VertexSplit::mend_clusters(CookedData& torn) const {
  const Clusters& old = data_.clusters;
  std::vector<std::uint32_t> cluster_of(data_.size());
  std::vector<Edge> edges;
  for (std::uint32_t cluster = 0; cluster < old.list.size(); ++cluster) {
    const auto& starts = old.list[cluster].starts;
    for (std::uint32_t block = starts[0]; block < starts[2]; ++block) {
      for (std::uint32_t lane = 0; lane < old.elements[block].count; ++lane) {
        const auto [a, b, same] = old.elements[block][lane];
        if (block < starts[1]) {
          cluster_of[a] = cluster;
        } else if (is_split_[a] + is_split_[b] == 0) {
          edges.push_back({new_slots_[a], new_slots_[b]});
        } else {
          std::ranges::copy(heirs_of({a, b}), std::back_inserter(edges));
        }
      }
    }
  }
  torn.clusters = Clusters(old.list.size(), picked(cluster_of), edges, triangles_);
}

void VertexSplit::mend_surface(CookedData& torn) const {
  const SurfaceLayout& old = data_.surface;
  SurfaceLayout& layout = torn.surface;
  // By the old vertex or group, and the new particle.
  std::map<Edge, std::uint32_t> vertices;
  std::map<Edge, std::uint32_t> groups;
  for (std::size_t first = 0; first < old.indices.size(); first += 3) {
    Triangle slots;
    for (std::size_t i = 0; i < 3; ++i)
      slots[i] = data_.slot_of_particle[old.vertices[old.indices[first + i]].particle];
    if (is_split_[slots[0]] + is_split_[slots[1]] + is_split_[slots[2]] == 0) continue;
    const std::uint32_t triangle = triangle_with(slots);
    for (std::size_t i = 0; i < 3 && triangle != no_index; ++i) {
      SurfaceLayout::Vertex vertex = old.vertices[old.indices[first + i]];
      const std::uint32_t particle = torn.particle_in_slot[heir_in(triangle, slots[i])];
      if (std::exchange(vertex.particle, particle) == particle) continue;
      const auto [group, is_new_group] = groups.try_emplace({vertex.smooth_group, particle}, layout.smooth_group_count);
      if (is_new_group) ++layout.smooth_group_count;
      vertex.smooth_group = group->second;
      const auto [entry, is_new] = vertices.try_emplace({old.indices[first + i], particle}, layout.vertices.size());
      if (is_new) layout.vertices.push_back(vertex);
      if (is_new && !old.colors.empty()) layout.colors.push_back(old.colors[old.indices[first + i]]);
      layout.vertex_at_corner[old.corner_at_index[first + i]] = layout.indices[first + i] = entry->second;
    }
  }
}

std::vector<std::uint32_t> VertexSplit::apply(CookedData& torn) {
  free_hinges();
  sources_ = number_slots(torn);
  torn.rest = picked(torn.rest);
  for (auto* array : {&torn.areas, &torn.masses, &torn.radius_factors, &torn.tear_factors, &torn.spacings})
    *array = picked(*array);
  if (!torn.rest_scales.empty()) torn.rest_scales = picked(torn.rest_scales);
  torn.start_pose.clear();
  share_mass(torn);
  ConstraintTypes::for_each_with_data([&](auto type) { type.on_split(*this, torn); });
  mend_triangles(data_.faces, torn.faces);
  mend_clusters(torn);
  mend_surface(torn);
  torn.triangles = triangles_;
  return sources_;
}

}  // namespace supple
