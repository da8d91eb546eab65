// What must hold of cooked data.
#include "bounds.h"
#include "checks.h"
#include "strand.h"
#include "strand_layout.h"

namespace supple {
namespace {

// So that a particle's offset fits in 32 bits.
constexpr std::uint32_t most_cooked_particles = 1U << 27;
constexpr double cooked_reach = 100 * size_limit;
constexpr float least_positive = 1e-37F;
constexpr float greatest_factor = 1e30F;

Status check_numbering(const CookedData& data) {
  const bool is_fluid = data.type == ActorType::fluid;
  SUPPLE_NEED("its tiles", runs_up_to(data.tile_starts, data.rest.size()) && rises(data.tile_starts));
  const std::uint32_t count = data.size();
  SUPPLE_NEED("its number of particles", count <= most_cooked_particles && (count == 0) == is_fluid);
  SUPPLE_NEED("the order of its particles", have_size(count, data.slot_of_particle, data.particle_in_slot) &&
                                                are_below(data.slot_of_particle, count));
  std::uint32_t particle = 0;
  SUPPLE_NEED("the order of its particles", holds_for_all(data.slot_of_particle, [&](std::uint32_t slot) {
                return data.particle_in_slot[slot] == particle++;
              }));
  SUPPLE_NEED("its vertices", are_below_or_none(data.particle_at_vertex, count));
  SUPPLE_NEED("its groups", std::ranges::adjacent_find(data.groups, std::greater_equal<>(),
                                                       &CookedData::NamedGroup::name) == data.groups.end());
  for (const auto& [name, particles] : data.groups)
    SUPPLE_NEED("its groups", rises(particles) && are_below(particles, count) && (!particles.empty() || data.source));
  return {};
}

Status check_particle_numbers(const CookedData& data) {
  const std::uint32_t count = data.size();
  SUPPLE_NEED("the sizes of its arrays",
              have_size(count, data.areas, data.masses, data.radius_factors, data.spacings) &&
                  are_empty_or_have_size(count, data.start_pose) &&
                  data.tear_factors.size() == (data.type == ActorType::cloth ? count : 0));
  SUPPLE_NEED("its shape", are_within(data.rest, cooked_reach) && are_within(data.start_pose, cooked_reach) &&
                               is_box(data.bounds, cooked_reach) && data.scale > 0);
  SUPPLE_NEED("its masses", are_within(data.masses, least_positive, greatest_factor));
  SUPPLE_NEED("its radii", are_within(data.radius_factors, 0, 1e15F));
  SUPPLE_NEED("its areas and strengths",
              are_within(data.areas, 0, greatest_factor) && are_within(data.tear_factors, 1e-7F, 1e7F));
  SUPPLE_NEED("its spacing", are_within(data.spacings, 0, cooked_reach) &&
                                 is_within(data.longest_edge, 0, cooked_reach) &&
                                 is_within(data.spacing, 0, cooked_reach));
  SUPPLE_NEED("its spacing", !data.properties.fluid || data.properties.fluid->spacing == data.spacing);
  SUPPLE_NEED("its triangles", are_below(data.triangles, count));
  const auto has_three_corners = [](const Triangle& t) { return (t[0] != t[1]) & (t[1] != t[2]) & (t[2] != t[0]); };
  SUPPLE_NEED("its triangles", data.type != ActorType::cloth ||
                                   (!data.triangles.empty() && holds_for_all(data.triangles, has_three_corners)));
  return {};
}

// Tiles run side by side, and so do seams, so no two of either may share a particle.
class BatchCheck {
 public:
  explicit BatchCheck(const CookedData& data) : data_(data) {}

  template <class Type>
  bool passes(const Batch<Type>& batch, bool wanted) {
    if (!are_empty_or_have_size(batch.blocks.size(), batch.opens_colour)) return false;
    if (!wanted) return batch.blocks.empty() && batch.patch_starts.empty() && batch.degrees.empty();
    const std::uint32_t tiles = data_.tile_count();
    if (batch.patch_starts.size() != 2 * tiles + 2 || !runs_up_to(batch.patch_starts, batch.blocks.size()) ||
        batch.degrees.size() != (std::is_same_v<Type, Face> ? 0 : data_.size()) || !are_within(batch.degrees, 0, 1e9F))
      return false;
    for (std::uint32_t patch = 0; patch <= 2 * tiles; ++patch) {
      if (!are_blocks_in(batch.patch(patch), patch < tiles ? data_.tile(patch) : SlotRange{0, data_.size()}))
        return false;
      if (patch >= tiles && patch < 2 * tiles && !claim(batch.patch(patch), patch)) return false;
    }
    return true;
  }

 private:
  template <class Type>
  bool claim(std::span<const Block<Type>> blocks, std::uint32_t seam) {
    if (!blocks.empty()) seam_of_.resize(data_.size());
    return holds_for_all(blocks, [&](const Block<Type>& block) {
      return holds_for_all(block.offsets, [&](const auto& row) {
        return holds_for_all(row, [&](std::uint32_t offset) {
          const std::uint32_t owner = std::exchange(seam_of_[slot_at(offset)], seam);
          return (owner == 0) | (owner == seam);
        });
      });
    });
  }

  const CookedData& data_;
  std::vector<std::uint32_t> seam_of_;
};

Status check_batches(const CookedData& data) {
  const Constraints& has = data.properties.constraints;
  const bool strand = data.is_strand();
  BatchCheck batches(data);
  SUPPLE_NEED("its distance constraints", batches.passes(data.distance, has.distance.has_value()));
  SUPPLE_NEED("its bend constraints",
              batches.passes(data.bend, has.bend && !strand) && batches.passes(data.rope_bends, has.bend && strand));
  SUPPLE_NEED("its faces", batches.passes(data.faces, (has.volume || has.aerodynamic) && !strand));
  SUPPLE_NEED("its rod constraints", batches.passes(data.rod, has.stretch_shear || has.bend_twist));
  SUPPLE_NEED("its clusters", BatchCheck(data).passes(data.shapes, has.shape_matching.has_value()));
  SUPPLE_NEED("its distance constraints", holds_for_all(data.distance.blocks, [](const Block<Distance>& block) {
                return are_within(block.fields[Distance::rest_length], 0, cooked_reach) &
                       are_within(block.fields[Distance::compliance_factor], 0, 3e38F);
              }));
  std::uint32_t tile = 0;
  for (const CookedData::Piece& piece : data.pieces) {
    SUPPLE_NEED("its volumes", piece.first_tile == tile && piece.end_tile > tile && piece.rest_area >= 0);
    tile = piece.end_tile;
  }
  SUPPLE_NEED("its volumes", tile == (has.volume ? data.tile_count() : 0));
  return check_tethers(data.tethers, data.size());
}

bool is_sound_link(const Link& link) {
  const bool sound_segment = link.has_segment() ? link.length > 0 && link.density > 0 : link.length == 0;
  return sound_segment && link.length <= cooked_reach && is_turn(link.frame) && is_within(link.radius, 1e-15F, 1e15F) &&
         link.stretch_compliance >= 0 && link.bend_compliance >= 0 && link.tear_force > 0 &&
         is_within(link.direction, 2) && std::abs(link.twist) <= 1e8F;
}

template <class Type>
bool follows_links(const Batch<Type>& batch, std::span<const Link> links) {
  return holds_for_all(batch.blocks, [&](const Block<Type>& block) {
    bool follows = true;
    for (std::size_t i = block_lanes; i < Type::arity * block_lanes; ++i) {
      const std::size_t row = i / block_lanes;
      follows &=
          links[slot_at(block.offsets[row][i % block_lanes])].from == slot_at(block.offsets[row - 1][i % block_lanes]);
    }
    return follows;
  });
}

Status check_links(const CookedData& data) {
  const std::vector<Link>& links = data.links;
  const std::uint32_t count = data.size();
  const bool bones = data.type == ActorType::bones;
  const bool loop = links[0].has_segment();
  std::vector<std::uint8_t> joined(count);
  std::size_t segments = 0;
  for (std::uint32_t slot = 0; slot < count; ++slot) {
    const std::uint32_t from = links[slot].from;
    SUPPLE_NEED("its links", is_sound_link(links[slot]) && data.slot_of_particle[slot] == slot);
    if (from == no_index) continue;
    SUPPLE_NEED("its links", bones ? from < slot : from == (slot == 0 ? count : slot) - 1);
    SUPPLE_NEED("its segments", segments < data.triangles.size());
    const auto [start, end, same] = data.triangles[segments];
    SUPPLE_NEED("its segments", start == from && end == slot && same == slot);
    joined[from] = joined[slot] = 1;
    ++segments;
  }
  SUPPLE_NEED("its segments", segments == data.triangles.size() && std::ranges::count(joined, 0) == 0);
  SUPPLE_NEED("its pieces", loop ? count >= 3 && segments == count : bones || data.source || segments + 1 == count);
  SUPPLE_NEED("its constraints", follows_links(data.distance, links) && follows_links(data.rope_bends, links) &&
                                     follows_links(data.rod, links));
  // A winch makes particles this far apart.
  const double mean = data.source ? data.first_form().spacing : rest_length_of(links) / static_cast<double>(segments);
  SUPPLE_NEED("its spacing", data.spacing >= 1e-7F && std::abs(double{data.spacing} - mean) <= 0.01 * mean);
  return {};
}

Status check_strand_data(const CookedData& data) {
  const bool strand = data.type == ActorType::rope || data.is_oriented();
  SUPPLE_NEED("its links", have_size(strand ? data.size() : 0, data.links, data.inverse_gyrations, data.unrolled));
  SUPPLE_TRY(check_tube(data.tube));
  if (!strand) return {};
  SUPPLE_NEED("its links", data.size() >= 2 && are_within(data.unrolled, far_limit) &&
                               are_within(data.inverse_gyrations, 0, greatest_factor));
  return check_links(data);
}

bool are_influences(std::span<const Influences> list, std::size_t transforms) {
  return holds_for_all(list, [&](const Influences& item) {
    return are_below(item.indices, transforms) & are_within(item.weights, 0, 1.01F);
  });
}

// Each names the first of three rows.
bool are_blends(std::span<const Block<Blend>> blends, std::size_t vertices, std::size_t transforms) {
  return blends.size() == (vertices + block_lanes - 1) / block_lanes &&
         (blends.empty() ||
          (transforms > 0 && are_blocks_in(blends, {0, static_cast<std::uint32_t>(3 * transforms - 2)})));
}

Status check_drawn_mesh(const CookedData& data) {
  const auto& [vertices, indices, mixes, vertex_at_corner, corner_at_index, group_count, colors] = data.surface;
  const auto& [drivers, spokes, influences, blends] = data.drive;
  const bool driven = !data.drive.empty();
  const std::uint32_t count = data.size();
  SUPPLE_NEED("its drawn mesh",
              have_size(3 * mixes.size(), indices, corner_at_index) && group_count <= vertices.size());
  SUPPLE_NEED("its drawn mesh", are_below(indices, vertices.size()) &&
                                    are_below(corner_at_index, vertex_at_corner.size()) &&
                                    are_below_or_none(vertex_at_corner, vertices.size()));
  SUPPLE_NEED("its drawn mesh", colors.empty() || colors.size() == vertices.size());
  const auto points = static_cast<std::uint32_t>(driven ? data.particle_at_vertex.size() : count);
  const std::uint32_t groups = group_count;
  SUPPLE_NEED("its drawn mesh", holds_for_all(vertices, [=](const SurfaceLayout::Vertex& vertex) {
                return (vertex.particle < points) & (vertex.smooth_group < groups);
              }));
  const bool can_be_bare = data.type != ActorType::cloth && data.type != ActorType::softbody;
  SUPPLE_NEED("its drawn mesh",
              vertices.empty() == (can_be_bare && !driven) && (driven || data.type != ActorType::softbody));
  const auto is_a_particle = [count](const auto& item) { return item.particle < count; };
  SUPPLE_NEED("what drives its mesh", spokes.size() == drivers.size() && holds_for_all(drivers, is_a_particle) &&
                                          holds_for_all(spokes.all(), is_a_particle));
  SUPPLE_NEED("what drives its mesh", influences.size() == (driven ? vertices.size() : 0) &&
                                          are_influences(influences, drivers.size()) &&
                                          are_blends(blends, influences.size(), drivers.size()));
  return {};
}

Status check_skin_layout(const CookedData& data) {
  const SkinLayout& skin = data.skin;
  const std::size_t count = data.properties.constraints.skin ? data.size() : 0;
  SUPPLE_NEED("its skin", have_size(count, skin.vertices, skin.particles, skin.distance_factors, skin.backstop_factors,
                                    skin.compliance_factors) &&
                              are_empty_or_have_size(count, skin.influences) && skin.joints.size() <= Mesh::max_joints);
  SUPPLE_NEED("its skin", are_below(skin.particles, data.first_form().size()) && is_turn(skin.rotation));
  SUPPLE_NEED("its skin's weights", are_influences(skin.influences, skin.joints.size()) &&
                                        are_blends(skin.blends, skin.influences.size(), skin.joints.size()));
  for (const auto* factors : {&skin.distance_factors, &skin.backstop_factors, &skin.compliance_factors})
    SUPPLE_NEED("its skin's limits", are_within(*factors, 0, 1e7F));
  return {};
}

}  // namespace

Error flaw_in(std::string_view what) {
  const std::string text(what.substr(0, what.size() - (what.ends_with('_') ? 1 : 0)));
  return invalid("there is a fault in " + (text.find(' ') == std::string::npos ? "'" + text + "'" : text));
}

Status check_tethers(const TetherSet& tethers, std::uint32_t particle_count) {
  SUPPLE_NEED("its tethers", tethers.layers.size() <= 2 && are_below(tethers.anchors, particle_count) &&
                                 tethers.anchors.size() <= particle_count);
  for (const auto& [offsets, lengths] : tethers.layers) {
    SUPPLE_NEED("its tethers", have_size(particle_count, offsets, lengths) && are_within(lengths, 0, 3e38F) &&
                                   are_offsets_in(offsets, {0, static_cast<std::uint32_t>(tethers.anchors.size())}));
  }
  return {};
}

Status check_clusters(const Clusters& clusters, std::uint32_t point_count) {
  constexpr std::string_view what = "its elements for contact";
  std::uint32_t block = 0;
  std::uint32_t member = 0;
  for (const auto& [starts, first_member, end_member] : clusters.list) {
    SUPPLE_NEED(what, starts[0] == block && starts[0] < starts[1] && starts[1] <= starts[2] && starts[2] <= starts[3]);
    SUPPLE_NEED(what, first_member == member && end_member > member);
    block = starts[3];
    member = end_member;
  }
  SUPPLE_NEED(what, block == clusters.elements.size() && member == clusters.members.size() &&
                        clusters.list.empty() == (point_count == 0) && are_below(clusters.members, point_count));
  std::array<std::uint32_t, Elements::lanes> flaws{};
  for (const Elements& elements : clusters.elements) {
    const std::uint32_t miscounted = outside(elements.count, 1, Elements::lanes + 1);
    for (const auto& corners : elements.corners) {
      for (std::size_t lane = 0; lane < flaws.size(); ++lane)
        flaws[lane] |= outside(corners[lane], 0, point_count) | miscounted;
    }
  }
  SUPPLE_NEED(what, are_below(flaws, sign_bit));
  return {};
}

Status admit(const CookedData& data) {
  SUPPLE_TRY(validate_properties(data.type, data.properties));
  if (data.properties.material.tear_force) SUPPLE_TRY(check_tearable(data.has_proxy()));
  SUPPLE_NEED("its scale", is_within(data.instance_scale, 0.009F, 101));
  if (data.source) {
    const CookedData& source = data.source->data();
    SUPPLE_NEED("what it was made from", !source.source && source.type == data.type && data.drive.empty() &&
                                             !source.has_proxy() && !source.rest.empty() &&
                                             data.type != ActorType::softbody);
  }
  SUPPLE_TRY(check_numbering(data));
  SUPPLE_TRY(check_particle_numbers(data));
  SUPPLE_TRY(check_batches(data));
  SUPPLE_TRY(check_strand_data(data));
  SUPPLE_TRY(check_clusters(data.clusters, data.size()));
  SUPPLE_TRY(check_drawn_mesh(data));
  return check_skin_layout(data);
}

}  // namespace supple
