// The kernels as compiled for one instruction set.
#pragma once

#include <span>
#include <string_view>
#include <tuple>
#include <vector>

#include "body_kernels.h"
#include "kernel_list.h"
#include "soft_kernels.h"

namespace supple {

template <class Type>
using BlockKernel = void (*)(std::span<const Block<Type>>, const Sweep&, const typename Type::Uniforms&);
template <class Job>
using ParticleKernel = void (*)(const Job&, SlotRange);

template <class... Types>
using BlockKernels = std::tuple<BlockKernel<Types>...>;
template <class... Jobs>
using ParticleKernels = std::tuple<ParticleKernel<Jobs>...>;

template <class... Types>
BlockKernels<Types..., Pin, Stitch> kernels_for(std::tuple<Types...> /*blocks*/);
template <class... Types>
using EveryBlockKernel = decltype(kernels_for(std::tuple_cat(typename Types::BlockTypes()...)));

struct Kernels {
  std::string_view isa;
  ConstraintTypes::Into<EveryBlockKernel> block_kernels;
  // Naming a job here compiles its kernel for every instruction set.
  ParticleKernels<Tether, FollowNodes, SumPiece, Inflate, PreparePlates, Aerodynamic, Gusts, ZoneField, SegmentLag,
                  Spin<false, true>, Spin<true, true>, Spin<true, false>, Touch<HalfSpace>, Touch<RoundedBox>,
                  Touch<Cylinder>, Touch<PlaneCache>, Straying, PathLaying>
      particle_kernels;

  ParticleKernel<Integration> predict = nullptr;
  ParticleKernel<Integration> correct = nullptr;
  ParticleKernel<Integration> correct_and_predict = nullptr;
  void (*copy)(const Float4* from, Float4* to, SlotRange) = nullptr;
  Motion (*measure_motion)(const Float4* positions, const Float4* starts, SlotRange) = nullptr;
  void (*sum_normals)(std::span<const Block<Face>>, const Float4* positions, Float4* normals) = nullptr;
  void (*damp_hinges)(std::span<const Block<Bend>>, const HingeDamping&) = nullptr;
  void (*transfer)(const Transfer&, SlotRange) = nullptr;
  void (*stress_patches)(const PatchStress&, SlotRange) = nullptr;
  void (*project_rod)(std::span<const Block<RodElement>>, const RodSweep&, const RodElement::Uniforms&) = nullptr;
  void (*solve_blocks)(const SparseBlocks&) = nullptr;

  std::tuple<PairKernels<PointTriangle>, PairKernels<EdgeEdge>, PairKernels<PointPoint>> pair_kernels;
  BoxKernels boxes{};
  CopyKernels points{};
  void (*find_pairs)(const PairSearch&, std::span<const ClusterPair>, FoundPairs&) = nullptr;
  BodyKernels bodies{};
  SoftKernels soft{};
  void (*step_bundle)(const Bundle&) = nullptr;
  std::uint32_t lanes = 1;

  template <class Type>
  void project(std::span<const Block<Type>> blocks, const Sweep& sweep, const typename Type::Uniforms& uniforms) const {
    if (!blocks.empty()) std::get<BlockKernel<Type>>(block_kernels)(blocks, sweep, uniforms);
  }
  template <class Type>
  const PairKernels<Type>& pairs() const {
    return std::get<PairKernels<Type>>(pair_kernels);
  }
  template <class Job>
  void apply(const Job& job, SlotRange range) const {
    std::get<ParticleKernel<Job>>(particle_kernels)(job, range);
  }
};

/// Those that this CPU can run, fastest first. The last is the scalar path.
std::vector<Kernels> supported_kernels();

}  // namespace supple
