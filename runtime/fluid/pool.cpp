// A pool's particles as they come and go. pool_step.cpp moves them.
#include "pool.h"

#include <numeric>

#include "drift.h"
#include "foam.h"
#include "pose.h"

namespace supple {
namespace {

// In spacings. The origin keeps this near to the bulk of the particles, and those that stray so far that floats cannot
// tell them apart are taken away.
constexpr float origin_slack = 512;
constexpr float farthest_drop = 1 << 17;
// The lists are kept for the next step if nothing can have closed by more than this many spacings.
constexpr float still_shear = 0.1F;

}  // namespace

Pool::Pool(const FluidKernels& kernels, const std::vector<Drain>& drains, float spacing, DVec3 origin)
    : kernels_(kernels), drains_(drains) {
  particles.spacing = spacing;
  particles.origin = origin;
  reserve(0);
}

void Pool::adopt(std::unique_ptr<Fluid> fluid) {
  fluid->pool = this;
  fluid->index = static_cast<std::uint32_t>(particles.fluids.size());
  particles.fluids.push_back(std::move(fluid));
  reserve(0);
  disturb();
}

void Pool::hand_over(Fluid& fluid, Pool* heir, const Pose& from, const Pose& to) {
  const std::uint32_t index = fluid.index;
  std::unique_ptr<Fluid> owned = std::move(particles.fluids[index]);
  particles.fluids.erase(particles.fluids.begin() + index);
  for (const auto& other : std::span(particles.fluids).subspan(index)) --other->index;
  Pose motion = carried({particles.origin, {}}, from, to);
  if (heir != nullptr) {
    motion.position -= heir->particles.origin;
    heir->adopt(std::move(owned));
    heir->reserve(fluid.census.alive);
    for (Fluid::DiffuseParticle& diffuse : fluid.diffuse_particles) {
      diffuse.start = diffuse.point.offset = narrow(motion.to_world(diffuse.point.offset));
      diffuse.point.velocity = motion.rotation * diffuse.point.velocity;
    }
  }
  const auto put = [&](FluidParticles& into, std::uint32_t slot, Vec3 position, Vec3 velocity, std::uint32_t owner) {
    const std::uint32_t at = into.count++;
    into.starts[at] = into.positions[at] = with_w(position, particles.positions[slot].w);
    into.velocities[at] = with_w(velocity, 1);
    into.colors[at] = particles.colors[slot];
    into.tags[at] = particles.tags[slot];
    into.tags[at].fluid = owner;
  };
  for (std::uint32_t slot = 0, count = std::exchange(particles.count, 0); slot < count; ++slot) {
    const std::uint32_t owner = particles.tags[slot].fluid;
    const Vec3 position = particles.positions[slot].xyz();
    const Vec3 velocity = particles.velocities[slot].xyz();
    if (owner != index) {
      put(particles, slot, position, velocity, owner > index ? owner - 1 : owner);
    } else if (heir != nullptr) {
      put(heir->particles, slot, narrow(motion.to_world(position)), motion.rotation * velocity, fluid.index);
    }
  }
  neighbourhood_.loosen();
  walls_.clear();
  disturb();
  if (heir != nullptr) heir->disturb();
}

void Pool::reserve(std::uint32_t more) {
  std::uint32_t count = particles.count + more;
  for (const auto& fluid : particles.fluids) {
    if (!fluid->emitters.empty())
      count += fluid->properties.capacity - std::min(fluid->census.alive, fluid->properties.capacity);
  }
  neighbourhood_.reserve(particles, count);
}

void Pool::add(Fluid& fluid, Vec3 position, Vec3 velocity, std::optional<Vec3> color, float life) {
  const std::uint32_t slot = particles.count++;
  const std::uint32_t serial = fluid.census.born++;
  // Grains that stood in exact rows would never fall over.
  if (fluid.properties.granular)
    position += scatter_in_cube(serial, 1) * ((1 - grain_diameter(serial)) / 2 * particles.spacing);
  particles.positions[slot] = with_w(position, fluid.inverse_mass());
  particles.starts[slot] = with_w(position, 0);
  particles.velocities[slot] = with_w(velocity, fluid.decay);
  particles.accelerations[slot] = {};
  particles.colors[slot] = with_w(color.value_or(fluid.properties.color), 0);
  particles.tags[slot] = {fluid.index, fluid.census.alive++, serial, life};
  sorted_ = false;
}

void Pool::disturb() {
  wake();
  sorted_ = false;
  bounds = empty_box;
  speed_ = 0;
  for (std::uint32_t slot = 0; slot < particles.count; ++slot) {
    bounds = merged(bounds, particles.positions[slot].xyz());
    speed_ = std::max(speed_, length(particles.velocities[slot].xyz()));
  }
  list_slots();
}

void Pool::list_slots() {
  for (const auto& fluid : particles.fluids) fluid->slots.resize(fluid->census.alive);
  for (std::uint32_t slot = 0; slot < particles.count; ++slot)
    particles.fluids[particles.tags[slot].fluid]->slots[particles.tags[slot].number] = slot;
}

void Pool::move_particle(std::uint32_t slot, Vec3 position, Vec3 velocity) {
  particles.positions[slot].set_xyz(position);
  particles.starts[slot].set_xyz(position);
  particles.velocities[slot].set_xyz(velocity);
  bounds = merged(bounds, position);
  speed_ = std::max(speed_, length(velocity));
  sorted_ = false;
  wake();
}

void Pool::carry(const Pose& from, const Pose& to) {
  const auto [arrival, turn] = carried({particles.origin, {}}, from, to);
  particles.origin = arrival;
  for (std::uint32_t slot = 0; slot < particles.count; ++slot) {
    for (auto* array : {&particles.positions, &particles.starts, &particles.velocities})
      (*array)[slot].set_xyz(turn * (*array)[slot].xyz());
  }
  for (const auto& fluid : particles.fluids) {
    for (Fluid::DiffuseParticle& diffuse : fluid->diffuse_particles) {
      diffuse.start = diffuse.point.offset = turn * diffuse.point.offset;
      diffuse.point.velocity = turn * diffuse.point.velocity;
    }
  }
  forget_walls();
}

void Pool::forget_walls() {
  neighbourhood_.loosen();
  walls_.clear();
  disturb();
}

Vec3 Pool::mean_velocity() const {
  DVec3 sum;
  for (std::uint32_t slot = 0; slot < particles.count; ++slot) sum += widen(particles.velocities[slot].xyz());
  return narrow(sum / static_cast<double>(std::max(particles.count, 1U)));
}

bool Pool::reaches(const WorldBox& box, Filter filter) const {
  return !is_dry && overlap(place, box) &&
         std::ranges::any_of(particles.fluids, [&](const auto& fluid) { return fluid->filter.meets(filter); });
}

void Pool::fall_asleep() {
  asleep = true;
  speed_ = 0;
  for (std::uint32_t slot = 0; slot < particles.count; ++slot) {
    particles.starts[slot] = with_w(particles.positions[slot].xyz(), 0);
    particles.velocities[slot].set_xyz({});
  }
}

void Pool::plan(const StepContext& context) {
  Box reach = bounds;
  float speed = speed_;
  for (const auto& fluid : particles.fluids) {
    for (const RunningEmitter* running : fluid->emitters) {
      if (!running->may_release_within(context.step)) continue;
      reach = merged(reach, running->bounds());
      speed = std::max(speed, running->emitter().speed);
    }
  }
  const float travel = (1.5F * speed + 1 + length(context.settings.gravity) * context.step) * context.step;
  is_dry = reach.min.x > reach.max.x;
  place = WorldBox::of(grown(is_dry ? Box{} : reach, travel + particles.spacing), particles.origin);
}

void Pool::rewind() {
  particles.count = start_.count;
  std::ranges::copy(start_.positions, particles.positions.begin());
  std::ranges::copy(start_.velocities, particles.velocities.begin());
  std::ranges::copy(start_.colors, particles.colors.begin());
  std::ranges::copy(start_.tags, particles.tags.begin());
  std::ranges::copy(start_.positions, particles.starts.begin());
  std::ranges::fill(particles.accelerations, Float4{});
  for (const auto& fluid : particles.fluids) {
    fluid->census = fluid->start_census;
    for (RunningEmitter* running : fluid->emitters) running->rewind();
  }
  neighbourhood_.loosen();
  walls_.clear();
  sorted_ = false;
}

void Pool::age(const StepContext& context, std::uint32_t run) {
  const SlotRange range = particles.run(run);
  Run& state = runs_[run];
  state.motion = context.kernels.measure_motion(particles.positions.data(), particles.starts.data(), range);
  if (!state.motion.finite) return;
  const Box kept = grown(Box{}, farthest_drop * particles.spacing);
  const bool strays = !contains(kept, state.motion.bounds());
  const WorldBox swept = WorldBox::of(grown(state.motion.bounds(), state.motion.travel()), particles.origin);
  for (const Drain& drain : drains_) {
    if (!overlap(bounds_of(drain.shape.data(), drain.pose), swept)) continue;
    for (std::uint32_t slot = range.first; slot < range.end; ++slot) {
      if (passes_through(drain.shape, drain.pose, particles.origin + widen(particles.starts[slot].xyz()),
                         particles.origin + widen(particles.positions[slot].xyz())))
        particles.tags[slot].life = 0;
    }
  }
  float least = for_ever;
  for (std::uint32_t slot = range.first; slot < range.end; ++slot) {
    float& life = particles.tags[slot].life;
    const Vec3 position = particles.positions[slot].xyz();
    life = strays && !contains(kept, {position, position}) ? 0 : life - context.step;
    least = std::min(least, life);
  }
  state.has_deaths = !(least > 0);
  state.has_mortals = least < for_ever;
}

// Closes the gaps that the dead leave in each fluid's numbers.
void Pool::renumber() {
  for (const auto& fluid : particles.fluids) {
    numbers_.assign(fluid->census.alive + 1, 0);
    const std::span tags = std::span(particles.tags).first(particles.count);
    for (const Tag& tag : tags) {
      if (tag.fluid == fluid->index && tag.life > 0) numbers_[tag.number] = 1;
    }
    std::exclusive_scan(numbers_.begin(), numbers_.end(), numbers_.begin(), 0U);
    for (Tag& tag : tags) {
      if (tag.fluid == fluid->index) tag.number = numbers_[tag.number];
    }
    fluid->census.alive = numbers_.back();
  }
}

void Pool::move_origin(DVec3 origin) {
  const Vec3 shift = narrow(origin - std::exchange(particles.origin, origin));
  bounds = moved(bounds, -shift);
  for (auto* array : {&particles.positions, &particles.starts}) {
    for (Float4& item : std::span(*array).first(particles.count)) item = item - with_w(shift, 0);
  }
  for (const auto& fluid : particles.fluids) {
    for (Fluid::DiffuseParticle& diffuse : fluid->diffuse_particles) {
      diffuse.point.offset -= shift;
      diffuse.start -= shift;
    }
  }
  sorted_ = false;
}

void Pool::finish_step(const StepContext& context, WorkerGroup* workers) {
  share_out(workers, particles.run_count(), [&](std::uint32_t run) { age(context, run); });
  const std::span runs = std::span(runs_).first(particles.run_count());
  if (!std::ranges::all_of(runs, [](const Run& run) { return run.motion.finite && run.velocities.finite; })) {
    rewind();
    for (Float4& velocity : particles.velocities) velocity.set_xyz({});
    blew_up = true;
    return disturb();
  }
  float travel = 0;
  bounds = empty_box;
  speed_ = 0;
  for (const Run& run : runs) {
    bounds = merged(bounds, run.motion.bounds());
    travel = std::max(travel, run.motion.travel());
    speed_ = std::max(speed_, longest_side(merged(run.velocities.bounds(), Vec3{})));
  }
  const bool busy =
      drift_apart(context, particles, neighbourhood_, steps_taken_, workers) ||
      std::ranges::any_of(runs, &Run::has_mortals) ||
      std::ranges::any_of(particles.fluids, [](const auto& fluid) { return !fluid->diffuse_particles.empty(); });
  const SolverSettings& settings = context.settings;
  calm_time = settings.sleep && !busy && travel < settings.sleep_speed * context.step ? calm_time + context.step : 0;

  if (std::ranges::any_of(runs, &Run::has_deaths)) {
    renumber();
    sorted_ = false;
  }
  // The middle slot is in the bulk, however far a leak has fallen.
  const Vec3 middle = particles.count == 0 ? Vec3{} : particles.positions[particles.count / 2].xyz();
  if (length(middle) > origin_slack * particles.spacing) move_origin(particles.origin + widen(middle));
  if (!sorted_ || shear_ > still_shear * particles.spacing) sort(workers);
  list_slots();
  spread_colors(workers);
  run_foam(context, particles, neighbourhood_.grid(), steps_taken_++, workers);
}

bool Pool::needs_tending() const {
  const auto reaches_in = [&](const Drain& drain) { return overlap(bounds_of(drain.shape.data(), drain.pose), place); };
  return std::ranges::any_of(drains_, reaches_in) ||
         !contains(grown(Box{}, farthest_drop * particles.spacing), bounds) ||
         !overlap(grown(Box{}, origin_slack * particles.spacing), bounds);
}

void Pool::take_step(const StepContext& context, const Motion& motion, bool has_particles) {
  bounds = motion.bounds();
  speed_ = motion.travel() / context.step;
  sorted_ = false;
  const bool slow = context.settings.sleep && speed_ < context.settings.sleep_speed;
  const bool foamy =
      std::ranges::any_of(particles.fluids, [](const auto& fluid) { return !fluid->diffuse_particles.empty(); });
  calm_time = slow && !(foamy && has_particles) ? calm_time + context.step : 0;
  const auto is_lively = [](const auto& fluid) {
    return fluid->properties.foam > 0 || fluid->properties.diffusion > 0;
  };
  if (!has_particles || !(foamy || std::ranges::any_of(particles.fluids, is_lively))) return;
  walls_.clear();
  sort(nullptr);
  list_slots();
  spread_colors(nullptr);
  run_foam(context, particles, neighbourhood_.grid(), steps_taken_++, nullptr);
}

void Pool::add_to(Hasher& hasher) const {
  hasher.add(particles.origin);
  hasher.add(Float4{calm_time, shear_, asleep ? 1.0F : 0.0F, 0});
  for (std::uint32_t slot = 0; slot < particles.count; ++slot) {
    for (const auto* array : {&particles.positions, &particles.velocities, &particles.colors, &particles.accelerations})
      hasher.add((*array)[slot]);
    hasher.add(std::uint64_t{particles.tags[slot].serial} << 32 | particles.tags[slot].fluid);
    hasher.add(particles.tags[slot].life);
  }
  for (const GrainPairs::List& list : neighbourhood_.grain_pairs().lists) {
    for (std::uint32_t i = 0; i < list.count; ++i) hasher.add(neighbourhood_.grain_pairs().anchor(list.first + i));
  }
  for (const auto& fluid : particles.fluids) {
    for (const RunningEmitter* running : fluid->emitters) running->add_to(hasher);
    for (const Fluid::DiffuseParticle& diffuse : fluid->diffuse_particles) {
      hasher.add(with_w(diffuse.point.offset, diffuse.point.life));
      hasher.add(diffuse.point.velocity);
    }
  }
}

}  // namespace supple
