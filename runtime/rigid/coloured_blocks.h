// Constraints between bodies, sorted as they come into blocks and colours that share no dynamic body.
#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "body_kernels.h"
#include "body_slots.h"
#include "worker_group.h"

namespace supple {

template <class Block>
class ColouredBlocks {
 public:
  struct Seat {
    Block& block;
    std::uint32_t lane;
  };

  void clear(std::uint32_t body_count) {
    for (Colour& colour : colours_) colour.blocks.clear();
    taken_.assign(body_count, {});
    bounces_ = false;
  }

  /// Takes the first colour that both slots have free. The lane is zero but for its bodies.
  Lane add(std::uint32_t a, std::uint32_t b, BodySlots& slots) {
    const std::uint32_t index = take(a, b);
    if (index >= colours_.size()) colours_.resize(index + 1);
    Colour& colour = colours_[index];
    if (colour.blocks.empty()) colour.idle = body_offset(slots.add_fixed());
    if (colour.blocks.empty() || colour.blocks.back().bodies.count == block_lanes) {
      BodyPairs& fresh = colour.blocks.emplace_back().bodies;
      fresh.a.fill(colour.idle);
      fresh.b.fill(colour.idle);
    }
    BodyPairs& pairs = colour.blocks.back().bodies;
    pairs.a[pairs.count] = body_offset(a);
    pairs.b[pairs.count] = body_offset(b);
    return {index, static_cast<std::uint32_t>(colour.blocks.size() - 1) * block_lanes + pairs.count++};
  }

  Seat operator[](Lane lane) {
    return {colours_[lane.colour].blocks[lane.index / block_lanes], lane.index % block_lanes};
  }
  void expect_bounces() { bounces_ = true; }

  /// Given workers, they share each colour.
  template <class Terms>
  void run(BodyPhase stage, BodyKernel<Block, Terms> kernel, const BodyArrays& bodies, const Terms& terms,
           WorkerGroup* workers) {
    constexpr std::size_t share = 24576 / sizeof(Block);
    if (stage == BodyPhase::bounce && !bounces_) return;
    for (Colour& colour : colours_) {
      const std::span<Block> blocks = colour.blocks;
      if (blocks.empty()) return;
      share_out(workers, (blocks.size() + share - 1) / share, [&](std::uint32_t item) {
        kernel(stage, blocks.subspan(item * share, std::min(share, blocks.size() - item * share)), bodies, terms);
      });
    }
  }

 private:
  struct Colour {
    std::vector<Block> blocks;
    std::uint32_t idle = 0;  // What spare lanes act on.
  };
  struct Taken {
    std::uint64_t colours = 0;
    std::uint32_t overflow = 0;  // Past 64 colours, as under a heap, a body's constraints simply take rising ones.
  };

  std::uint32_t take(std::uint32_t a, std::uint32_t b) {
    Taken spare;
    Taken& first = a < taken_.size() ? taken_[a] : spare;
    Taken& second = b < taken_.size() ? taken_[b] : spare;
    const auto colour = static_cast<std::uint32_t>(std::countr_one(first.colours | second.colours));
    if (colour == 64) return 63 + (first.overflow = second.overflow = std::max(first.overflow, second.overflow) + 1);
    first.colours |= std::uint64_t{1} << colour;
    second.colours |= std::uint64_t{1} << colour;
    return colour;
  }

  std::vector<Colour> colours_;
  std::vector<Taken> taken_;
  bool bounces_ = false;
};

}  // namespace supple
