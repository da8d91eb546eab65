// Compiles the kernels of fluids for each instruction set.
#include "fluid_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fluid_kernels.cpp"
#include <hwy/foreach_target.h>

#include "sums-inl.h"

HWY_BEFORE_NAMESPACE();
#define SUPPLE_KERNELS
#include "neighbours.h"
#include "primitives.h"

// These use what is above them.
#include "collider_contact.h"
#include "density.h"
#include "flight.h"
#include "grains.h"
#include "inner_forces.h"
#include "near_triangle.h"
#include "wall_density.h"
#undef SUPPLE_KERNELS

namespace supple::HWY_NAMESPACE {

inline void wet_one(const WallTerms& terms, Vec3 normal, float gap, Vec3 move) {
  const Passage<float> passage = {.now = {splat<float>(terms.sweep.positions->xyz())}, .wanted = splat<float>(move)};
  add_wall(terms, 0, passage, splat<float>(normal), gap);
}

}  // namespace supple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

namespace supple::HWY_NAMESPACE {

template <class R, class... Alone, class... Together>
void fill_lists(ParticleKernels<Alone...>& on_particles, ParticleKernels<Together...>& on_neighbourhoods) {
  on_particles = {for_each_particle<Alone, R>...};
  on_neighbourhoods = {for_each_neighbourhood<Together, R>...};
}

template <class R>
void fill_table(FluidKernels& kernels) {
  fill_lists<R>(kernels.on_particles, kernels.on_neighbourhoods);
  kernels.project_grains = project_grains<R>;
  kernels.find_neighbours = find_neighbours<R>;
  kernels.near_triangle = near_triangle<R>;
}

}  // namespace supple::HWY_NAMESPACE

#if HWY_ONCE
#include "isa_choice-inl.h"

supple::FluidKernels supple::fluid_kernels(std::string_view isa) { return table_for<FluidKernels>(isa); }

void supple::wet_by_plane(const WallTerms& terms, Vec3 normal, float gap, Vec3 move) {
  HWY_NAMESPACE::wet_one(terms, normal, gap, move);
}
#endif
