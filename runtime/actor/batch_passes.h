// What the passes of most constraint types are made of.
#pragma once

#include "actor.h"

namespace supple {

/// Shrinking keeps the memory, so a scene that repeats itself stops allocating.
template <class T>
void size_if(bool needed, std::vector<T>& array, std::size_t size) {
  if (array.size() != (needed ? size : 0)) array.resize(needed ? size : 0);
}

template <class T>
T* data_or_null(std::vector<T>& array) {
  return array.empty() ? nullptr : array.data();
}

/// Sizes what a batch with this many rows of multipliers needs. Returns whether the actor uses the type.
inline bool prepare_batch(const StepContext& context, Actor& actor, ConstraintType type,
                          std::vector<float>& multipliers, std::size_t rows) {
  const bool used = actor.uses(type);
  size_if(used && context.settings[type].iterations > 1, multipliers, rows * block_lanes);
  if (used && context.settings[type].mode == SolveMode::parallel) actor.frozen.resize(actor.data().size());
  return used;
}

/// Keeps the particles as they are for a pass in parallel mode, with their masses split.
inline void freeze(const PassJob& job, const std::vector<float>& degrees) {
  for (std::uint32_t slot = job.range.first; slot < job.range.end; ++slot)
    job.actor.frozen[slot] = job.actor.positions[slot] * Float4{1, 1, 1, degrees[slot]};
}

inline std::optional<TileArrays> uncached_next_tile(const PassJob& job) {
  // An actor of this many particles does not stay in a core's own caches from one substep to the next.
  constexpr std::uint32_t least_uncached = 16384;
  const CookedData& data = job.actor.data();
  if (data.size() < least_uncached || job.pass.scope != Scope::tiles || job.tile + 1 == data.tile_count()) return {};
  const auto part = [next = data.tile(job.tile + 1)](std::span<const Float4> array) {
    return array.subspan(next.first, next.end - next.first);
  };
  return TileArrays{part(job.actor.positions), part(job.actor.previous), part(job.actor.velocities)};
}

template <class Type>
void solve_batch(const PassJob& job, const Batch<Type>& batch, std::vector<float>& multipliers,
                 const typename Type::Uniforms& uniforms) {
  const std::size_t block = batch.patch_starts[job.patch];
  const std::optional<TileArrays> next = uncached_next_tile(job);
  const Sweep sweep = {
      {job.actor.positions.data()},
      {job.settings().mode == SolveMode::parallel ? job.actor.frozen.data() : nullptr},
      multipliers.empty() ? nullptr : multipliers.data() + block * Type::multiplier_count * block_lanes,
      job.pass.iteration.first,
      job.settings().relaxation,
      batch.opens_colour.empty() ? nullptr : batch.opens_colour.data() + block,
      next ? &*next : nullptr};
  job.context.kernels.project<Type>(batch.patch(job.patch), sweep, uniforms);
}

}  // namespace supple
