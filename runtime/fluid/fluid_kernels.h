// The kernels of fluids, as compiled for one instruction set.
#pragma once

#include <string_view>
#include <tuple>

#include "flight.h"
#include "grains.h"
#include "inner_forces.h"
#include "kernels.h"
#include "near_triangle.h"
#include "wall_density.h"

namespace supple {

struct FluidKernels {
  /// These take any run of slots.
  ParticleKernels<Flight, Leash, Wet<HalfSpace>, Wet<RoundedBox>, Wet<Cylinder>, Wet<PlaneCache>> on_particles;
  /// These take a brick's.
  ParticleKernels<Density<DensityPass::project>, Density<DensityPass::weigh>, Density<DensityPass::push>,
                  InnerForces<false>, InnerForces<true>, SpreadColor>
      on_neighbourhoods;
  ParticleKernel<GrainContacts> project_grains;
  void (*find_neighbours)(const FindNeighbours&, std::uint32_t brick);
  std::uint32_t (*near_triangle)(const NearTriangle&, const Float4* starts, const Float4* ends, ClosestPoints&);

  template <class Job>
  void apply(const Job& job, SlotRange range) const {
    std::get<ParticleKernel<Job>>(on_particles)(job, range);
  }
  template <class Job>
  void apply_in_brick(const Job& job, SlotRange brick) const {
    std::get<ParticleKernel<Job>>(on_neighbourhoods)(job, brick);
  }
};

FluidKernels fluid_kernels(std::string_view isa);

/// Adds a plane to the first particle of `terms`, which starts `gap` from touching it and moves by `move` against it.
void wet_by_plane(const WallTerms& terms, Vec3 normal, float gap, Vec3 move);

}  // namespace supple
