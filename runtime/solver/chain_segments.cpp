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
// A segment that turns this far in a substep is half way to implicit Euler's step, rad.
constexpr float wild_turn = 0.06F;
// So is a rope that twangs through this much of a cycle in one. That step's loss stands in for the friction of its
// fibres, without which a load that has snatched it would hop on and on, rad.
constexpr float twang = 0.1F;

// How far `b` is predicted to move from `a` in this substep, as far as it did so in the last too.
HWY_INLINE Vec3 lasting_move(const std::vector<Float4>& now, const std::vector<Float4>& last, std::uint32_t a,
                             std::uint32_t b, float substep, float size) {
  const Vec3 velocity = (now[b] - now[a]).xyz();
  const float squared = dot(velocity, velocity);
  const float lasting = std::clamp(dot((last[b] - last[a]).xyz(), velocity), 0.0F, squared);
  const float moved = squared * (substep * substep);
  const float wild = size * size * (wild_turn * wild_turn);
  return velocity * (substep * lasting * (wild * wild) / (squared * (wild * wild + moved * moved) + 1e-36F));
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

void ChainSegments::load_rope(const StepContext& context, Actor& actor, ChainNodes& nodes) {
  const CookedData& data = actor.data();
  const std::optional<DistanceSettings>& distance = actor.constraints().distance;
  const double compliance = distance ? context.per_substep(distance->compliance.value_or(1 / distance->stiffness)) : 0;
  const float shortest = distance ? 1 - distance->compression : 1;
  const double per_spacing = 2 / data.spacing;
  const double squared = double{context.substep} * double{context.substep};
  const float mass = actor.properties.material.density * data.spacing;
  const std::uint32_t first = actor.strand->first_node;
  const std::size_t first_bar = bars_.size();
  bars_.resize(first_bar + data.triangles.size());
  std::vector<Float4>& last = actor.strand->last_velocities;
  Bar* bar = &bars_[first_bar];
  float turning = 1e-20F;
  float changing = 0;
  for (const auto [from, end, same] : data.triangles) {
    const Link& link = data.links[end];
    bar->a = first + from;
    bar->b = first + end;
    bar->rest = link.length;
    bar->shortest = link.length * shortest;
    bar->mass = mass * link.density;
    const double give = distance ? compliance * double{stretch_factor(data, link)} : 0;
    bar->stiffness = distance ? stiffness_of(give, bar->mass) : rigid_ratio * bar->mass;
    bar->tension = double{actor.strand->tensions[end]} * squared;
    const Vec3 edge = (actor.previous[end] - actor.previous[from]).xyz();
    const float size = length(edge);
    const Vec3 direction = edge * (1 / (size + 1e-20F));
    const Vec3 lag = lasting_move(actor.velocities, last, from, end, context.substep, link.length);
    const float along = dot(lag, direction);
    bar->lag = lag - direction * along;
    const Vec3 velocity = (actor.velocities[end] - actor.velocities[from]).xyz();
    const Vec3 change = cross(velocity - (last[end] - last[from]).xyz(), direction);
    turning += dot(velocity, velocity);
    changing += dot(change, change);
    // The error that it came with, from a length that a winch may have changed since.
    double error = double{size - link.length - (distance ? last[end].w : 0)} - bar->tension * give;
    if (distance) last[end].w = stretch_lag(along, bar->tension * give);
    for (const RunningWinch& winch : actor.strand->winches)
      error += winch.last_fed.first == end ? double{winch.last_fed.second} : 0;
    bar->excused = error;
    bar->length = size;
    bar->per_spacing = per_spacing;
    bar->firmness = 0;
    bar->crushed = false;
    (bar++)->run = 1;
  }
  // One share for the whole rope: shares that differ between segments would shake it.
  const float quickness = changing / (turning * (twang * twang));
  const float kept = 1 / (1 + quickness * quickness);
  for (Bar& part : std::span(bars_).subspan(first_bar)) part.lag = part.lag * kept;

  join_at_eyelets(actor, first_bar, nodes);
  for (std::size_t i = first_bar; i < bars_.size(); i += bars_[i].run) {
    double error = 0;
    double size = 0;
    for (const Bar& part : std::span(bars_).subspan(i, bars_[i].run)) {
      error += part.excused;
      size += part.length;
    }
    bars_[i].excused -= std::min((1 - excused_share) * error, most_undone * size);
  }
  for (std::size_t i = 0; distance && i < data.triangles.size(); ++i)
    bars_[first_bar + i].excused += double{last[data.triangles[i][1]].w};
}

// The rope on both sides of an eyelet has one length, and so one tension.
void ChainSegments::join_at_eyelets(const Actor& actor, std::size_t first_bar, ChainNodes& nodes) {
  const std::span<Bar> bars = std::span(bars_).subspan(first_bar);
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

void ChainSegments::load_rod(const StepContext& context, const Actor& actor, const ChainNodes& nodes) {
  const CookedData& data = actor.data();
  const Strand& strand = *actor.strand;
  const RodElement::Uniforms& u = *actor.uniforms.rod;
  for (const auto [from, end, same] : data.triangles) {
    const Link& link = data.links[end];
    const double mass = actor.properties.material.density * link.density * data.spacing;
    const double inertia = mass / double{data.inverse_gyrations[end]};
    const double along = stretch_factor(data, link);
    const double about = bend_factor(data, link);
    beams_.push_back({{strand.first_node + from, strand.first_node + end},
                      {nodes.of_frame(actor, from), nodes.of_frame(actor, end)},
                      {as_quat(strand.orientations[from]), as_quat(strand.orientations[end])},
                      link.direction * link.length,
                      link.rest_turn(),
                      stiffness_of(along * double{u.stretch}, mass) * double{u.stretch_share},
                      stiffness_of(along * double{u.shear}, mass) * double{u.stretch_share},
                      stiffness_of(about * double{u.bend}, inertia) * double{u.bend_share},
                      stiffness_of(about * double{u.twist}, inertia) * double{u.bend_share},
                      double{strand.tensions[end]} * double{context.substep} * double{context.substep}});
    Beam& beam = beams_.back();
    beam.lag = lasting_move(actor.velocities, strand.last_velocities, from, end, context.substep, link.length);
    beam.bend_lag = lasting_move(strand.spins, strand.last_spins, from, end, context.substep, 1);
    beam.stretch_lag = stretch_lag(dot(beam.lag, (actor.previous[end] - actor.previous[from]).xyz()) / link.length,
                                   beam.tension / (beam.stretch + 1e-30));
  }
}

void ChainSegments::load(const StepContext& context, std::span<Actor* const> strands, ChainNodes& nodes) {
  bars_.clear();
  beams_.clear();
  for (Actor* actor : strands) {
    if (actor->data().is_oriented()) {
      load_rod(context, *actor, nodes);
    } else {
      load_rope(context, *actor, nodes);
    }
  }
  first_iteration_ = true;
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
  beam.axis = normalized(edge);
  const DVec3 apart = place_of(nodes, beam.ends[1]) - place_of(nodes, beam.ends[0]);
  beam.error = apart - edge - beam.axis * double{beam.stretch_lag};

  const DMat3 along = stiffness_about(beam.axis, beam.stretch, beam.shear);
  const DMat3 pulled = along + stiffness_about(beam.axis, 0, std::max(beam.tension, 0.0) / length(edge));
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
  const double misshape = std::min(length(beam.error) / length(edge), 1.0);
  const DMat3 steadying = DMat3::diagonal(DVec3{1, 1, 1} * (length(pull) * length(apart) * misshape));
  BlockSystem& system = nodes.system;
  for (std::size_t end = 0; end < 2; ++end) {
    const double side = end == 0 ? 1 : -1;
    system.add(beam.ends[end], pulled, pull * side);
    system.add(beam.frames[end], levered + about + steadying, cross(arm, pull) + bending * side);
    for (const std::uint32_t frame : beam.frames) system.couple(beam.ends[end], frame, lever * -side);
  }
  system.couple(beam.ends[0], beam.ends[1], pulled * -1);
  system.couple(beam.frames[0], beam.frames[1], levered + about * -1);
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
    verdict.turn_squared = std::max({verdict.turn_squared, turn_squared(step, beam.axis, 1 / double{length(beam.edge)}),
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
    const float kept = is_first_order ? 0 : 1;
    for (std::size_t slot = 0; slot < actor->velocities.size(); ++slot) {
      Float4& last = strand.last_velocities[slot];
      last = actor->velocities[slot] * Float4{kept, kept, kept, 0} + last * Float4{0, 0, 0, 1};
    }
    for (std::size_t slot = 0; slot < strand.spins.size(); ++slot)
      strand.last_spins[slot] = strand.spins[slot] * Float4{kept, kept, kept, 0};
    for (const auto [from, end, same] : actor->data().triangles) {
      strand.tensions[end] = in_newtons(oriented ? beam->tension : (bar++)->tension);
      strand.mean_tensions[end] += (oriented ? in_newtons((beam++)->force) : strand.tensions[end]) * share;
    }
  }
}

}  // namespace supple
