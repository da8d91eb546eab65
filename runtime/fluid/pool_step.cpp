// Takes a pool through the substeps of a step.
#include <cmath>

#include "pool.h"

namespace supple {
namespace {

// The particles are sorted again once two may have closed by this many spacings. The last of a liquid's reach has
// almost no weight, so its lists need no margin.
constexpr float liquid_shear = 1;
constexpr float grain_shear = 0.6F;
// The pull between particles for each N/m of surface tension, by a fit to the height of puddles.
constexpr float cohesion = 27;
// For a vorticity of one, in m/s for each metre of spacing.
constexpr float confinement = 5;
constexpr int most_force_passes = 16;

}  // namespace

// Forces other than pressure are explicit. They are found as often as the stiffest of them needs, and held between.
void Pool::begin_step(const StepContext& context) {
  const float s = particles.spacing;
  const float h = context.substep;
  float longest = context.step;
  for (const auto& fluid : particles.fluids) {
    const FluidProperties& p = fluid->properties;
    if (p.granular) continue;
    longest = std::min({longest, most_diffusion * s * s * fluid->material.density / (p.viscosity + 1e-20F),
                        0.2F * std::sqrt(1 / (fluid->inverse_mass() * (p.surface_tension + 1e-20F)))});
  }
  force_interval_ = std::clamp(static_cast<int>(longest / h + 1e-3F), 1, context.settings.substeps);
  force_passes_ = static_cast<int>(std::min(std::ceil(h / longest), float{most_force_passes}));
  const float pass_time = h * static_cast<float>(force_interval_) / static_cast<float>(force_passes_);

  traits_.clear();
  compliances_.clear();
  diffusions_.clear();
  has_liquid_ = false;
  for (const auto& fluid : particles.fluids) {
    const FluidProperties& p = fluid->properties;
    const float viscosity = std::min(p.viscosity, most_diffusion * s * s * fluid->material.density / pass_time);
    const float tension = std::min(p.surface_tension, 0.04F / (fluid->inverse_mass() * pass_time * pass_time));
    const Vec3 traits = {viscosity * laplacian_scale * s, tension * cohesion, p.vorticity * confinement * s};
    traits_.push_back(with_w(p.granular ? Vec3{} : traits / static_cast<float>(force_passes_), 0));
    compliances_.push_back(
        p.granular || !fluid->density ? -1 : context.per_substep(fluid->density->compliance) / (s * s * s));
    diffusions_.push_back(
        p.granular ? 0 : std::min(p.diffusion * context.step / (s * s), most_diffusion) * laplacian_scale);
    has_liquid_ = has_liquid_ || !p.granular;
    fluid->decay = decay(fluid->material.damping * h);
    fluid->start_census = fluid->census;
    for (RunningEmitter* running : fluid->emitters) running->begin_step();
  }
  for (RunWalls& walls : walls_) walls.expire();
}

void Pool::keep_start(WorkerGroup* workers) {
  start_.count = particles.count;
  for (auto* array : {&start_.positions, &start_.velocities, &start_.colors}) array->resize(particles.positions.size());
  start_.tags.resize(particles.tags.size());
  share_out(workers, particles.run_count(), [&](std::uint32_t run) {
    const SlotRange range = particles.run(run);
    for (std::uint32_t slot = range.first; slot < range.end; ++slot) {
      particles.starts[slot] = with_w((start_.positions[slot] = particles.positions[slot]).xyz(), 0);
      start_.velocities[slot] = particles.velocities[slot];
      start_.colors[slot] = particles.colors[slot];
      start_.tags[slot] = particles.tags[slot];
    }
  });
}

void Pool::sort(WorkerGroup* workers) {
  // Planes can be traced through one sort, and no more.
  const std::uint32_t known = walls_inherit_ ? 0 : static_cast<std::uint32_t>(neighbourhood_.grid().order().size());
  neighbourhood_.sort(kernels_, particles, workers);
  walls_.resize(std::max<std::size_t>(walls_.size(), particles.run_count()));
  runs_.resize(walls_.size());
  for (std::uint32_t run = 0; run < walls_.size(); ++run)
    walls_[run].bequeath(known - std::min(known, run * FluidParticles::run_length));
  walls_inherit_ = sorted_ = true;
  shear_ = 0;
}

void Pool::find_forces(const StepContext& context, WorkerGroup* workers) {
  Float4* const traits = neighbourhood_.spares[0].data();
  const bool lively = std::ranges::any_of(particles.fluids, [](const auto& fluid) {
    return fluid->properties.vorticity > 0 || fluid->properties.foam > 0;
  });
  for (int pass = 0; pass < force_passes_; ++pass) {
    share_out(workers, particles.run_count(), [&](std::uint32_t run) {
      const SlotRange range = particles.run(run);
      for (std::uint32_t slot = range.first; slot < range.end; ++slot) {
        const Fluid& fluid = particles.fluid_in(slot);
        const Float4 last = std::exchange(particles.accelerations[slot], {});
        const Vec3 gain = pass == 0 ? Vec3{} : last.xyz() * context.substep;
        particles.positions[slot].w = fluid.inverse_mass();
        particles.velocities[slot] = with_w(particles.velocities[slot].xyz() + gain, fluid.decay);
        traits[slot] = with_w(traits_[fluid.index].xyz(), last.w);
      }
    });
    const InnerTerms forces = {neighbourhood_.lists(),          particles.positions.data(),
                               particles.velocities.data(),     traits,
                               particles.accelerations.data(),  particles.starts.data(),
                               fluid_reach * particles.spacing, context.substep * static_cast<float>(force_interval_)};
    if (!has_liquid_) continue;
    neighbourhood_.for_each_brick(workers, [&](SlotRange brick) {
      if (lively) return kernels_.apply_in_brick(InnerForces<true>{forces}, brick);
      kernels_.apply_in_brick(InnerForces<false>{forces}, brick);
    });
  }
  context.zones.for_each_near(place, [&](const ForceZone& zone) {
    if (zone.effect != ZoneEffect::acceleration || !overlap(bounds_of(zone), place)) return;
    const ZoneField field =
        zone_field(zone, particles.origin, particles.positions.data(), particles.accelerations.data());
    share_out(workers, particles.run_count(),
              [&](std::uint32_t run) { context.kernels.apply(field, particles.run(run)); });
  });
}

void Pool::keep_density(const StepContext& context, WorkerGroup* workers) {
  const ConstraintSettings& settings = context.settings[ConstraintType::density];
  const DensityTerms terms = {neighbourhood_.lists(), particles.positions.data(),   neighbourhood_.spares[0].data(),
                              particles.walls.data(), particles.multipliers.data(), particles.least_multipliers.data(),
                              particles.tags.data(),  compliances_.data(),          fluid_reach * particles.spacing,
                              settings.relaxation};
  const GrainContacts grains(particles.positions.data(), neighbourhood_.grain_pairs(), settings.relaxation);
  const bool in_turn = has_liquid_ && settings.mode == SolveMode::sequential;
  const bool has_grains = neighbourhood_.has_grains();
  for (int iteration = 0; settings.enabled && iteration < settings.iterations; ++iteration) {
    if (has_liquid_ && !in_turn) {
      neighbourhood_.for_each_brick(
          workers, [&](SlotRange brick) { kernels_.apply_in_brick(Density<DensityPass::weigh>{terms}, brick); });
      neighbourhood_.for_each_brick(
          workers, [&](SlotRange brick) { kernels_.apply_in_brick(Density<DensityPass::push>{terms}, brick); });
    }
    if (!in_turn && !has_grains) continue;
    neighbourhood_.for_each_brick_by_colour(workers, [&](SlotRange brick) {
      if (in_turn) kernels_.apply_in_brick(Density<DensityPass::project>{terms}, brick);
      if (has_grains) kernels_.project_grains(grains, brick);
    });
  }
}

// Bodies and membranes take the opposite of their pushes, summed run by run, and the particles that they pushed follow.
void Pool::answer(const StepContext& context, const Surroundings& surroundings, WorkerGroup* workers) {
  const auto [bodies, slots, membranes, is_grounded] = surroundings;
  body_sums_.assign(bodies.size(), std::nullopt);
  body_moves_.resize(bodies.size());
  for (std::uint32_t run = 0; run < particles.run_count(); ++run) {
    for (const BodyLoad& load : walls_[run].loads()) {
      std::optional<LoadSums>& sums = body_sums_[load.body->slot];
      (sums ? *sums : sums.emplace()).add(load.sums);
    }
    if (!membranes.empty()) runs_[run].membranes.load(particles, membranes);
  }
  for (std::size_t slot = 0; slot < bodies.size(); ++slot) {
    if (std::optional<LoadSums>& sums = body_sums_[slot])
      body_moves_[slot] = sums->push(context, *slots, *bodies[slot]);
  }
  for (Membrane& membrane : membranes) membrane.yield();
  share_out(workers, particles.run_count(), [&](std::uint32_t run) {
    for (const BodyLoad& load : walls_[run].loads())
      load.follow(particles, particles.run(run), body_moves_[load.body->slot], context.substep);
    if (!surroundings.membranes.empty())
      runs_[run].membranes.follow(particles, surroundings.membranes, context.substep);
  });
}

void Pool::run_substep(const StepContext& context, int index, const Surroundings& surroundings, WorkerGroup* workers) {
  if (index == 0) keep_start(workers);
  for (const auto& fluid : particles.fluids) {
    for (RunningEmitter* running : fluid->emitters) running->run(context, index, room_);
  }
  if (!sorted_ || shear_ > (neighbourhood_.has_grains() ? grain_shear : liquid_shear) * particles.spacing)
    sort(workers);
  if (index % force_interval_ == 0) find_forces(context, workers);

  const Substep substep = {context, kernels_, particles, surroundings.bodies, index, surroundings.is_grounded};
  const bool collides = context.settings[ConstraintType::collision].enabled;
  const std::span<Membrane> membranes = surroundings.membranes;
  for (Membrane& membrane : membranes) membrane.show(particles.origin);
  const RunWalls::Heritage heritage = {walls_, neighbourhood_.grid().order()};
  const bool inherits = std::exchange(walls_inherit_, false);
  share_out(workers, particles.run_count(), [&](std::uint32_t run) {
    const SlotRange range = particles.run(run);
    kernels_.apply(Flight{particles.positions.data(), particles.previous.data(), particles.velocities.data(),
                          particles.accelerations.data(), context.settings.gravity, context.substep},
                   range);
    std::fill(&particles.walls[range.first], &particles.walls[range.end], Float4{});
    std::fill(&particles.multipliers[range.first], &particles.multipliers[range.end], 0.0F);
    std::fill(&particles.least_multipliers[range.first], &particles.least_multipliers[range.end], 0.0F);
    if (collides) walls_[run].wet(substep, range, inherits ? &heritage : nullptr);
    if (!collides) walls_[run] = {};
    if (!membranes.empty()) runs_[run].membranes.wet(substep, range, membranes);
  });

  keep_density(context, workers);

  share_out(workers, particles.run_count(), [&](std::uint32_t run) {
    const SlotRange range = particles.run(run);
    if (!membranes.empty()) runs_[run].membranes.touch(substep, range, membranes);
    if (collides) walls_[run].touch(substep, range);
    context.kernels.correct({particles.positions.data(),
                             particles.previous.data(),
                             particles.velocities.data(),
                             nullptr,
                             {},
                             1,
                             context.substep},
                            range);
    runs_[run].velocities =
        context.kernels.measure_motion(particles.velocities.data(), particles.velocities.data(), range);
  });
  if (!surroundings.bodies.empty() || !membranes.empty()) answer(context, surroundings, workers);

  Box velocities = empty_box;
  for (const Run& run : std::span(runs_).first(particles.run_count()))
    velocities = merged(velocities, run.velocities.bounds());
  if (particles.count != 0) shear_ += longest_side(velocities) * context.substep;
}

void Pool::spread_colors(WorkerGroup* workers) {
  if (std::ranges::none_of(diffusions_, [](float diffusion) { return diffusion > 0; })) return;
  for (std::uint32_t slot = 0; slot < particles.count; ++slot)
    particles.colors[slot].w = diffusions_[particles.tags[slot].fluid];
  const SpreadColor job = {neighbourhood_.lists(), particles.positions.data(), particles.colors.data(),
                           neighbourhood_.spares[0].data(), fluid_reach * particles.spacing};
  neighbourhood_.for_each_brick(workers, [&](SlotRange brick) { kernels_.apply_in_brick(job, brick); });
  particles.colors.swap(neighbourhood_.spares[0]);
}

}  // namespace supple
