// The kernels of the multilevel solver: sparse sums of nodes, and the stress in a patch of them.
#ifndef SUPPLE_COARSE_H
#define SUPPLE_COARSE_H

#include "block.h"

namespace supple {

/// One term of each of eight sums. A sum that has no more terms gives the rest a weight of zero.
template <std::size_t Weights>
struct alignas(32) Terms {
  std::array<std::uint32_t, block_lanes> offsets;
  Rows<Weights> weights;
};

/// A sparse matrix, whose rows go eight to a block.
template <std::size_t Weights>
struct SparseRows {
  std::vector<Terms<Weights>> terms;
  std::vector<std::uint32_t> starts = {0};  ///< By block, and then the end.

  std::uint32_t block_count() const { return static_cast<std::uint32_t>(starts.size() - 1); }
};

/// to = rows × from. For this and `PatchStress`, a range counts blocks.
struct Transfer {
  const SparseRows<1>& rows;
  const Float4* from;
  Float4* to;
};

/// A patch's stiffness and its greatest stress, times its area and the substep squared, over the cloth's density.
struct PatchLaw {
  enum Field : std::size_t { isotropic, along_u, along_v, most_stress, field_count };
  alignas(32) Rows<field_count> fields;
};

struct PatchStress {
  const SparseRows<2>& gradients;  ///< The first term of each is the patch's own node.
  const PatchLaw* laws;
  const Float4* nodes;
  std::array<Float4*, 2> stresses;
  bool has_threads;
};

/// Each particle takes the move of its node.
struct FollowNodes {
  Float4* positions;
  const Float4* nodes;
  const std::uint32_t* offsets;
};

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

template <class R>
void transfer(const Transfer& job, SlotRange blocks) {
  using L = Lanes<R>;
  const Terms<1>* const terms = job.rows.terms.data();
  const std::uint32_t* const starts = job.rows.starts.data();
  const Float4* const from = job.from;
  Float4* const to = job.to;
  for (std::uint32_t block = blocks.first; block < blocks.end; ++block) {
    for (std::uint32_t lane = 0; lane < block_lanes; lane += L::count) {
      V3<R> sum = splat<R>({});
      for (const Terms<1>*term = terms + starts[block], *end = terms + starts[block + 1]; term != end; ++term)
        sum = sum + L::gather(from, &term->offsets[lane]).xyz * L::load(&term->weights[0][lane]);
      L::store({sum, R(0)}, to + std::size_t{block} * block_lanes + lane);
    }
  }
}

// P = U k (Σ − 1)₊ Vᵀ for F = U Σ Vᵀ: a membrane that wrinkles for nothing (Pipkin 1986). The threads of a weave
// add k (|f| − 1)₊ along each of F's columns f. However far it is stretched, the slope of P is at most k.
template <class R>
HWY_INLINE std::array<V3<R>, 2> stress_in(const V3<R>& u, const V3<R>& v, const R* law, bool has_threads) {
  const auto pull = [&](R squared, R stiffness) {
    const R stretch = sqrt(max(squared, R(1)));
    return min(stiffness * (stretch - R(1)), law[PatchLaw::most_stress]) / stretch;
  };
  const R uu = dot(u, u);
  const R vv = dot(v, v);
  const R uv = dot(u, v);
  const R mean = (uu + vv) * R(0.5F);
  const R skew = (uu - vv) * R(0.5F);
  const R radius = sqrt(skew * skew + uv * uv);
  const R major = pull(mean + radius, law[PatchLaw::isotropic]);
  const R minor = pull(mean - radius, law[PatchLaw::isotropic]);
  const R even = (major + minor) * R(0.5F);
  const R uneven = (major - minor) / (radius + radius + R(1e-12F));
  R on_u = even + uneven * skew;
  R on_v = even - uneven * skew;
  if (has_threads) {
    on_u = on_u + pull(uu, law[PatchLaw::along_u]);
    on_v = on_v + pull(vv, law[PatchLaw::along_v]);
  }
  return {u * on_u + v * (uneven * uv), v * on_v + u * (uneven * uv)};
}

template <class R>
void stress_patches(const PatchStress& shared_job, SlotRange blocks) {
  using L = Lanes<R>;
  const PatchStress job = shared_job;
  const Terms<2>* const terms = job.gradients.terms.data();
  const std::uint32_t* const starts = job.gradients.starts.data();
  for (std::uint32_t block = blocks.first; block < blocks.end; ++block) {
    for (std::uint32_t lane = 0; lane < block_lanes; lane += L::count) {
      const Terms<2>* term = terms + starts[block];
      // Taking the others from this one keeps the rounding of their weights from looking like strain.
      const V3<R> own = L::gather(job.nodes, &term->offsets[lane]).xyz;
      V3<R> u = splat<R>({});
      V3<R> v = u;
      for (const Terms<2>* end = terms + starts[block + 1]; ++term != end;) {
        const V3<R> arm = L::gather(job.nodes, &term->offsets[lane]).xyz - own;
        u = u + arm * L::load(&term->weights[0][lane]);
        v = v + arm * L::load(&term->weights[1][lane]);
      }
      R law[PatchLaw::field_count];
      for (std::size_t i = 0; i < PatchLaw::field_count; ++i) law[i] = L::load(&job.laws[block].fields[i][lane]);
      const std::array<V3<R>, 2> stress = stress_in(u, v, law, job.has_threads);
      for (std::size_t i = 0; i < 2; ++i)
        L::store({stress[i], R(0)}, job.stresses[i] + std::size_t{block} * block_lanes + lane);
    }
  }
}

template <>
struct Kernel<FollowNodes> {
  template <class R>
  static HWY_INLINE void apply(const FollowNodes& job, std::uint32_t slot) {
    using L = Lanes<R>;
    const V4<R> particle = L::load(job.positions + slot);
    L::store({particle.xyz + L::gather(job.nodes, job.offsets + slot).xyz, particle.w}, job.positions + slot);
  }
};

}  // namespace supple::HWY_NAMESPACE
#endif
