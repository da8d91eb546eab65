#include "chain_segments.h"

#include <hwy/base.h>

#include "attachment.h"
#include "strand_layout.h"

namespace supple {
namespace {

// The push that crushes a segment, over its mass times its length, and the shortening that shows one to be crushed.
constexpr double crushing_push = 0.02;
constexpr double crushed_strain = 0.02;
// A straight rope that is pushed from its ends has no side to buckle to, so it is given one.
constexpr double buckling_nudge = 1e-4;
// Whatever corrects an error becomes velocity, and would throw a heavy load. So of the error that a segment brings into
// a substep, beyond the stretch of its tension, this share is left for the next.
constexpr double excused_share = 0.85;
// No more than this strain is undone in one, so a rope that has been dragged past its length does not snap back.
constexpr double most_undone = 0.005;
constexpr double kept_firmness = 0.5;
// A rope that twangs through this much of a cycle in a substep is half way to implicit Euler's step, whose loss stands
// in for the friction of its fibres, without which a load that has snatched it would hop on and on, rad.
constexpr float twang = 0.1F;

// The time for which a velocity between two ends counts as lasting: the substep, as far as it was there in the last
// too.
// `SegmentLag` does the same for a rope.
HWY_INLINE float lasting_time(Vec3 velocity, Vec3 last, float substep, float size) {
  const float squared = dot(velocity, velocity);
  const float lasting = std::min(std::max(dot(last, velocity), 0.0F), squared);
  const float moved = squared * (substep * substep);
  const float wild = size * size * (wild_turn * wild_turn);
  return substep * lasting * (wild * wild) / (squared * (wild * wild + moved * moved) + 1e-36F);
}

HWY_INLINE Vec3 across(const std::vector<Float4>& values, std::uint32_t from, std::uint32_t end) {
  return (values[end] - values[from]).xyz();
}

// What is rigid must not lag, or it would bounce.
float stretch_lag(float move, double stretch) {
  const auto most = static_cast<float>(std::abs(stretch) / 2);
  return std::clamp(move, -most, most);
}

DVec3 place_of(const ChainNodes& nodes, std::uint32_t node) { return nodes.nodes[node].place + nodes.nodes[node].move; }

double turn_squared(DVec3 step, DVec3 direction, double per_length) {
  const double along = dot(step, direction);
  return (dot(step, step) - along * along) * per_length * per_length;
}

}  // namespace

void ChainSegments::measure_rope(const StepContext& context, const Actor& actor, std::span<Bar> bars) {
  const CookedData& data = actor.data();
  const std::optional<DistanceSettings>& distance = actor.constraints().distance;
  const double compliance = distance ? context.per_substep(distance->compliance.value_or(1 / distance->stiffness)) : 0;
  const float shortest = distance ? 1 - distance->compression : 1;
  const double per_spacing = 2 / data.spacing;
  const float mass = actor.properties.material.density * data.spacing;
  Bar* bar = bars.data();
  for (const auto [from, end, same] : data.triangles) {
    const Link& link = data.links[end];
    bar->a = actor.strand->first_node + from;
    bar->b = actor.strand->first_node + end;
    bar->rest = link.length;
    bar->shortest = link.length * shortest;
    bar->mass = mass * link.density;
    bar->compliance = distance ? compliance * double{stretch_factor(data, link)} : 0;
    bar->stiffness = distance ? stiffness_of(bar->compliance, bar->mass) : rigid_ratio * bar->mass;
    bar->per_spacing = per_spacing;
    (bar++)->run = 1;
  }
}

void ChainSegments::load_rope(const StepContext& context, Actor& actor, std::span<Bar> bars) {
  Strand& strand = *actor.strand;
  const double squared = double{context.substep} * double{context.substep};
  const std::uint32_t count = actor.data().size();
  lags_.resize(count);
  measures_.resize(count);
  const auto find_lags = [&](std::uint32_t from, std::uint32_t end, std::uint32_t run) {
    const auto ends = [&](const std::vector<Float4>& values) { return std::array{&values[from], &values[end]}; };
    context.kernels.apply(SegmentLag{ends(actor.previous), ends(actor.velocities), ends(strand.last_velocities),
                                     &lags_[end], &measures_[end], context.substep},
                          {0, run});
  };
  if (count > 1) find_lags(0, 1, count - 1);
  if (actor.data().links[0].has_segment()) find_lags(actor.data().links[0].from, 0, 1);
  Float4 sums = {0, 1e-20F, 0, 0};
  for (Bar& bar : bars) {
    const std::uint32_t end = bar.b - strand.first_node;
    const float size = measures_[end].x;
    sums = sums + measures_[end];
    bar.tension = double{strand.tensions[end]} * squared;
    const double stretch = bar.tension * bar.compliance;
    // The error that it came with.
    bar.excused = double{size - bar.rest - strand.stretch_lags[end]} - stretch;
    strand.stretch_lags[end] = stretch_lag(lags_[end].w, stretch);
    bar.length = size;
    bar.firmness = 0;
    bar.crushed = false;
  }
  // A winch may have changed a length since.
  for (const RunningWinch& winch : strand.winches) {
    const auto fed = std::ranges::find(bars, strand.first_node + winch.last_fed.first, &Bar::b);
    if (fed != bars.end()) fed->excused += double{winch.last_fed.second};
  }
  // One share for the whole rope: shares that differ between segments would shake it.
  const float quickness = sums.z / (sums.y * (twang * twang));
  const float kept = 1 / (1 + quickness * quickness);
  double error = 0;
  double size = 0;
  for (std::size_t i = bars.size(); i-- > 0;) {
    Bar& bar = bars[i];
    error += bar.excused;
    size += bar.length;
    bar.lag = lags_[bar.b - strand.first_node].xyz() * kept;
    bar.excused += double{strand.stretch_lags[bar.b - strand.first_node]};
    if (bar.run != 0)
      bar.excused -= std::min((1 - excused_share) * std::exchange(error, 0), most_undone * std::exchange(size, 0));
  }
}

// The rope on both sides of an eyelet has one length, and so one tension.
void ChainSegments::join_at_eyelets(const Actor& actor, std::span<Bar> bars, ChainNodes& nodes) {
  bool any = false;
  for (const Attachment* attachment : actor.attachments) {
    if (!attachment->is_sliding()) continue;
    const std::uint32_t node = actor.strand->first_node + attachment->slots[0];
    std::ranges::upper_bound(bars, node, {}, &Bar::b)->run = 0;
    any = true;
  }
  for (std::size_t head = 0, i = 1; any && i < bars.size(); ++i) {
    if (bars[i].run != 0) head = i;
    if (head == i) continue;
    ++bars[head].run;
    bars[head].stiffness = 1 / (1 / bars[head].stiffness + 1 / bars[i].stiffness);
    for (std::size_t earlier = head; earlier < i; ++earlier) {
      Tie tie;
      tie.add(bars[earlier].a, 1);
      tie.add(bars[i].b, 1);
      nodes.join(tie);
    }
  }
}

void ChainSegments::measure_rod(const Actor& actor, std::span<Beam> beams) {
  const CookedData& data = actor.data();
  const RodElement::Uniforms& u = *actor.uniforms.rod;
  Beam* beam = beams.data();
  for (const auto [from, end, same] : data.triangles) {
    const Link& link = data.links[end];
    const double mass = actor.properties.material.density * link.density * data.spacing;
    const double inertia = mass / double{data.inverse_gyrations[end]};
    const double along = stretch_factor(data, link);
    const double about = bend_factor(data, link);
    *beam++ = {{actor.strand->first_node + from, actor.strand->first_node + end},
               {ChainNodes::of_frame(actor, from), ChainNodes::of_frame(actor, end)},
               link.length,
               link.direction * link.length,
               link.rest_turn(),
               stiffness_of(along * double{u.stretch}, mass) * double{u.stretch_share},
               stiffness_of(along * double{u.shear}, mass) * double{u.stretch_share},
               stiffness_of(about * double{u.bend}, inertia) * double{u.bend_share},
               stiffness_of(about * double{u.twist}, inertia) * double{u.bend_share}};
  }
}

void ChainSegments::load_rod(const StepContext& context, const Actor& actor, std::span<Beam> beams) {
  const Strand& strand = *actor.strand;
  for (Beam& beam : beams) {
    const std::uint32_t from = beam.ends[0] - strand.first_node;
    const std::uint32_t end = beam.ends[1] - strand.first_node;
    const Vec3 velocity = across(actor.velocities, from, end);
    const Vec3 spin = across(strand.spins, from, end);
    beam.orientations = {as_quat(strand.orientations[from]), as_quat(strand.orientations[end])};
    beam.tension = double{strand.tensions[end]} * double{context.substep} * double{context.substep};
    beam.lag = velocity * lasting_time(velocity, across(strand.last_velocities, from, end), context.substep, beam.rest);
    beam.bend_lag = spin * lasting_time(spin, across(strand.last_spins, from, end), context.substep, 1);
    beam.stretch_lag = stretch_lag(dot(beam.lag, across(actor.previous, from, end)) / beam.rest,
                                   beam.tension / (beam.stretch + 1e-30));
  }
}

void ChainSegments::load(const StepContext& context, std::span<Actor* const> strands, int substep, ChainNodes& nodes) {
  if (substep == 0) {
    std::array<std::size_t, 2> counts = {};
    for (const Actor* actor : strands) counts[actor->data().is_oriented() ? 1 : 0] += actor->data().triangles.size();
    bars_.resize(counts[0]);
    beams_.resize(counts[1]);
  }
  std::span<Bar> bars = bars_;
  std::span<Beam> beams = beams_;
  for (Actor* actor : strands) {
    const std::size_t count = actor->data().triangles.size();
    const bool is_new = substep == 0 || (actor->types & rest_length_mask) != 0;
    if (actor->data().is_oriented()) {
      if (is_new) measure_rod(*actor, beams.first(count));
      load_rod(context, *actor, std::exchange(beams, beams.subspan(count)).first(count));
    } else {
      if (is_new) measure_rope(context, *actor, bars.first(count));
      if (is_new) join_at_eyelets(*actor, bars.first(count), nodes);
      load_rope(context, *actor, std::exchange(bars, bars.subspan(count)).first(count));
    }
  }
  first_iteration_ = true;
}

ChainSegments::Index ChainSegments::find(const Actor& actor, std::uint32_t slot) const {
  const std::uint32_t node = actor.strand->first_node + slot;
  if (!actor.data().is_oriented())
    return {false, static_cast<std::size_t>(std::ranges::find(bars_, node, &Bar::b) - bars_.begin())};
  const auto beam = std::ranges::find(beams_, node, [](const Beam& b) { return b.ends[1]; });
  return {true, static_cast<std::size_t>(beam - beams_.begin())};
}

void ChainSegments::lengthen(Index index, double metres) {
  if (index.is_beam) {
    beams_[index.place].stretch_lag += static_cast<float>(metres);
  } else {
    bars_[index.place].excused += metres;
  }
}

// C = Σ |b − a| − rest
void ChainSegments::add_run(std::span<const Bar> run, ChainNodes& nodes) {
  double error = 0;
  for (const Bar& bar : run) error += bar.error;
  const double stiffness = run[0].crushed ? run[0].mass : run[0].stiffness;
  const auto node = [&](std::size_t i) { return i < run.size() ? run[i].a : run.back().b; };
  const auto slope = [&](std::size_t i) {
    return (i > 0 ? run[i - 1].direction : DVec3{}) - (i < run.size() ? run[i].direction : DVec3{});
  };
  for (std::size_t i = 0; i <= run.size(); ++i) {
    nodes.system.add(node(i), DMat3::outer(slope(i) * stiffness, slope(i)), slope(i) * (-stiffness * error));
    for (std::size_t j = 0; j < i; ++j) {
      if (node(j) != node(i)) nodes.system.couple(node(j), node(i), DMat3::outer(slope(j) * stiffness, slope(i)));
    }
  }
}

// The errors are those of the iterative kernel.
void ChainSegments::add_beam(Beam& beam, ChainNodes& nodes) {
  const auto turned = [&](std::size_t end) {
    const DVec3 turn = nodes.nodes[beam.frames[end]].move;
    return turn == DVec3{} ? beam.orientations[end] : turned_by(beam.orientations[end], narrow(turn));
  };
  const Quat first = turned(0);
  const Quat second = turned(1);
  const DMat3 mean =
      DMat3::of({first.x + second.x, first.y + second.y, first.z + second.z, first.w + second.w + 1e-20F});
  const DVec3 edge = mean * widen(beam.edge);
  const double per_length = 1 / (length(edge) + 1e-30);
  beam.axis = edge * per_length;
  const DVec3 apart = place_of(nodes, beam.ends[1]) - place_of(nodes, beam.ends[0]);
  beam.error = apart - edge - beam.axis * double{beam.stretch_lag};

  const DMat3 along = stiffness_about(beam.axis, beam.stretch, beam.shear);
  const DMat3 pulled = along + stiffness_about(beam.axis, 0, std::max(beam.tension, 0.0) * per_length);
  const DVec3 pull = along * beam.error;
  const DVec3 arm = beam.arm = (apart - widen(beam.lag)) / 2;
  const auto crossed = [&](const DMat3& m) {
    return DMat3{{cross(m.columns[0], arm), cross(m.columns[1], arm), cross(m.columns[2], arm)}};
  };
  const DMat3 lever = crossed(along).transposed();
  const DMat3 levered = crossed(lever);

  const Quat between = second * first.inverse();
  const DMat3 about = stiffness_about(beam.axis, beam.twist, beam.bend);
  const DVec3 bending =
      about * (DVec3{between.x, between.y, between.z} * 2 - mean * widen(beam.turn) - widen(beam.bend_lag));
  // Its force resists the turning of its frames too. That counts only once it is sheared or stretched out of shape.
  const double misshape = std::min(dot(beam.error, beam.error) * per_length * per_length, 1.0);
  const DMat3 steadying = DMat3::diagonal(DVec3{1, 1, 1} * std::sqrt(dot(pull, pull) * dot(apart, apart) * misshape));
  const DMat3 turning = levered + about + steadying;
  const DVec3 torque = cross(arm, pull);
  BlockSystem& system = nodes.system;
  system.add_spring(beam.ends[0], beam.ends[1], pulled, pull);
  system.add(beam.frames[0], turning, torque + bending);
  system.add(beam.frames[1], turning, torque - bending);
  system.couple(beam.frames[0], beam.frames[1], levered + about * -1);
  for (const std::uint32_t frame : beam.frames) {
    system.couple(beam.ends[0], frame, lever, -1);
    system.couple(beam.ends[1], frame, lever);
  }
}

void ChainSegments::add_to(ChainNodes& nodes) {
  // A loop of its own is short enough for several of these roots to be under way at once.
  for (Bar& bar : bars_) {
    const DVec3 apart = place_of(nodes, bar.b) - place_of(nodes, bar.a);
    const double squared = dot(apart, apart) + 1e-30;
    bar.length = std::sqrt(squared);
    bar.per_length = bar.length * (1 / squared);
    bar.direction = (apart - widen(bar.lag)) * bar.per_length;
  }
  for (Bar& bar : bars_) {
    const double size = bar.length;
    if (first_iteration_)
      bar.crushed = bar.run == 1 && bar.tension <= 0 && size < double{bar.rest} * (1 - crushed_strain);
    bar.error =
        size - (bar.crushed ? std::clamp<double>(size, bar.shortest, bar.rest) : double{bar.rest} + bar.excused);
    const double stiffness = bar.run != 1 ? 0 : bar.crushed ? std::min(bar.mass, bar.stiffness) : bar.stiffness;
    bar.firmness = std::max(bar.tension, bar.firmness * kept_firmness);
    DVec3 pull = bar.direction * (stiffness * bar.error);
    if (bar.crushed && bar.error < 0)
      pull += perpendicular(bar.direction) * (bar.mass * size * (bar.b % 2 == 0 ? buckling_nudge : -buckling_nudge));
    nodes.system.add_spring(bar.a, bar.b, stiffness_about(bar.direction, stiffness, bar.firmness * bar.per_length),
                            pull);
  }
  for (std::size_t i = 0; i < bars_.size(); ++i) {
    if (bars_[i].run > 1) add_run(std::span(bars_).subspan(i, bars_[i].run), nodes);
  }
  for (Beam& beam : beams_) add_beam(beam, nodes);
  first_iteration_ = false;
}

void ChainSegments::review(ChainNodes& nodes, Verdict& verdict) {
  const BlockSystem& system = nodes.system;
  for (std::size_t i = 0; i < bars_.size(); i += bars_[i].run) {
    const std::span<Bar> run = std::span(bars_).subspan(i, bars_[i].run);
    double error = 0;
    double excess = 0;  // Over the whole rest length, where `error` allows for compression.
    for (const Bar& bar : run) {
      const DVec3 step = system.solution(bar.b) - system.solution(bar.a);
      verdict.turn_squared =
          std::max(verdict.turn_squared, turn_squared(step, bar.direction, std::min(bar.per_length, bar.per_spacing)));
      error += bar.error + dot(step, bar.direction);
      if (run[0].crushed) excess += bar.length - double{bar.rest} + dot(step, bar.direction);
    }
    const Bar head = run[0];
    const double tension = head.crushed ? 0 : head.stiffness * error;
    const double most_push = head.shortest < head.rest ? 0 : crushing_push * head.mass * double{head.rest};
    const bool crushed = head.crushed ? verdict.letting_go || excess < 1e-4 * double{head.rest} : tension < -most_push;
    verdict.mistaken = verdict.mistaken || crushed != head.crushed;
    verdict.force = std::max(verdict.force, tension);
    for (Bar& bar : run) std::tie(bar.tension, bar.crushed) = std::pair(crushed ? 0 : tension, crushed);
  }
  for (Beam& beam : beams_) {
    const DVec3 step = system.solution(beam.ends[1]) - system.solution(beam.ends[0]);
    const std::array turns = {system.solution(beam.frames[0]), system.solution(beam.frames[1])};
    verdict.turn_squared = std::max({verdict.turn_squared, turn_squared(step, beam.axis, 1 / double{beam.rest}),
                                     dot(turns[0], turns[0]), dot(turns[1], turns[1])});
    const DVec3 pull = stiffness_about(beam.axis, beam.stretch, beam.shear) *
                       (beam.error + step + cross(beam.arm, turns[0] + turns[1]));
    beam.tension = dot(pull, beam.axis);
    beam.force = length(pull);
    verdict.force = std::max(verdict.force, beam.force);
  }
}

void ChainSegments::store(const StepContext& context, std::span<Actor* const> strands) const {
  const double newtons = 1 / (double{context.substep} * double{context.substep});
  const float share = 1 / static_cast<float>(context.settings.substeps);
  const auto in_newtons = [&](double force) {
    return std::abs(force) < 1e18 ? static_cast<float>(force * newtons) : 0;
  };
  const Bar* bar = bars_.data();
  const Beam* beam = beams_.data();
  for (Actor* actor : strands) {
    Strand& strand = *actor->strand;
    const bool oriented = actor->data().is_oriented();
    strand.last_velocities = actor->velocities;
    strand.last_spins = strand.spins;
    if (is_first_order) {
      for (auto* last : {&strand.last_velocities, &strand.last_spins}) std::ranges::fill(*last, Float4{});
    }
    for (const auto [from, end, same] : actor->data().triangles) {
      strand.tensions[end] = in_newtons(oriented ? beam->tension : (bar++)->tension);
      strand.mean_tensions[end] += (oriented ? in_newtons((beam++)->force) : strand.tensions[end]) * share;
    }
  }
}

}  // namespace supple
