// Steps several instances of one small actor together, one in each lane of a vector. Their particles are transposed
// once for the whole step, and no constraint has to gather or scatter. It runs the same kernels in the same order as
// the usual path, and gives the same bits.
#ifndef SUPPLE_BUNDLE_H
#define SUPPLE_BUNDLE_H

#include <optional>

#include "aerodynamic.h"
#include "bend.h"
#include "distance.h"
#include "integration.h"
#include "rod.h"
#include "rope_bend.h"
#include "shape_matching.h"
#include "tether.h"
#include "weave.h"

namespace supple {

/// An actor's numbers as its kernels take them. Those of a type that it does not use are unset.
struct ActorUniforms {
  float decay = 1;  ///< The share of its velocity that a particle keeps in a substep.
  std::optional<Aerodynamic::Uniforms> aerodynamic;
  std::optional<Tether::Uniforms> tether;
  std::optional<Bend::Uniforms> bend;
  std::optional<Distance::Uniforms> distance;
  std::optional<Weave::Uniforms> weave;
  std::optional<RodElement::Uniforms> rod;
  std::optional<ShapeCluster::Uniforms> shape;

  bool operator==(const ActorUniforms&) const = default;
};

/// Room for one particle of every instance.
struct alignas(64) BundleCell {
  std::array<Float4, block_lanes> room;
};

/// For one sequential iteration of each type, with no relaxation.
struct Bundle {
  /// Six arrays of particles, one of anchors, and three of a rod's frames.
  static constexpr std::size_t cells_for_each_particle = 10;

  /// One for each lane. Spare lanes repeat an instance.
  std::array<Float4*, block_lanes> positions;
  std::array<Float4*, block_lanes> velocities;
  std::array<const Float4*, block_lanes> plates;
  std::array<const Float4*, block_lanes> air;
  /// Null but for rods.
  std::array<Float4*, block_lanes> orientations;
  std::array<Float4*, block_lanes> spins;
  /// Receives the lowest and the highest position of each instance at the end of any substep. Null if not wanted.
  std::array<std::array<Float4, block_lanes>, 2>* extremes;
  std::array<Motion*, block_lanes> motions;  ///< Each receives what `measure_motion` would give.
  std::uint32_t particle_count;
  BundleCell* scratch;
  /// It then takes only the tethers, bends and edges of one substep, and uses only `positions`.
  bool constraints_only;

  int substeps;
  float substep;
  std::array<Float4, block_lanes> accelerations;
  ActorUniforms uniforms;
  const TetherSet* tethers;
  std::span<const Block<Bend>> bends;
  std::span<const Block<Distance>> distances;
  std::span<const Block<Weave>> weaves;
  std::span<const Block<RopeBend>> rope_bends;
  std::span<const Block<RodElement>> rod;
};

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

template <class R>
struct BundleArrays {
  V4<R>* positions;
  V3<R>* predicted;
  V3<R>* velocities;
  V4<R>* plates;
  V3<R>* air;
  V4<R>* anchors;
  V3<R>* starts;
};

template <class R>
HWY_INLINE V4<R>* cell_at_offset(V4<R>* cells, std::size_t offset) {
  return reinterpret_cast<V4<R>*>(reinterpret_cast<char*>(cells) + offset * Lanes<R>::count);
}

template <class Type, class R>
HWY_INLINE void spread_fields(const Block<Type>& block, std::size_t lane, R* fields) {
  HWY_UNROLL(16)
  for (std::size_t i = 0; i < Type::field_count; ++i) fields[i] = R(block.fields[i][lane]);
}

template <class Type, class R>
void project_bundled(std::span<const Block<Type>> blocks, const typename Type::Uniforms uniforms, V4<R>* positions) {
  for (const Block<Type>& block : blocks) {
    for (std::size_t lane = 0, count = block.used_lanes(); lane < count; ++lane) {
      V4<R>* particles[Type::arity];
      V4<R> seen[Type::arity];
      HWY_UNROLL(4)
      for (std::size_t i = 0; i < Type::arity; ++i)
        seen[i] = *(particles[i] = cell_at_offset(positions, block.offsets[i][lane]));
      R fields[Type::field_count];
      spread_fields(block, lane, fields);
      Multipliers<R, Type::multiplier_count, false> multipliers{};
      multipliers.relaxation = R(1);
      Impulse<R> impulses[Type::arity];
      Kernel<Type>::project(seen, fields, uniforms, multipliers, impulses);
      HWY_UNROLL(4)
      for (std::size_t i = 0; i < Type::arity; ++i)
        particles[i]->xyz = seen[i].xyz + impulses[i].direction * (impulses[i].size * seen[i].w);
    }
  }
}

/// The constraints of one block, for `project_staged`.
template <class Type, class R>
struct BundledItems {
  HWY_INLINE V4<R>& take(std::size_t i, std::size_t end) const { return *cell_at_offset(cells, block.offsets[end][i]); }
  HWY_INLINE const V4<R>& again(std::size_t i, std::size_t end) const { return take(i, end); }
  HWY_INLINE R field(std::size_t i, std::size_t row) const { return R(block.fields[row][i]); }
  HWY_INLINE void put(std::size_t i, std::size_t end, const V3<R>& place) const { take(i, end).xyz = place; }

  const Block<Type>& block;
  std::size_t count;
  V4<R>* cells;
};

template <class Type, class R>
HWY_NOINLINE void stage_bundled(std::span<const Block<Type>> blocks, const typename Type::Uniforms uniforms,
                                V4<R>* positions) {
  for (const Block<Type>& block : blocks)
    project_staged<R>(BundledItems<Type, R>{block, block.used_lanes(), positions}, uniforms);
}

template <class R, bool Correct, bool Air>
void integrate_bundled(const Bundle& bundle, const BundleArrays<R> arrays) {
  const R step(bundle.substep);
  const R per_step(1 / bundle.substep);
  const R decay(bundle.uniforms.decay);
  const V3<R> fall = Lanes<R>::load(bundle.accelerations.data()).xyz * step;
  const Aerodynamic::Uniforms air = bundle.uniforms.aerodynamic.value_or(Aerodynamic::Uniforms{});
  for (std::size_t slot = 0, count = bundle.particle_count; slot < count; ++slot) {
    const V4<R> position = arrays.positions[slot];
    V3<R> velocity = arrays.velocities[slot];
    if constexpr (Correct) velocity = velocity + (position.xyz - arrays.predicted[slot]) * per_step;
    if constexpr (Air) velocity = Kernel<Aerodynamic>::slowed(velocity, arrays.plates[slot], arrays.air[slot], air);
    velocity = select(position.w > R(0), velocity * decay + fall, velocity);
    arrays.velocities[slot] = velocity;
    const V3<R> predicted = position.xyz + velocity * step;
    arrays.predicted[slot] = predicted;
    arrays.positions[slot].xyz = predicted;
  }
}

template <class R>
void tether_bundled(const Bundle& bundle, const BundleArrays<R> arrays) {
  const std::vector<std::uint32_t>& anchors = bundle.tethers->anchors;
  for (std::size_t i = 0; i < anchors.size(); ++i) {
    const V4<R>& anchor = arrays.positions[anchors[i]];
    arrays.anchors[i] = {anchor.xyz, select(anchor.w > R(0), R(0), R(1))};
  }
  const Tether::Uniforms uniforms = *bundle.uniforms.tether;
  for (const TetherSet::Layer& layer : bundle.tethers->layers) {
    for (std::uint32_t slot = 0; slot < bundle.particle_count; ++slot) {
      V4<R>& particle = arrays.positions[slot];
      R pull(0);
      particle.xyz = particle.xyz + Kernel<Tether>::draw_in(particle, particle.w,
                                                            arrays.anchors[slot_at(layer.anchor_offsets[slot])],
                                                            R(layer.lengths[slot]), uniforms, 1.0F, pull);
    }
  }
}

// The frames of a bundle of rods.
template <class R>
struct BundleFrames {
  V4<R>* orientations;
  V4<R>* predicted;
  V3<R>* spins;
};

template <class R, bool Correct>
void spin_bundled(const Bundle& bundle, const V4<R>* positions, const BundleFrames<R> frames) {
  const float substep = bundle.substep;
  const float decay = bundle.uniforms.decay;
  const std::size_t count = bundle.particle_count;
  for (std::size_t slot = 0; slot < count; ++slot) {
    const V4<R> orientation = frames.orientations[slot];
    V3<R> spin = frames.spins[slot];
    if constexpr (Correct) spin = corrected_spin(orientation, frames.predicted[slot], spin, substep);
    frames.predicted[slot] = predict_turn(orientation, spin, positions[slot].w, decay, substep);
    frames.spins[slot] = spin;
  }
  for (std::size_t slot = 0; slot < count; ++slot) {
    const V4<R> orientation = unit(frames.predicted[slot]);
    frames.predicted[slot] = orientation;
    frames.orientations[slot] = orientation;
  }
}

template <class R>
void rod_bundled(std::span<const Block<RodElement>> blocks, const RodElement::Uniforms uniforms, V4<R>* positions,
                 V4<R>* orientations) {
  for (const Block<RodElement>& block : blocks) {
    // In two short loops, the work of several elements overlaps.
    RodRest<R> rests[block_lanes];
    R fields[RodElement::field_count];
    std::uint32_t count = 0;
    for (; count < block_lanes && !block.is_spare(count); ++count) {
      spread_fields(block, count, fields);
      rests[count] = rest_of(orientations[slot_at(block.offsets[0][count])],
                             orientations[slot_at(block.offsets[1][count])], fields, uniforms.turned);
    }
    for (std::uint32_t lane = 0; lane < count; ++lane) {
      const std::uint32_t a = slot_at(block.offsets[0][lane]);
      const std::uint32_t b = slot_at(block.offsets[1][lane]);
      RodEnds<R> ends = {{positions[a], positions[b]}, {orientations[a], orientations[b]}};
      Multipliers<R, RodElement::multiplier_count, false> multipliers{};
      spread_fields(block, lane, fields);
      apply(solve_element(ends, rests[lane], fields, uniforms, multipliers), fields, ends);
      positions[a].xyz = ends.particles[0].xyz;
      positions[b].xyz = ends.particles[1].xyz;
      orientations[a] = ends.orientations[0];
      orientations[b] = ends.orientations[1];
    }
  }
}

template <class R>
void widen_extremes(const Bundle& bundle, const V4<R>* positions, bool first) {
  auto& [lows, highs] = *bundle.extremes;
  V3<R> low = first ? positions[0].xyz : Lanes<R>::load(lows.data()).xyz;
  V3<R> high = first ? positions[0].xyz : Lanes<R>::load(highs.data()).xyz;
  for (std::uint32_t slot = 0; slot < bundle.particle_count; ++slot) {
    const V3<R>& p = positions[slot].xyz;
    low = min(low, p);
    high = max(high, p);
  }
  Lanes<R>::store({low, R(0)}, lows.data());
  Lanes<R>::store({high, R(0)}, highs.data());
}

template <class R>
void measure_bundled(const Bundle& bundle, const BundleArrays<R> arrays) {
  V3<R> low = arrays.positions[0].xyz;
  V3<R> high = low;
  V3<R> farthest = splat<R>({});
  R poison(0);
  for (std::size_t slot = 0, count = bundle.particle_count; slot < count; ++slot) {
    const V3<R> p = arrays.positions[slot].xyz;
    const V3<R> move = p - arrays.starts[slot];
    low = min(low, p);
    high = max(high, p);
    farthest = max(farthest, V3<R>{abs(move.x), abs(move.y), abs(move.z)});
    poison = poison + dot(p, splat<R>({}));
  }
  Float4 parts[3][block_lanes];
  Lanes<R>::store({low, poison}, parts[0]);
  Lanes<R>::store({high, R(0)}, parts[1]);
  Lanes<R>::store({farthest, R(0)}, parts[2]);
  for (std::uint32_t lane = 0; lane < Lanes<R>::count; ++lane)
    *bundle.motions[lane] = {parts[0][lane], parts[1][lane], parts[2][lane], parts[0][lane].w == 0};
}

template <class T>
HWY_INLINE T* scratch_array(const Bundle& bundle, std::size_t index) {
  return reinterpret_cast<T*>(bundle.scratch + index * bundle.particle_count);
}

template <class R>
void constrain_bundled(const Bundle& bundle, const BundleArrays<R>& arrays) {
  const ActorUniforms& uniforms = bundle.uniforms;
  if (uniforms.tether) tether_bundled(bundle, arrays);
  if (uniforms.bend) {
    stage_bundled(bundle.bends, *uniforms.bend, arrays.positions);
    project_bundled(bundle.rope_bends, *uniforms.bend, arrays.positions);
  }
  if (uniforms.distance) stage_bundled(bundle.distances, *uniforms.distance, arrays.positions);
  if (uniforms.weave) project_bundled(bundle.weaves, *uniforms.weave, arrays.positions);
}

template <class R>
void run_bundled_substep(const Bundle& bundle, const BundleArrays<R>& arrays, const BundleFrames<R>& frames,
                         bool first) {
  const ActorUniforms& uniforms = bundle.uniforms;
  if (uniforms.aerodynamic) {
    (first ? integrate_bundled<R, false, true> : integrate_bundled<R, true, true>)(bundle, arrays);
  } else {
    (first ? integrate_bundled<R, false, false> : integrate_bundled<R, true, false>)(bundle, arrays);
  }
  if (bundle.spins[0] != nullptr)
    (first ? spin_bundled<R, false> : spin_bundled<R, true>)(bundle, arrays.positions, frames);
  constrain_bundled(bundle, arrays);
  if (uniforms.rod) rod_bundled(bundle.rod, *uniforms.rod, arrays.positions, frames.orientations);
  if (bundle.extremes != nullptr) widen_extremes(bundle, arrays.positions, first);
}

template <class R>
void step_bundle(const Bundle& bundle) {
  using L = Lanes<R>;
  const BundleArrays<R> arrays = {scratch_array<V4<R>>(bundle, 0), scratch_array<V3<R>>(bundle, 1),
                                  scratch_array<V3<R>>(bundle, 2), scratch_array<V4<R>>(bundle, 3),
                                  scratch_array<V3<R>>(bundle, 4), scratch_array<V4<R>>(bundle, 5),
                                  scratch_array<V3<R>>(bundle, 9)};
  if (bundle.constraints_only) {
    const std::array<Float4*, block_lanes> positions = bundle.positions;
    const std::uint32_t count = bundle.particle_count;
    for (std::uint32_t slot = 0; slot < count; ++slot) arrays.positions[slot] = L::gather(positions.data(), slot);
    constrain_bundled(bundle, arrays);
    for (std::uint32_t slot = 0; slot < count; ++slot) L::scatter(arrays.positions[slot], positions.data(), slot);
    return;
  }
  const BundleFrames<R> frames = {scratch_array<V4<R>>(bundle, 6), scratch_array<V4<R>>(bundle, 7),
                                  scratch_array<V3<R>>(bundle, 8)};
  const std::uint32_t frame_count = bundle.spins[0] != nullptr ? bundle.particle_count : 0;
  for (std::uint32_t slot = 0; slot < bundle.particle_count; ++slot) {
    const V4<R> position = L::gather(bundle.positions.data(), slot);
    arrays.positions[slot] = position;
    arrays.starts[slot] = position.xyz;
    arrays.velocities[slot] = L::gather(bundle.velocities.data(), slot).xyz;
    if (!bundle.uniforms.aerodynamic) continue;
    arrays.plates[slot] = L::gather(bundle.plates.data(), slot);
    arrays.air[slot] = L::gather(bundle.air.data(), slot).xyz;
  }
  for (std::uint32_t slot = 0; slot < frame_count; ++slot) {
    frames.orientations[slot] = L::gather(bundle.orientations.data(), slot);
    frames.spins[slot] = L::gather(bundle.spins.data(), slot).xyz;
  }
  for (int substep = 0; substep < bundle.substeps; ++substep) run_bundled_substep(bundle, arrays, frames, substep == 0);
  for (std::uint32_t slot = 0; slot < bundle.particle_count; ++slot) {
    const V3<R> velocity =
        arrays.velocities[slot] + (arrays.positions[slot].xyz - arrays.predicted[slot]) * R(1 / bundle.substep);
    L::scatter(arrays.positions[slot], bundle.positions.data(), slot);
    L::scatter({velocity, R(0)}, bundle.velocities.data(), slot);
  }
  for (std::uint32_t slot = 0; slot < frame_count; ++slot) {
    const V3<R> spin =
        corrected_spin(frames.orientations[slot], frames.predicted[slot], frames.spins[slot], bundle.substep);
    L::scatter(unit(frames.orientations[slot]), bundle.orientations.data(), slot);
    L::scatter({spin, R(0)}, bundle.spins.data(), slot);
  }
  measure_bundled(bundle, arrays);
}

}  // namespace supple::HWY_NAMESPACE
#endif
