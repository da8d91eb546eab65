// The kernels of particles, and `fill_table`, which lists them for one number type.
// It has no guard, since it is included once for each instruction set.
HWY_BEFORE_NAMESPACE();
#define SUPPLE_KERNELS
#include "kernel_list.h"
#undef SUPPLE_KERNELS

namespace supple::HWY_NAMESPACE {

// Only code for the same instruction set can inline a kernel.
inline float measure_one_hinge(const std::array<Vec3, 4>& points) {
  std::array<V4<float>, 4> lanes{};
  for (std::size_t i = 0; i < points.size(); ++i) lanes[i].xyz = splat<float>(points[i]);
  return measure_hinge(lanes.data());
}

template <class Field>
Probe probe_one(const Field& field, Vec3 point) {
  const Nearest<float> nearest = nearest_on(field, splat<float>(point));
  return {nearest.distance, {nearest.normal.x, nearest.normal.y, nearest.normal.z}};
}

}  // namespace supple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

namespace supple::HWY_NAMESPACE {

template <class R, class... Types>
void fill(BlockKernels<Types...>& kernels) {
  kernels = {project_batch<Types, R>...};
}

template <class R, class... Jobs>
void fill(ParticleKernels<Jobs...>& kernels) {
  kernels = {for_each_particle<Jobs, R>...};
}

template <class R, class... Types>
void fill(std::tuple<PairKernels<Types>...>& kernels) {
  kernels = {PairKernels<Types>{solve_pairs<Types, R>, check_pairs<Types, R>, mark_outdated<Types, R>,
                                pair_distance<Types>, pair_weights<Types>}...};
}

template <class R>
void fill_table(Kernels& kernels) {
  fill<R>(kernels.block_kernels);
  fill<R>(kernels.particle_kernels);
  fill<R>(kernels.pair_kernels);
  kernels.boxes = {bound_points, bound_new<R>, fit_boxes<R>, fit_cone<R>, meet_box<R>};
  kernels.points = {load_points<R>, store_points<R>};
  kernels.find_pairs = find_pairs<R>;
  kernels.predict = integrate<R, false, true>;
  kernels.correct = integrate<R, true, false>;
  kernels.correct_and_predict = integrate<R, true, true>;
  kernels.copy = copy_particles<R>;
  kernels.measure_motion = measure_motion<R>;
  kernels.sum_normals = sum_normals<R>;
  kernels.damp_hinges = damp_hinges<R>;
  kernels.transfer = transfer<R>;
  kernels.stress_patches = stress_patches<R>;
  kernels.project_rod = project_rod<R>;
  kernels.solve_blocks = solve_blocks<R>;
  kernels.step_bundle = step_bundle<R>;
  kernels.lanes = Lanes<R>::count;
}

}  // namespace supple::HWY_NAMESPACE
