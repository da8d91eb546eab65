#include "strand_passes.h"

#include "strand_layout.h"

namespace supple {
namespace {

using enum ConstraintType;

// A rest shape that changes by less than this in a step has settled, rad.
constexpr float settled_turn = 1e-6F;

struct Yielding {
  Yielding(const Plasticity& plasticity, float step)
      : limit(plasticity.yield * radians_per_degree),
        taken(1 - decay(plasticity.creep * step)),
        kept(decay(plasticity.recovery * step)) {}

  // Of a strain of this size, the share that the rest shape takes up. Both are for each metre.
  float share_of(float strain) const { return strain > limit ? (1 - limit / strain) * taken : 0; }

  float limit;
  float taken;
  float kept;
};

bool yield_rope(Actor& actor, const Yielding& yielding) {
  bool changed = false;
  for (std::uint32_t end = 0; end < actor.data().size(); ++end) {
    const Link& second = actor.data().links[end];
    if (!second.has_segment() || !actor.data().links[second.from].has_segment()) continue;
    const std::uint32_t middle = second.from;
    const Link& first = actor.data().links[middle];
    const Vec3 before = normalized((actor.positions[middle] - actor.positions[first.from]).xyz());
    const Vec3 after = normalized((actor.positions[end] - actor.positions[middle]).xyz());
    const float strain = length(after - before) - first.kept_bend;
    const float share = yielding.share_of(2 * std::abs(strain) / (first.length + second.length));
    const float kept_bend = (first.kept_bend + strain * share) * yielding.kept;
    if (!(std::abs(kept_bend - first.kept_bend) > settled_turn)) continue;
    actor.own_data().links[middle].kept_bend = kept_bend;
    changed = true;
  }
  return changed;
}

bool yield_rod(Actor& actor, const Yielding& yielding) {
  bool changed = false;
  for (std::uint32_t end = 0; end < actor.data().size(); ++end) {
    const Link& link = actor.data().links[end];
    if (!link.has_segment()) continue;
    const Quat q = as_quat(actor.strand->orientations[link.from]).inverse() * as_quat(actor.strand->orientations[end]);
    const Vec3 strain = Vec3{q.x, q.y, q.z} * (2 / link.length) - link.steered - link.yielded;
    const Vec3 yielded = (link.yielded + strain * yielding.share_of(length(strain))) * yielding.kept;
    if (!(length(yielded - link.yielded) * link.length > settled_turn)) continue;
    actor.own_data().links[end].yielded = yielded;
    changed = true;
  }
  return changed;
}

template <bool Correct, bool Predict>
void spin_as(const StepContext& context, Actor& actor, SlotRange range) {
  Strand& strand = *actor.strand;
  context.kernels.apply(
      Spin<Correct, Predict>{actor.positions.data(), strand.orientations.data(), strand.predicted.data(),
                             strand.spins.data(), actor.uniforms.decay, context.substep},
      range);
}

}  // namespace

void prepare_strand(Actor& actor) {
  Strand& strand = *actor.strand;
  const CookedData& data = actor.data();
  if (actor.uses(chain)) {
    strand.tensions.resize(data.size());
    strand.last_velocities.resize(data.size());
    strand.last_spins.resize(strand.spins.size());
    strand.stretch_lags.resize(data.size());
    strand.mean_tensions.assign(data.size(), 0);
  } else if (!strand.tensions.empty()) {
    strand.tensions.clear();
    strand.mean_tensions.clear();
    strand.warm_contacts.clear();
    strand.last_velocities.clear();
    strand.last_spins.clear();
    strand.stretch_lags.clear();
  }
  if (!strand.empty() || !strand.start.empty()) strand.start = strand;
  if ((actor.types & rest_length_mask) != 0) strand.start_links = actor.own_data().links;
  if (data.is_oriented()) strand.predicted.resize(data.size());
}

void sum_tangents(Actor& actor) {
  for (const auto [from, end, same] : actor.data().triangles) {
    const Float4 edge = with_w((actor.positions[end] - actor.positions[from]).xyz(), 0);
    actor.normals[from] = actor.normals[from] + edge;
    actor.normals[end] = actor.normals[end] + edge;
  }
}

void turn_frames(const StepContext& context, Actor& actor, SlotRange range, bool correct, bool predict) {
  (!correct ? spin_as<false, true> : predict ? spin_as<true, true> : spin_as<true, false>)(context, actor, range);
}

void finish_strand(const StepContext& context, Actor& actor) {
  if (context.progress_to(actor.strand->late) >= 1) actor.strand->reshaping = false;
  actor.strand->late = context.frame.ends && actor.strand->reshaping;
  const Constraints& has = actor.constraints();
  const bool yielded = has.bend && has.bend->plasticity
                           ? yield_rope(actor, {*has.bend->plasticity, context.step})
                           : has.bend_twist && has.bend_twist->plasticity &&
                                 yield_rod(actor, {*has.bend_twist->plasticity, context.step});
  if (yielded) refit_strand(actor.own_data());
  // A frame is aimed afresh whenever it is read, so it need only stay near.
  for (auto& [slot, frame] : actor.strand->heads) {
    const Vec3 edge = (actor.positions[slot + 1] - actor.positions[slot]).xyz();
    const float along = dot(edge, frame * Vec3{0, 0, 1});
    if (along * std::abs(along) < 0.8F * dot(edge, edge))
      frame = aimed(frame, tangent_at(actor.data().links, actor.positions, slot));
  }
}

}  // namespace supple
