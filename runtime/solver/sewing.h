// The stitches between two selections of particles.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "actor.h"
#include "step_context.h"
#include "stitch.h"

namespace supple {

struct Sewing {
  Sewing(std::array<Actor*, 2> owners, std::span<const std::uint32_t> first, std::span<const std::uint32_t> second,
         const StitchDefinition& definition);

  bool empty() const { return blocks_.empty(); }
  void project(const StepContext& context, int substep, Iteration iteration);
  void finish_step(const StepContext& context);

  template <class Visit>
  void for_each_particle(Visit&& visit) const {
    for (const Member& member : members_) visit(*actors[member.side], member.slot);
  }
  /// Starts or stops acting on its actors. It must not move in memory in between.
  void join();
  void part();

  std::array<Actor*, 2> actors;
  std::uint32_t index = 0;  ///< Of its handle.
  float closed = 0;         ///< How far the thread has been drawn in, m.

 private:
  struct Member {
    std::uint32_t side;
    std::uint32_t slot;
    float degree;
  };

  float compliance_;
  float closing_speed_;
  float widest_gap_ = 0;
  std::vector<Block<Stitch>> blocks_;
  std::vector<Member> members_;
  std::vector<float> multipliers_;
};

}  // namespace supple
