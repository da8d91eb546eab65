#include "neighbourhood.h"

#include <algorithm>

namespace supple {
namespace {

// Grains that are within this many spacings may touch before the next sort.
constexpr float grain_reach = 1.5F;

// Grains do not roll, and their bumps lock, so a pile stands more steeply than the friction of one pair would let it.
// This undoes that, by a fit to piles poured at 8 to 35 degrees.
float pair_friction(float pile_friction) { return std::max(pile_friction - 0.06F, 0.0F) / 2.15F; }

std::uint64_t birth_of(const Tag& tag) { return std::uint64_t{tag.fluid} << 32 | tag.serial; }

}  // namespace

void Neighbourhood::reserve(Drops& drops, std::uint32_t count) {
  const std::size_t size = std::size_t{count} + block_lanes;
  if (size <= drops.positions.size()) return;
  for (auto* array : {&drops.positions, &drops.velocities, &drops.colors, &drops.starts, &drops.accelerations,
                      &drops.previous, &drops.walls})
    array->resize(size);
  for (auto& spare : spares) spare.resize(size);
  drops.tags.resize(size);
  drops.multipliers.resize(size);
  drops.least_multipliers.resize(size);
  spare_tags_.resize(size);
  keys_.resize(size);
  counts_.resize(size);
  offsets_.resize(size * NeighbourLists::room);
}

// Each array goes into one that has no use just now, and the two change places.
void Neighbourhood::rearrange(Drops& drops, Team* team) {
  const std::array from = {&drops.positions, &drops.velocities, &drops.colors, &drops.starts, &drops.accelerations};
  const std::array to = {&drops.previous, &drops.walls, spares.data(), &spares[1], &spares[2]};
  const std::uint32_t* const order = grid_.order().data();
  drops.count = static_cast<std::uint32_t>(grid_.order().size());
  share_out(team, drops.run_count(), [&](std::uint32_t run) {
    const SlotRange range = drops.run(run);
    const auto carry = [&](const auto* source, auto* target) {
      for (std::uint32_t slot = range.first; slot < range.end; ++slot) target[slot] = source[order[slot]];
    };
    for (std::size_t i = 0; i < from.size(); ++i) carry(from[i]->data(), to[i]->data());
    carry(drops.tags.data(), spare_tags_.data());
  });
  for (std::size_t i = 0; i < from.size(); ++i) from[i]->swap(*to[i]);
  drops.tags.swap(spare_tags_);
}

void Neighbourhood::colour_bricks() {
  for (std::vector<SlotRange>& bricks : colours_) bricks.clear();
  for (std::uint32_t brick = 0; brick < grid_.brick_count(); ++brick) {
    const auto [x, y, z] = grid_.corner_of(brick);
    colours_[(x / 4 & 1) | (y & 2) | (z & 2) << 1].push_back(slots_of(brick));
  }
}

void Neighbourhood::sort(const FluidKernels& kernels, Drops& drops, Team* team) {
  const float reach = fluid_reach * drops.spacing;
  grid_.set_cell_size(reach);
  share_out(team, drops.run_count(), [&](std::uint32_t run) {
    const SlotRange range = drops.run(run);
    for (std::uint32_t slot = range.first; slot < range.end; ++slot) {
      keys_[slot] = drops.tags[slot].life > 0 ? PointGrid::key_of(grid_.cell_at(drops.positions[slot].xyz()))
                                              : PointGrid::dropped;
    }
  });
  grid_.sort(std::span(keys_).first(drops.count));
  rearrange(drops, team);

  colour_bricks();
  const bool grainy = std::ranges::any_of(drops.fluids, [](const auto& fluid) { return fluid->properties.granular; });
  grips_.swap(old_grips_);
  grips_.resize(grainy ? drops.count : 0);
  share_out(team, grid_.brick_count(), [&](std::uint32_t brick) {
    kernels.find_neighbours({&grid_, drops.positions.data(), lists(), reach}, brick);
    if (grainy) pair_grains(drops, slots_of(brick));
  });
}

// Which of two grains owns their pair depends on neither's slot, so the pair finds its old anchor.
void Neighbourhood::pair_grains(const Drops& drops, SlotRange brick) {
  const std::vector<std::uint32_t>& order = grid_.order();
  const float reach = grain_reach * drops.spacing;
  Grips none{};
  none.offsets.fill(no_index);
  const std::uint32_t* list = lists().first_of(brick);
  for (std::uint32_t slot = brick.first; slot < brick.end; list += NeighbourLists::padded(counts_[slot++])) {
    Grips& grips = grips_[slot] = {};
    grips.offsets.fill(offset_of(slot));
    const Fluid& fluid = drops.fluid_in(slot);
    if (!fluid.properties.granular || !fluid.density) continue;
    grips.friction = pair_friction(fluid.material.contact.friction);
    const std::uint64_t own = birth_of(drops.tags[slot]);
    const Grips& old = order[slot] < old_grips_.size() ? old_grips_[order[slot]] : none;
    // Whether a neighbour is wanted is all but random, so these loops have no branches.
    std::array<std::uint32_t, NeighbourLists::room> owned;
    std::size_t count = 0;
    for (const std::uint32_t offset : std::span(list, counts_[slot])) {
      const Vec3 apart = (drops.positions[slot_at(offset)] - drops.positions[slot]).xyz();
      const std::uint64_t its = birth_of(drops.tags[slot_at(offset)]);
      owned[count] = slot_at(offset);
      count += std::size_t{dot(apart, apart) < reach * reach} & std::size_t{its != own} &
               (std::size_t{own < its} ^ (own ^ its));
    }
    const float diameter = grain_diameter(drops.tags[slot].serial);
    for (const std::uint32_t other : std::span(owned).first(count)) {
      if (!drops.fluid_in(other).properties.granular || grips.count == Grips::most) continue;
      std::uint32_t found = 0;  // One past its old lane.
      for (std::uint32_t i = 0; i < Grips::most; ++i) found |= old.offsets[i] == offset_of(order[other]) ? i + 1 : 0;
      const Vec3 apart = (drops.positions[other] - drops.positions[slot]).xyz();
      const std::uint32_t lane = grips.count++;
      grips.offsets[lane] = offset_of(other);
      grips.distances[lane] = (diameter + grain_diameter(drops.tags[other].serial)) / 2 * drops.spacing;
      for (std::size_t axis = 0; axis < 3; ++axis)
        grips.anchors[axis][lane] = found != 0 ? old.anchors[axis][found - 1] : apart[static_cast<int>(axis)];
    }
  }
}

}  // namespace supple
