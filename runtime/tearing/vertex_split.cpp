#include "vertex_split.h"

#include <algorithm>
#include <map>

#include "disjoint_sets.h"
#include "packing.h"

namespace supple {
namespace {

bool has_corner(const Triangle& triangle, std::uint32_t id) {
  return std::ranges::find(triangle, id) != triangle.end();
}

template <class T>
std::vector<T> picked(const std::vector<T>& values, std::span<const std::uint32_t> sources) {
  std::vector<T> result(sources.size());
  std::ranges::transform(sources, result.begin(), [&](std::uint32_t source) { return values[source]; });
  return result;
}

template <class Type>
Constraint<Type> constraint_at(const Block<Type>& block, std::uint32_t lane) {
  Constraint<Type> constraint;
  for (std::size_t i = 0; i < Type::arity; ++i) constraint.slots[i] = slot_at(block.offsets[i][lane]);
  for (std::size_t i = 0; i < constraint.fields.size(); ++i) constraint.fields[i] = block.fields[i][lane];
  return constraint;
}

template <class Type>
void count_degrees(Batch<Type>& batch, std::size_t slots) {
  batch.degrees.assign(slots, 0);
  for (const Block<Type>& block : batch.blocks) {
    for (std::uint32_t lane = 0; lane < block_lanes && !block.is_spare(lane); ++lane) {
      for (const auto& offsets : block.offsets) batch.degrees[slot_at(offsets[lane])] += 1;
    }
  }
}

void mend_skin(std::span<const std::uint32_t> sources, SkinLayout& skin) {
  if (skin.vertices.empty()) return;
  skin.vertices = picked(skin.vertices, sources);
  skin.particles = picked(skin.particles, sources);
  if (!skin.influences.empty()) skin.influences = picked(skin.influences, sources);
  for (auto* array : {&skin.distance_factors, &skin.backstop_factors, &skin.compliance_factors})
    *array = picked(*array, sources);
  skin.pack();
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

void VertexSplit::share_mass(std::span<const std::uint32_t> sources, CookedData& torn) const {
  for (std::uint32_t slot = 0; slot < sources.size(); ++slot) {
    if (is_split_[sources[slot]] == 0) continue;
    const auto fan = fans_[sources[slot]];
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

// `heirs(constraint)` gives what one with a split particle becomes. The first keeps its lane, and the rest go to the
// end of the patch.
template <class Type, class Heirs>
void VertexSplit::mend(const Batch<Type>& old, Batch<Type>& batch, Heirs&& heirs) const {
  batch.blocks.clear();
  batch.opens_colour.clear();
  const bool has_colours = !old.opens_colour.empty();
  std::size_t index = 0;
  std::uint8_t opens = 0;
  BlockPacker packer(new_slots_.size());
  std::vector<Constraint<Type>> kept;
  std::vector<Constraint<Type>> added;
  const auto is_split = [&](std::uint32_t slot) { return is_split_[slot] != 0; };
  for (std::uint32_t patch = 0; patch + 1 < old.patch_starts.size(); ++patch) {
    for (const Block<Type>& block : old.patch(patch)) {
      kept.clear();
      for (std::uint32_t lane = 0; lane < block_lanes && !block.is_spare(lane); ++lane) {
        Constraint<Type> constraint = constraint_at(block, lane);
        if (std::ranges::none_of(constraint.slots, is_split)) {
          for (std::uint32_t& slot : constraint.slots) slot = new_slots_[slot];
          kept.push_back(constraint);
        } else if (const std::vector<Constraint<Type>> list = heirs(constraint); !list.empty()) {
          kept.push_back(list[0]);
          added.insert(added.end(), list.begin() + 1, list.end());
        }
      }
      if (has_colours) opens |= old.opens_colour[index++];
      if (kept.empty()) continue;
      fill_block<Type>(batch.blocks.emplace_back(), kept.size(), [&](std::size_t i) { return kept[i]; });
      if (has_colours) batch.opens_colour.push_back(std::exchange(opens, 0));
    }
    packer.pack<Type, Constraint<Type>>(added, batch.blocks, has_colours ? &batch.opens_colour : nullptr);
    added.clear();
    batch.patch_starts[patch + 1] = static_cast<std::uint32_t>(batch.blocks.size());
  }
  if (!batch.degrees.empty()) count_degrees(batch, new_slots_.size());
}

void VertexSplit::mend_batches(CookedData& torn) const {
  mend(data_.distance, torn.distance, [&](Constraint<Distance> edge) {
    const std::vector<Edge> edges = heirs_of(edge.slots);
    // Each lip has its own share of the fabric.
    if (!data_.properties.constraints.distance->compliance)
      edge.fields[Distance::compliance_factor] *= static_cast<float>(edges.size());
    std::vector<Constraint<Distance>> list(edges.size(), edge);
    for (std::size_t i = 0; i < edges.size(); ++i) list[i].slots = edges[i];
    return list;
  });
  mend(data_.bend, torn.bend, [&](Constraint<Bend> hinge) {
    const auto [a, b, c, d] = hinge.slots;
    const std::uint32_t first = triangle_with({a, b, c});
    const std::uint32_t second = triangle_with({a, b, d});
    if (first == no_index || second == no_index) return std::vector<Constraint<Bend>>();
    hinge.slots = {heir_in(first, a), heir_in(first, b), heir_in(first, c), heir_in(second, d)};
    const bool whole = hinge.slots[0] == heir_in(second, a) && hinge.slots[1] == heir_in(second, b);
    return std::vector<Constraint<Bend>>(whole ? 1 : 0, hinge);
  });
  mend(data_.faces, torn.faces, [&](const Constraint<Face>& face) {
    const std::uint32_t triangle = triangle_with(face.slots);
    return triangle == no_index ? std::vector<Constraint<Face>>()
                                : std::vector<Constraint<Face>>{{triangles_[triangle], {}}};
  });
}

void VertexSplit::mend_clusters(std::span<const std::uint32_t> sources, CookedData& torn) const {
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
  torn.clusters = Clusters(old.list.size(), picked(cluster_of, sources), edges, triangles_);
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
  for (CookedData::Piece& piece : torn.pieces) {
    piece.torn = piece.torn || std::ranges::any_of(parents_, [&](std::uint32_t slot) {
                   return slot >= data_.tile_starts[piece.first_tile] && slot < data_.tile_starts[piece.end_tile];
                 });
  }
  std::vector<std::uint32_t> sources = number_slots(torn);
  torn.rest = picked(torn.rest, sources);
  for (auto* array : {&torn.areas, &torn.masses, &torn.radius_factors, &torn.tear_factors, &torn.spacings})
    *array = picked(*array, sources);
  torn.start_pose.clear();
  share_mass(sources, torn);
  mend_skin(sources, torn.skin);
  mend_batches(torn);
  mend_clusters(sources, torn);
  mend_surface(torn);
  torn.triangles = triangles_;
  return sources;
}

}  // namespace supple
