#include "pair_set.h"

#include <algorithm>
#include <bit>

#include "packing.h"

namespace supple {
namespace {

// A region with fewer is not worth halving.
constexpr std::size_t pairs_in_a_region = 5000;

template <class Type>
void append(const Constraint<Type>& pair, PairList<Type>& list) {
  const std::size_t lane = list.count++ % block_lanes;
  if (lane == 0) {
    Block<Type>& block = list.blocks.emplace_back();
    for (std::size_t i = 0; i < Type::arity; ++i) block.offsets[i].fill(offset_of(pair.slots[i]));
    block.fields[Type::epoch].fill(-1);
    if (list.states.size() < list.blocks.size()) list.states.emplace_back();
    list.states[list.blocks.size() - 1].is_troubled = false;
  }
  Block<Type>& block = list.blocks.back();
  for (std::size_t i = 0; i < Type::arity; ++i) block.offsets[i][lane] = offset_of(pair.slots[i]);
  for (std::size_t i = 0; i < Type::field_count; ++i) block.fields[i][lane] = pair.fields[i];
  PairState& state = list.states[list.blocks.size() - 1];
  put_lane({}, state.parting, static_cast<std::uint32_t>(lane));
  state.outdated &= (1U << lane) - 1;
}

// Moves each pair that is not outdated to the end of `current`.
template <class Type>
void take_current(const Kernels& kernels, PairList<Type>& list, const ContactSpace& space,
                  std::vector<Constraint<Type>>& current) {
  kernels.pairs<Type>().mark_outdated(list.blocks, space.previous.data(), list.states.data());
  for (std::size_t block = 0; block < list.blocks.size(); ++block) {
    for (std::uint32_t lanes = ~list.states[block].outdated & 0xff; lanes != 0; lanes &= lanes - 1)
      current.push_back(constraint_at(list.blocks[block], static_cast<std::uint32_t>(std::countr_zero(lanes))));
  }
  list.blocks.clear();
  list.count = 0;
}

std::size_t count_of(std::span<const PairSet::Arrivals> chunks) {
  std::size_t count = 0;
  for (const PairSet::Arrivals& chunk : chunks) for_each_item(chunk, [&](const auto& pairs) { count += pairs.size(); });
  return count;
}

struct Cut {
  float Vec3::*axis = &Vec3::x;
  float place = 0;
};

// At the median of the samples, across their longest side.
void choose_cuts(std::span<Vec3> samples, std::size_t region, std::span<Cut> cuts) {
  if (region >= cuts.size() || samples.empty()) return;
  const auto axis =
      std::array{&Vec3::x, &Vec3::y, &Vec3::z}[static_cast<std::size_t>(longest_axis(bounds_of(samples)))];
  const auto middle = samples.begin() + static_cast<std::ptrdiff_t>(samples.size() / 2);
  std::ranges::nth_element(samples, middle, {}, axis);
  const float place = (*middle).*axis;
  cuts[region] = {axis, place};
  const auto above = std::partition(samples.begin(), samples.end(), [&](Vec3 sample) { return sample.*axis < place; });
  choose_cuts({samples.begin(), above}, 2 * region + 1, cuts);
  choose_cuts({above, samples.end()}, 2 * region + 2, cuts);
}

}  // namespace

void PairSet::reset() {
  for (Region& region : regions_) {
    for_each_item(region, [](auto& list) {
      list.blocks.clear();
      list.count = 0;
    });
  }
  halvings_ = 0;
  cells_.clear();
  block_count_ = 0;
}

void PairSet::divide_space(const ContactSpace& space, std::span<const Arrivals> chunks) {
  constexpr std::size_t sample_count = 256;
  const std::size_t count = count_of(chunks) + count_of(survivors_);
  halvings_ = std::min(static_cast<std::uint32_t>(std::bit_width((count + 4000) / pairs_in_a_region)), most_halvings);
  cells_.clear();
  if (halvings_ == 0) return;
  samples_.clear();
  for_each_item(Arrivals(), [&]<class Pairs>(const Pairs& /*type*/) {
    std::size_t next = 0;
    for (const std::span<const Arrivals> group : {std::span<const Arrivals>(survivors_), chunks}) {
      for (const Arrivals& chunk : group) {
        const Pairs& pairs = std::get<Pairs>(chunk);
        for (; next < pairs.size(); next += count / sample_count + 1)
          samples_.push_back(space.previous[pairs[next].slots[0]].xyz());
        next -= pairs.size();
      }
    }
  });
  std::array<Cut, 1U << most_halvings> cuts;
  const std::uint32_t inner = (1U << halvings_) - 1;
  choose_cuts(samples_, 0, std::span(cuts).first(inner));
  cells_.resize(space.cloth_points);
  for (std::uint32_t point = 0; point < space.cloth_points; ++point) {
    const Vec3 place = space.previous[point].xyz();
    std::uint32_t region = 0;
    while (region < inner) region = 2 * region + (place.*cuts[region].axis < cuts[region].place ? 1 : 2);
    cells_[point] = static_cast<std::uint8_t>(region - inner);
  }
}

template <std::size_t Arity>
std::uint32_t PairSet::region_of(const std::array<std::uint32_t, Arity>& points) const {
  std::uint32_t any = 0;
  std::uint32_t all = (1U << halvings_) - 1;
  for (const std::uint32_t point : points) {
    if (point >= cells_.size()) continue;
    any |= cells_[point];
    all &= cells_[point];
  }
  return ((all | 1U << halvings_) >> std::bit_width(any ^ all)) - 1;
}

// Each type has lists of its own, and so can have a thread.
void PairSet::add(std::span<Arrivals> chunks, WorkerGroup* workers, std::optional<float> epoch) {
  const std::size_t count = count_of(chunks);
  if (count == 0) return;
  regions_.resize(std::max(regions_.size(), (std::size_t{2} << halvings_) - 1));
  const auto add_all = [&]<class Type>(Type /*type*/) {
    for (Arrivals& chunk : chunks) {
      for (Constraint<Type>& pair : std::get<Pairs<Type>>(chunk)) {
        if (epoch) pair.fields[Type::epoch] = *epoch;
        append(pair, std::get<PairList<Type>>(regions_[region_of(pair.slots)]));
      }
      std::get<Pairs<Type>>(chunk).clear();
    }
  };
  share_out(count >= fewest_shared_blocks * block_lanes ? workers : nullptr, 2, [&](std::uint32_t half) {
    if (half == 0) return add_all(EdgeEdge());
    add_all(PointTriangle());
    add_all(PointPoint());
  });
  block_count_ = 0;
  for_each_list(nullptr, [&](const auto& list) { block_count_ += list.blocks.size(); });
}

void PairSet::repack(const Kernels& kernels, const ContactSpace& space, std::span<Arrivals> chunks,
                     WorkerGroup* workers) {
  survivors_.resize(regions_.size());
  share_out(block_count_ >= fewest_shared_blocks ? workers : nullptr, regions_.size(), [&](std::uint32_t region) {
    for_each_item(regions_[region], [&]<class Type>(PairList<Type>& list) {
      take_current(kernels, list, space, std::get<Pairs<Type>>(survivors_[region]));
    });
  });
  block_count_ = 0;
  divide_space(space, chunks);
  add(survivors_, workers, 0);
  add(chunks, workers, 0);
}

}  // namespace supple
