// Compiles every kernel for each instruction set, and picks among them.
#include "kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels.cpp"
#include <hwy/foreach_target.h>

#include "drivers-inl.h"

HWY_BEFORE_NAMESPACE();
#define SUPPLE_KERNELS
#include "kernel_list.h"
#undef SUPPLE_KERNELS
HWY_AFTER_NAMESPACE();

namespace supple::HWY_NAMESPACE {

template <class R, class... Types>
void fill(BlockKernels<Types...>& kernels) {
  kernels = {project_blocks<Types, R>...};
}

template <class R, class... Jobs>
void fill(ParticleKernels<Jobs...>& kernels) {
  kernels = {for_each_particle<Jobs, R>...};
}

template <class R, class... Types>
void fill(std::tuple<PairKernels<Types>...>& kernels) {
  kernels = {
      PairKernels<Types>{solve_pairs<Types, R>, doubt_pairs<Types, R>, sift_pairs<Types, R>, pair_distance<Types>}...};
}

template <class Field>
Probe probe_one(const Field& field, Vec3 point) {
  const Nearest<float> nearest = nearest_on(field, splat<float>(point));
  return {nearest.distance, {nearest.normal.x, nearest.normal.y, nearest.normal.z}};
}

template <class R>
Kernels make_kernels(std::string_view isa) {
  Kernels kernels;
  kernels.isa = isa;
  fill<R>(kernels.block_kernels);
  fill<R>(kernels.particle_kernels);
  fill<R>(kernels.pair_kernels);
  kernels.boxes = {fit_boxes<R>, meet_box<R>, meet_all<R>};
  kernels.predict = integrate<R, false, true>;
  kernels.correct = integrate<R, true, false>;
  kernels.correct_and_predict = integrate<R, true, true>;
  kernels.copy = copy_particles<R>;
  kernels.measure_motion = measure_motion<R>;
  kernels.sum_normals = sum_normals<R>;
  kernels.step_bundle = step_bundle<R>;
  kernels.lanes = Lanes<R>::count;
  return kernels;
}

}  // namespace supple::HWY_NAMESPACE

#if HWY_ONCE
namespace supple {

std::vector<Kernels> supported_kernels() {
  std::vector<Kernels> all;
  [[maybe_unused]] const auto targets = HWY_SUPPORTED_TARGETS;
#if HWY_TARGETS & HWY_AVX2
  if ((targets & HWY_AVX2) != 0) all.push_back(N_AVX2::make_kernels<N_AVX2::Wide>("avx2"));
#endif
#if HWY_TARGETS & HWY_SSE4
  if ((targets & HWY_SSE4) != 0) all.push_back(N_SSE4::make_kernels<N_SSE4::Wide>("sse4"));
#endif
#if HWY_ARCH_ARM_A64
  all.push_back(HWY_NAMESPACE::make_kernels<HWY_NAMESPACE::Wide>("neon"));
#endif
  all.push_back(HWY_NAMESPACE::make_kernels<float>("scalar"));
  return all;
}

Probe probe(const RoundedBox& box, Vec3 point) { return HWY_NAMESPACE::probe_one(box, point); }
Probe probe(const Cylinder& cylinder, Vec3 point) { return HWY_NAMESPACE::probe_one(cylinder, point); }

float hinge_angle(const std::array<Vec3, 4>& points) {
  std::array<HWY_NAMESPACE::V4<float>, 4> lanes{};
  for (std::size_t i = 0; i < points.size(); ++i) lanes[i].xyz = HWY_NAMESPACE::splat<float>(points[i]);
  return HWY_NAMESPACE::measure_hinge(lanes.data()).angle;
}

}  // namespace supple
#endif
