// The stitches between two selections of particles.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "actor.h"
#include "step_context.h"
#include "stitch.h"
#include "supple/geometry/buckets.h"

namespace supple {

struct StitchBatch {
  struct Member {
    std::uint32_t side;
    std::uint32_t slot;
    float degree;
  };

  StitchBatch(std::array<Actor*, 2> owners, std::span<const std::uint32_t> first, std::span<const std::uint32_t> second,
              const StitchDefinition& definition);

  bool empty() const { return blocks_.empty(); }
  std::span<const Block<Stitch>> blocks() const { return blocks_; }
  std::span<const Member> members() const { return members_; }
  Stitch::Uniforms uniforms(const StepContext& context, int substep) const;
  void project(const StepContext& context, int substep, Iteration iteration);
  void finish_step(const StepContext& context);

  template <class Visit>
  void for_each_particle(Visit&& visit) const {
    for (const Member& member : members_) visit(*actors[member.side], member.slot);
  }
  /// Calls `visit(slot of the first actor, slot of the second, slack at the end of the substep)`.
  template <class Visit>
  void for_each_stitch(const StepContext& context, int substep, Visit&& visit) const {
    for (const Block<Stitch>& block : blocks_) {
      for (std::uint32_t lane = 0; lane < block_lanes && !block.is_spare(lane); ++lane) {
        visit(slot_at(block.offsets[0][lane]), slot_at(block.offsets[1][lane]),
              block.fields[Stitch::first_gap][lane] - closed_after(context, substep));
      }
    }
  }
  /// Whether a chain solves it, in place of `project`.
  bool is_closed() const { return closed >= widest_gap_; }
  bool is_chained() const { return actors[0]->is_chained() || actors[1]->is_chained(); }
  /// `heirs` gives the slots that each of the actor's old ones has become. The first keeps the stitch.
  void renumber(const Actor& actor, const Buckets<>& heirs);
  /// The slots that it joins on one side, in rising order.
  std::vector<std::uint32_t> slots_on(std::size_t side) const;
  /// The same stitch between other particles.
  StitchBatch between(std::span<const std::uint32_t> first, std::span<const std::uint32_t> second) const;
  /// Starts or stops acting on its actors. It must not move in memory in between.
  void join();
  void part();

  std::array<Actor*, 2> actors;
  std::array<std::string, 2> groups;  ///< Those that it was given, if any, for when an actor is replaced.
  std::uint32_t index = 0;            ///< Of its handle.
  float closed = 0;                   ///< How far the thread has been drawn in, m.
  float compliance;

 private:
  friend struct Saved;
  StitchBatch() = default;

  float closed_after(const StepContext& context, int substep) const {
    return closed + closing_speed_ * context.substep * static_cast<float>(substep + 1);
  }

  float closing_speed_;
  float widest_gap_ = 0;
  std::vector<Block<Stitch>> blocks_;
  std::vector<Member> members_;
  std::vector<float> multipliers_;
};

}  // namespace supple
