#include "pair_list.h"

#include <algorithm>

#include "collider_passes.h"
#include "supple/geometry/closest.h"

namespace supple {
namespace {

using CandidatePair = ClusterSearch::CandidatePair;

constexpr int oldest_list = 100;  // Substeps.

std::uint8_t flags_of(const ContactSpace& space, std::span<const std::uint32_t> points) {
  std::uint8_t flags = 0;
  for (const std::uint32_t point : points) flags |= space.flags[point];
  return flags;
}

// Collects candidates whose boxes meet, and keeps those whose exact paths come close.
template <class Type>
class Sieve {
 public:
  Sieve(const StepContext& context, const ContactSpace& space, Paths paths, std::uint32_t epoch, PairList<Type>& list)
      : kernels_(context.kernels.pairs<Type>()), space_(space), paths_(paths), epoch_(epoch), list_(list) {}

  void add(const Triangle& a, const Triangle& b, const CandidatePair& candidate) {
    Block<Type>& block = blocks_[count_ / block_lanes];
    for (std::size_t i = 0; i < Type::arity; ++i) {
      block.offsets[i][count_ % block_lanes] = offset_of(i < Type::first_count ? a[i] : b[i - Type::first_count]);
    }
    candidates_[count_] = &candidate;
    if (++count_ == capacity) flush();
  }

  void flush() {
    const std::size_t used = (count_ + block_lanes - 1) / block_lanes;
    std::array<std::uint8_t, capacity / block_lanes> kept{};
    kernels_.sift(std::span(blocks_).first(used), paths_, kept.data());
    for (std::size_t block = 0; block < used; ++block) {
      for (std::uint32_t lanes = kept[block]; lanes != 0; lanes &= lanes - 1) {
        const std::size_t index = block * block_lanes + static_cast<std::size_t>(std::countr_zero(lanes));
        if (index < count_) keep(index);
      }
    }
    count_ = 0;
  }

 private:
  static constexpr std::size_t capacity = 256;

  void keep(std::size_t index) {
    const CandidatePair& candidate = *candidates_[index];
    typename PairList<Type>::Pair pair;
    for (std::size_t i = 0; i < Type::arity; ++i)
      pair.slots[i] = slot_at(blocks_[index / block_lanes].offsets[i][index % block_lanes]);
    const auto first = std::span(pair.slots).first(Type::first_count);
    const auto second = std::span(pair.slots).subspan(Type::first_count);
    const std::array flags = {flags_of(space_, first), flags_of(space_, second)};
    const int excused = candidate.is_all_cloth() ? ContactSpace::tangled : ContactSpace::pierced | ContactSpace::inside;
    if (((flags[0] | flags[1]) & excused) != 0 || (flags[0] & flags[1] & ContactSpace::sewn) != 0) return;
    if (candidate.exempts(pair.slots)) return;

    const std::vector<float>& radii = paths_.within_one_body ? space_.self_radii : space_.radii;
    const auto widest = [&](std::span<const std::uint32_t> points) {
      float radius = 0;
      for (const std::uint32_t point : points) radius = std::max(radius, radii[point]);
      return radius;
    };
    float thickness = widest(first) + widest(second);
    if (paths_.within_one_body) thickness = fitted_to_rest_shape(pair.slots, thickness, *candidate.body_a->actor);
    if (&candidate != last_meeting_) material_ = combined(candidate.body_a->material, candidate.body_b->material);
    last_meeting_ = &candidate;
    // A dynamic body rubs on the corners instead, when it answers.
    const bool rubs = candidate.body_a->collider.body == nullptr && candidate.body_b->collider.body == nullptr;
    if (!rubs) thickness -= 2 * body_slop * widest(pair.slots[0] < space_.cloth_points ? first : second);
    pair.fields = {thickness, rubs ? *material_.static_friction : 0, rubs ? material_.friction : 0};
    pair.epoch = epoch_;
    list_.pairs.push_back(pair);
  }

  // Elements that are close in the rest shape must not push it apart.
  float fitted_to_rest_shape(const std::array<std::uint32_t, Type::arity>& slots, float thickness,
                             const Actor& actor) const {
    const Vec3 apart = space_.rest[slots.front()] - space_.rest[slots.back()];
    const float near = 2 * (actor.data().longest_edge + thickness);
    if (dot(apart, apart) > near * near) return thickness;
    std::array<Vec3, Type::arity> points;
    for (std::size_t i = 0; i < Type::arity; ++i) points[i] = space_.rest[slots[i]];
    return std::clamp(kernels_.distance(points) * neighbour_clearance, thickness * 0.02F, thickness);
  }

  const PairKernels<Type>& kernels_;
  const ContactSpace& space_;
  Paths paths_;
  std::uint32_t epoch_;
  PairList<Type>& list_;
  std::array<Block<Type>, capacity / block_lanes> blocks_{};
  std::array<const CandidatePair*, capacity> candidates_{};
  std::size_t count_ = 0;
  const CandidatePair* last_meeting_ = nullptr;
  ContactMaterial material_;
};

// Points meet triangles and edges meet edges. Points meet each other only where neither body has a surface. A strand's
// triangles are its segments again, for the points that are on no edge: a ball, or an actor of spheres.
template <class Type>
bool takes_part(const ContactBody& first, const ContactBody& second) {
  if (std::is_same_v<Type, PointPoint>) return !first.has_surface && !second.has_surface;
  if (std::is_same_v<Type, PointTriangle> && second.actor != nullptr && second.actor->strand) {
    const bool lone_points = first.actor != nullptr ? !first.has_surface : first.points.end - first.points.first == 1;
    if (!lone_points) return false;
  }
  return second.has_surface && (std::is_same_v<Type, PointTriangle> || first.has_surface);
}

template <class Type, class Wanted>
void find_pairs(const StepContext& context, const ContactSpace& space, ClusterSearch& search,
                std::span<const CandidatePair> candidates, Paths paths, PairList<Type>& list, Wanted wanted) {
  constexpr std::array kinds = {Type::first_count - 1, Type::arity - Type::first_count - 1};
  Sieve<Type> sieve(context, space, paths, search.epoch(), list);
  for (const CandidatePair& candidate : candidates) {
    if (!wanted(candidate)) continue;
    const auto add = [&](const Triangle& a, const Triangle& b) { sieve.add(a, b, candidate); };
    if (takes_part<Type>(*candidate.body_a, *candidate.body_b)) {
      search.for_each_near(context.kernels.boxes, space.clusters, candidate, false, kinds, add);
    }
    if (kinds[0] != kinds[1] && candidate.a != candidate.b && takes_part<Type>(*candidate.body_b, *candidate.body_a)) {
      search.for_each_near(context.kernels.boxes, space.clusters, candidate, true, kinds, add);
    }
  }
  sieve.flush();
}

}  // namespace

void PairFinder::reset(const ContactSpace& space) {
  packer_.reset(space.cloth_points);
  for (PairLists* group : {&with_cloth, &with_colliders}) {
    group->for_each([](auto& list) {
      list.pairs.clear();
      list.blocks.clear();
      list.packed = 0;
    });
  }
}

bool PairFinder::empty() {
  bool none = true;
  for (PairLists* group : {&with_cloth, &with_colliders})
    group->for_each([&](auto& list) { none = none && list.pairs.empty(); });
  return none;
}

void PairFinder::add_new(const StepContext& context, const ContactSpace& space, ClusterSearch& search, int substep) {
  const std::span<const CandidatePair> candidates = search.candidates(context, space, true);
  for (PairLists* group : {&with_cloth, &with_colliders}) {
    for (const bool within_one_body : {false, true}) {
      const auto wanted = [&](const CandidatePair& m) {
        return m.is_all_cloth() == (group == &with_cloth) && (m.body_a == m.body_b) == within_one_body;
      };
      if (std::none_of(candidates.begin(), candidates.end(), wanted)) continue;
      const Paths paths = search.paths(within_one_body, context.share_at(substep));
      group->for_each([&](auto& list) { find_pairs(context, space, search, candidates, paths, list, wanted); });
    }
  }
}

void PairFinder::pack(const ClusterSearch& search, bool may_tidy, bool must_tidy) {
  const auto outdated = [&](const auto& pair) {
    std::uint32_t newest = 0;
    for (const std::uint32_t point : pair.slots) newest = std::max(newest, search.epoch_of(point));
    return newest > pair.epoch;
  };
  for (PairLists* group : {&with_cloth, &with_colliders}) {
    group->for_each([&]<class Type>(PairList<Type>& list) {
      // Packing costs as much as a few solves, so it waits until the list has grown by a share, or aged.
      list.age += may_tidy && search.epoch() != list.tidy_epoch ? 1 : 0;
      if (must_tidy ||
          (may_tidy && (list.blocks.size() > list.tidy_size + list.tidy_size / 5 + 4 || list.age > oldest_list))) {
        std::erase_if(list.pairs, outdated);
        list.blocks.clear();
        list.packed = 0;
        list.age = 0;
        list.tidy_epoch = search.epoch();
      }
      list.first_new_block = list.blocks.size();
      packer_.pack<Type, typename PairList<Type>::Pair>(std::span(list.pairs).subspan(list.packed), list.blocks);
      if (std::exchange(list.packed, list.pairs.size()) == 0) list.tidy_size = list.blocks.size();
      list.states.resize(list.blocks.size());
      list.lanes.resize(list.blocks.size());
    });
  }
}

bool mark_buried(ContactSpace& space, ClusterSearch& search) {
  bool changed = false;
  for (const ContactBody& body : space.bodies) {
    for (std::uint32_t slot = 0; body.actor != nullptr && slot < body.actor->kicks.size(); ++slot) {
      std::uint8_t& flags = space.flags[body.points.first + slot];
      if ((body.actor->kicks[slot].w == buried) == ((flags & ContactSpace::inside) != 0)) continue;
      flags ^= ContactSpace::inside;
      search.disturb(body.points.first + slot);
      changed = true;
    }
  }
  return changed;
}

bool mark_tangles(const StepContext& context, ContactSpace& space, ClusterSearch& search) {
  // While searching, the new marks are kept in the high bits.
  constexpr int shift = 4;
  constexpr int marks = ContactSpace::tangled | ContactSpace::pierced;
  const auto at = [&](std::uint32_t point) { return space.previous[point].xyz(); };
  const CandidatePair* candidate = nullptr;
  const auto test = [&](const Triangle& edge, const Triangle& triangle) {
    const Corners corners = {at(triangle[0]), at(triangle[1]), at(triangle[2])};
    const Vec3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
    if (dot(at(edge[0]) - corners[0], normal) * dot(at(edge[1]) - corners[0], normal) >= 0) return;
    if ((flags_of(space, edge) & flags_of(space, triangle) & ContactSpace::sewn) != 0) return;
    if (!cast_at_triangle(at(edge[0]), at(edge[1]) - at(edge[0]), corners) || candidate->exempts(triangle)) return;
    const std::uint8_t crossing =
        edge[0] < space.cloth_points ? ContactSpace::tangled << shift : ContactSpace::pierced << shift;
    for (const std::uint32_t point : {edge[0], edge[1], triangle[0], triangle[1], triangle[2]}) {
      if (point < space.cloth_points) space.flags[point] |= crossing;
    }
  };
  for (const CandidatePair& m : search.candidates(context, space, false)) {
    if (!m.body_a->has_surface || !m.body_b->has_surface) continue;
    candidate = &m;
    search.for_each_near(context.kernels.boxes, space.clusters, m, false, {1, 2}, test);
    if (m.a != m.b) search.for_each_near(context.kernels.boxes, space.clusters, m, true, {1, 2}, test);
  }
  bool any = false;
  for (std::uint32_t point = 0; point < space.cloth_points; ++point) {
    std::uint8_t& flags = space.flags[point];
    const int found = flags >> shift;
    if (found != (flags & marks)) search.disturb(point);
    flags = static_cast<std::uint8_t>((flags & (ContactSpace::sewn | ContactSpace::inside)) | found);
    any = any || found != 0;
  }
  return any;
}

}  // namespace supple
