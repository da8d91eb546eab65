// Steps several instances of one small actor together, one in each lane of a vector. Their particles are transposed
// once for the whole step, and no constraint has to gather or scatter. It runs the same kernels in the same order as
// the usual path, and gives the same bits.
#ifndef SUPPLE_BUNDLE_H
#define SUPPLE_BUNDLE_H

#include <optional>

#include "aerodynamic.h"
#include "bend.h"
#include "distance.h"
#include "kink.h"
#include "rod.h"
#include "tether.h"

namespace supple {

/// An actor's numbers as its kernels take them. Those of a type that it does not use are unset.
struct ActorUniforms {
  float decay = 1;  ///< The share of its velocity that a particle keeps in a substep.
  std::optional<Aerodynamic::Uniforms> aerodynamic;
  std::optional<Tether::Uniforms> tether;
  std::optional<Bend::Uniforms> bend;
  std::optional<Distance::Uniforms> distance;
  std::optional<RodElement::Uniforms> rod;

  bool operator==(const ActorUniforms&) const = default;
};

/// Room for one particle of every instance.
struct alignas(64) BundleCell {
  std::array<Float4, block_lanes> room;
};

/// For one sequential iteration of each type, with no relaxation.
struct Bundle {
  /// Five arrays of particles, one of anchors, and three of a rod's frames.
  static constexpr std::size_t cells_for_each_particle = 9;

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
  std::uint32_t particle_count;
  BundleCell* scratch;

  int substeps;
  float substep;
  Vec3 gravity;
  ActorUniforms uniforms;
  const TetherSet* tethers;
  std::span<const Block<Bend>> bends;
  std::span<const Block<Distance>> distances;
  std::span<const Block<Kink>> kinks;
  std::span<const Block<RodElement>> rod;
};

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

template <class R>
struct BundleArrays {
  V4<R>* positions;
  V3<R>* previous;
  V3<R>* velocities;
  V4<R>* plates;
  V3<R>* air;
  V4<R>* anchors;
};

template <class Type, class R, std::size_t... Slot>
void project_bundled(std::span<const Block<Type>> blocks, const typename Type::Uniforms uniforms, V4<R>* positions,
                     std::index_sequence<Slot...> /*slots*/) {
  for (const Block<Type>& block : blocks) {
    for (std::uint32_t lane = 0; lane < block_lanes && !block.is_spare(lane); ++lane) {
      V4<R>* const particles[] = {positions + slot_at(block.offsets[Slot][lane])...};
      const V4<R> seen[] = {*particles[Slot]...};
      R fields[Type::field_count];
      for (std::size_t i = 0; i < Type::field_count; ++i) fields[i] = R(block.fields[i][lane]);
      Multipliers<R, Type::multiplier_count, false> multipliers{};
      multipliers.relaxation = R(1);
      Impulse<R> impulses[Type::arity];
      Kernel<Type>::project(seen, fields, uniforms, multipliers, impulses);
      ((particles[Slot]->xyz = seen[Slot].xyz + impulses[Slot].direction * (impulses[Slot].size * seen[Slot].w)), ...);
    }
  }
}

template <class R>
void integrate_bundled(const Bundle& bundle, const BundleArrays<R> arrays, bool correct) {
  const R step(bundle.substep);
  const R per_step(1 / bundle.substep);
  const R decay(bundle.uniforms.decay);
  const V3<R> fall = splat<R>(bundle.gravity * bundle.substep);
  for (std::uint32_t slot = 0; slot < bundle.particle_count; ++slot) {
    const V4<R> position = arrays.positions[slot];
    V3<R> velocity = arrays.velocities[slot];
    if (correct) velocity = corrected(position.xyz, arrays.previous[slot], velocity, step, per_step);
    if (bundle.uniforms.aerodynamic) {
      velocity =
          Kernel<Aerodynamic>::slowed(velocity, arrays.plates[slot], arrays.air[slot], *bundle.uniforms.aerodynamic);
    }
    velocity = select(position.w > R(0), velocity * decay + fall, velocity);
    arrays.previous[slot] = position.xyz;
    arrays.velocities[slot] = velocity;
    arrays.positions[slot].xyz = position.xyz + velocity * step;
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
                                                            R(layer.lengths[slot]), uniforms, 1, pull);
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

template <class R>
void spin_bundled(const Bundle& bundle, const V4<R>* positions, const BundleFrames<R> frames, bool correct) {
  for (std::uint32_t slot = 0; slot < bundle.particle_count; ++slot) {
    V4<R> orientation = frames.orientations[slot];
    V3<R> spin = frames.spins[slot];
    if (correct) spin = corrected_spin(orientation, frames.predicted[slot], spin, bundle.substep);
    predict_turn(orientation, spin, positions[slot].w, bundle.uniforms.decay, bundle.substep);
    frames.orientations[slot] = frames.predicted[slot] = orientation;
    frames.spins[slot] = spin;
  }
}

template <class R>
void rod_bundled(std::span<const Block<RodElement>> blocks, const RodElement::Uniforms uniforms, V4<R>* positions,
                 V4<R>* orientations) {
  for (const Block<RodElement>& block : blocks) {
    for (std::uint32_t lane = 0; lane < block_lanes && !block.is_spare(lane); ++lane) {
      const std::uint32_t a = slot_at(block.offsets[0][lane]);
      const std::uint32_t b = slot_at(block.offsets[1][lane]);
      RodEnds<R> ends = {{positions[a], positions[b]}, {orientations[a], orientations[b]}};
      R fields[RodElement::field_count];
      for (std::size_t i = 0; i < RodElement::field_count; ++i) fields[i] = R(block.fields[i][lane]);
      Multipliers<R, RodElement::multiplier_count, false> multipliers{};
      apply(solve_element(ends, fields, uniforms, multipliers), fields, ends);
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
    low = {min(low.x, p.x), min(low.y, p.y), min(low.z, p.z)};
    high = {max(high.x, p.x), max(high.y, p.y), max(high.z, p.z)};
  }
  Lanes<R>::store({low, R(0)}, lows.data());
  Lanes<R>::store({high, R(0)}, highs.data());
}

template <class T>
HWY_INLINE T* scratch_array(const Bundle& bundle, std::size_t index) {
  return reinterpret_cast<T*>(bundle.scratch + index * bundle.particle_count);
}

template <class R>
void run_bundled_substep(const Bundle& bundle, const BundleArrays<R>& arrays, const BundleFrames<R>& frames,
                         bool first) {
  const ActorUniforms& uniforms = bundle.uniforms;
  integrate_bundled(bundle, arrays, !first);
  if (bundle.spins[0] != nullptr) spin_bundled(bundle, arrays.positions, frames, !first);
  if (uniforms.tether) tether_bundled(bundle, arrays);
  if (uniforms.bend) {
    project_bundled(bundle.bends, *uniforms.bend, arrays.positions, std::make_index_sequence<Bend::arity>());
    project_bundled(bundle.kinks, *uniforms.bend, arrays.positions, std::make_index_sequence<Kink::arity>());
  }
  if (uniforms.distance)
    project_bundled(bundle.distances, *uniforms.distance, arrays.positions,
                    std::make_index_sequence<Distance::arity>());
  if (uniforms.rod) rod_bundled(bundle.rod, *uniforms.rod, arrays.positions, frames.orientations);
  if (bundle.extremes != nullptr) widen_extremes(bundle, arrays.positions, first);
}

template <class R>
void step_bundle(const Bundle& bundle) {
  using L = Lanes<R>;
  const BundleArrays<R> arrays = {scratch_array<V4<R>>(bundle, 0), scratch_array<V3<R>>(bundle, 1),
                                  scratch_array<V3<R>>(bundle, 2), scratch_array<V4<R>>(bundle, 3),
                                  scratch_array<V3<R>>(bundle, 4), scratch_array<V4<R>>(bundle, 5)};
  const BundleFrames<R> frames = {scratch_array<V4<R>>(bundle, 6), scratch_array<V4<R>>(bundle, 7),
                                  scratch_array<V3<R>>(bundle, 8)};
  const std::uint32_t frame_count = bundle.spins[0] != nullptr ? bundle.particle_count : 0;
  for (std::uint32_t slot = 0; slot < bundle.particle_count; ++slot) {
    arrays.positions[slot] = L::gather(bundle.positions.data(), slot);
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
    const V3<R> velocity = corrected(arrays.positions[slot].xyz, arrays.previous[slot], arrays.velocities[slot],
                                     R(bundle.substep), R(1 / bundle.substep));
    L::scatter(arrays.positions[slot], bundle.positions.data(), slot);
    L::scatter({velocity, R(0)}, bundle.velocities.data(), slot);
  }
  for (std::uint32_t slot = 0; slot < frame_count; ++slot) {
    const V3<R> spin =
        corrected_spin(frames.orientations[slot], frames.predicted[slot], frames.spins[slot], bundle.substep);
    L::scatter(unit(frames.orientations[slot]), bundle.orientations.data(), slot);
    L::scatter({spin, R(0)}, bundle.spins.data(), slot);
  }
}

}  // namespace supple::HWY_NAMESPACE
#endif
