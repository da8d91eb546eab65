#include "stitch_batch.h"

#include "packing.h"
#include "supple/geometry/box_tree.h"

namespace supple {

StitchBatch::StitchBatch(std::array<Actor*, 2> owners, std::span<const std::uint32_t> first,
                         std::span<const std::uint32_t> second, const StitchDefinition& definition)
    : actors(owners),
      groups{definition.a.group, definition.b.group},
      compliance(definition.compliance),
      closing_speed_(definition.closing_speed) {
  const bool one_actor = actors[0] == actors[1];
  // While packing, the second actor's slots are numbered after the first's.
  const std::uint32_t shift = one_actor ? 0 : actors[0]->data().size();
  std::vector<Box> targets;
  for (const std::uint32_t slot : second) targets.push_back(merged(empty_box, actors[1]->positions[slot].xyz()));
  const BoxTree tree(targets);

  std::vector<Constraint<Stitch>> stitches;
  std::vector<float> degrees(shift + actors[1]->data().size());
  for (const std::uint32_t slot : first) {
    const Vec3 from = narrow(actors[0]->world_position(slot) - actors[1]->origin);
    std::pair<float, std::uint32_t> best = {3e38F, no_index};
    tree.nearest(from, best.first, [&](std::uint32_t i) {
      if (!one_actor || second[i] != slot) best = std::min(best, {squared_distance(targets[i], from), second[i]});
      return best.first;
    });
    if (best.second == no_index) continue;
    stitches.push_back({{slot, best.second + shift}, {std::sqrt(best.first)}});
    widest_gap_ = std::max(widest_gap_, stitches.back().fields[Stitch::first_gap]);
    for (const std::uint32_t end : stitches.back().slots) degrees[end] += 1;
  }

  BlockPacker(degrees.size()).pack<Stitch, Constraint<Stitch>>(stitches, blocks_);
  for (Block<Stitch>& block : blocks_) {
    for (std::uint32_t& offset : block.offsets[1]) offset -= offset_of(shift);
  }
  for (std::uint32_t end = 0; end < degrees.size(); ++end) {
    if (degrees[end] != 0) members_.push_back({end < shift ? 0U : 1U, end < shift ? end : end - shift, degrees[end]});
  }
  multipliers_.resize(blocks_.size() * Stitch::multiplier_count * block_lanes);
}

void StitchBatch::renumber(const Actor& actor, const Buckets<>& heirs) {
  for (Member& member : members_) {
    if (actors[member.side] == &actor) member.slot = heirs[member.slot][0];
  }
  for (std::size_t side = 0; side < 2; ++side) {
    if (actors[side] != &actor) continue;
    for (Block<Stitch>& block : blocks_) {
      for (std::uint32_t& offset : block.offsets[side]) offset = offset_of(heirs[slot_at(offset)][0]);
    }
  }
}

std::vector<std::uint32_t> StitchBatch::slots_on(std::size_t side) const {
  std::vector<std::uint32_t> slots;
  for (const Block<Stitch>& block : blocks_) {
    for (std::uint32_t lane = 0; lane < block_lanes && !block.is_spare(lane); ++lane)
      slots.push_back(slot_at(block.offsets[side][lane]));
  }
  std::ranges::sort(slots);
  slots.erase(std::unique(slots.begin(), slots.end()), slots.end());
  return slots;
}

StitchBatch StitchBatch::between(std::span<const std::uint32_t> first, std::span<const std::uint32_t> second) const {
  StitchBatch next(actors, first, second, {{{}, groups[0]}, {{}, groups[1]}, compliance, closing_speed_});
  next.index = index;
  return next;
}

void StitchBatch::join() {
  part();
  actors[0]->stitch_batches.push_back(this);
  if (actors[1] != actors[0]) actors[1]->stitch_batches.push_back(this);
}

void StitchBatch::part() {
  for (Actor* actor : actors) {
    std::erase(actor->stitch_batches, this);
    ++actor->revision;
    actor->wake();
  }
}

void StitchBatch::project(const StepContext& context, int substep, Iteration iteration) {
  if (is_chained()) return;
  const ConstraintSettings& settings = context.settings[ConstraintType::stitch];
  Sweep sweep = {{actors[0]->positions.data(), actors[1]->positions.data()},
                 {},
                 multipliers_.data(),
                 iteration.first,
                 settings.relaxation};
  if (settings.mode == SolveMode::parallel) {
    for (Actor* actor : actors) actor->frozen.resize(actor->positions.size());
    for (const auto [side, slot, degree] : members_) {
      actors[side]->frozen[slot] = actors[side]->positions[slot] * Float4{1, 1, 1, degree};
    }
    sweep.frozen = {actors[0]->frozen.data(), actors[1]->frozen.data()};
  }
  context.kernels.project<Stitch>(blocks_, sweep, uniforms(context, substep));
}

Stitch::Uniforms StitchBatch::uniforms(const StepContext& context, int substep) const {
  return {narrow(actors[1]->origin - actors[0]->origin),
          {actors[0]->state.paused ? 0.0F : 1.0F, actors[1]->state.paused ? 0.0F : 1.0F},
          closed_after(context, substep),
          context.per_substep(compliance)};
}

void StitchBatch::finish_step(const StepContext& context) {
  if (!context.settings[ConstraintType::stitch].enabled || is_closed()) return;
  closed += closing_speed_ * context.step;
  for (Actor* actor : actors) actor->wake();
}

}  // namespace supple
