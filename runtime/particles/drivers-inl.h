// The loops that feed kernels: over blocks of constraints, and over runs of particles.
//
// Highway compiles this file once for each instruction set.
#if defined(SUPPLE_DRIVERS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SUPPLE_DRIVERS_INL_H
#undef SUPPLE_DRIVERS_INL_H
#else
#define SUPPLE_DRIVERS_INL_H
#endif

#include <hwy/cache_control.h>

#include <span>
#include <utility>

#include "block.h"
#include "rotations-inl.h"

HWY_BEFORE_NAMESPACE();
namespace supple::HWY_NAMESPACE {

/// Each constraint type's file specialises this with its `project`.
template <class Type>
struct Kernel;

template <class R>
HWY_INLINE R load_row(const Row& row, std::uint32_t lane) {
  return Lanes<R>::load(&row[lane]);
}
template <class R>
HWY_INLINE void store_row(R value, Row& row, std::uint32_t lane) {
  Lanes<R>::store(value, &row[lane]);
}
template <class R, std::size_t Count>
HWY_INLINE V3<R> load_rows(const Rows<Count>& rows, std::uint32_t lane, std::size_t first = 0) {
  return {load_row<R>(rows[first], lane), load_row<R>(rows[first + 1], lane), load_row<R>(rows[first + 2], lane)};
}
template <class R, std::size_t Count>
HWY_INLINE void store_rows(const V3<R>& v, Rows<Count>& rows, std::uint32_t lane, std::size_t first = 0) {
  store_row(v.x, rows[first], lane);
  store_row(v.y, rows[first + 1], lane);
  store_row(v.z, rows[first + 2], lane);
}

/// What a constraint does to a particle: it moves by `direction * size * inverse mass`.
template <class R>
struct Impulse {
  V3<R> direction;
  R size;
};

/// The XPBD multipliers of a constraint (Macklin et al. 2016). With one iteration they are always zero on entry, and
/// `Kept` is false so that they cost nothing.
template <class R, std::size_t Count, bool Kept>
struct Multipliers {
  R values[Count];
  R relaxation;

  /// C + α̃λ, where α̃ is the compliance over the substep squared.
  HWY_INLINE R residual(R error, R compliance, std::size_t i = 0) const {
    if constexpr (Kept) return error + compliance * values[i];
    return error;
  }
  HWY_INLINE void subtract(R change, std::size_t i = 0) {
    if constexpr (Kept) values[i] = values[i] - change;
  }
};

template <class Type, class R, bool Parallel, bool Kept, std::size_t... Slot>
HWY_INLINE void project_lanes(const Block<Type>& block, std::uint32_t lane, const Sweep& sweep, float* stored,
                              const typename Type::Uniforms& uniforms, std::index_sequence<Slot...> /*slots*/) {
  using L = Lanes<R>;
  Float4* const positions[] = {sweep.positions[Type::spans_actors ? Slot : 0]...};
  const V4<R> seen[] = {L::gather(Parallel ? sweep.frozen[Type::spans_actors ? Slot : 0] : positions[Slot],
                                  &block.offsets[Slot][lane])...};
  R fields[Type::field_count];
  for (std::size_t i = 0; i < Type::field_count; ++i) fields[i] = L::load(&block.fields[i][lane]);
  Multipliers<R, Type::multiplier_count, Kept> multipliers{};
  multipliers.relaxation = R(sweep.relaxation);
  for (std::size_t i = 0; Kept && i < Type::multiplier_count; ++i) {
    multipliers.values[i] = sweep.first_iteration ? R(0) : L::load(stored + i * block_lanes + lane);
  }

  Impulse<R> impulses[Type::arity];
  Kernel<Type>::project(seen, fields, uniforms, multipliers, impulses);

  for (std::size_t i = 0; Kept && i < Type::multiplier_count; ++i) {
    L::store(multipliers.values[i], stored + i * block_lanes + lane);
  }
  const V4<R> now[] = {(Parallel ? L::gather(positions[Slot], &block.offsets[Slot][lane]) : seen[Slot])...};
  (L::scatter({now[Slot].xyz + impulses[Slot].direction * (impulses[Slot].size * now[Slot].w), now[Slot].w},
              positions[Slot], &block.offsets[Slot][lane]),
   ...);
}

// Arguments come by value so that the compiler knows that stores to particles leave them alone.
template <class Type, class R, bool Parallel, bool Kept>
void project_blocks_as(std::span<const Block<Type>> blocks, const Sweep sweep, const typename Type::Uniforms uniforms) {
  float* stored = sweep.multipliers;
  for (const Block<Type>& block : blocks) {
    for (std::uint32_t lane = 0; lane < block_lanes && !block.is_spare(lane); lane += Lanes<R>::count) {
      project_lanes<Type, R, Parallel, Kept>(block, lane, sweep, stored, uniforms,
                                             std::make_index_sequence<Type::arity>());
    }
    if constexpr (Kept) stored += Type::multiplier_count * block_lanes;
  }
}

/// The driver for constraints of fixed arity.
template <class Type, class R>
void project_blocks(std::span<const Block<Type>> blocks, const Sweep& sweep, const typename Type::Uniforms& uniforms) {
  const bool kept = sweep.multipliers != nullptr;
  if (sweep.frozen[0] != nullptr) {
    (kept ? project_blocks_as<Type, R, true, true> : project_blocks_as<Type, R, true, false>)(blocks, sweep, uniforms);
  } else {
    (kept ? project_blocks_as<Type, R, false, true> : project_blocks_as<Type, R, false, false>)(blocks, sweep,
                                                                                                uniforms);
  }
}

/// The driver for work on each particle alone: `Kernel<Job>::apply<R>(job, slot)` handles a vector of them.
template <class Job, class R>
void for_each_particle(const Job& shared_job, SlotRange range) {
  const Job job = shared_job;
  std::uint32_t slot = range.first;
  for (; slot + Lanes<R>::count <= range.end; slot += Lanes<R>::count) Kernel<Job>::template apply<R>(job, slot);
  for (; slot < range.end; ++slot) Kernel<Job>::template apply<float>(job, slot);
}

}  // namespace supple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
