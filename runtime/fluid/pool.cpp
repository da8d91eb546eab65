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
  drops.spacing = spacing;
  drops.origin = origin;
  reserve(0);
}

void Pool::adopt(std::unique_ptr<Fluid> fluid) {
  fluid->pool = this;
  fluid->index = static_cast<std::uint32_t>(drops.fluids.size());
  drops.fluids.push_back(std::move(fluid));
  reserve(0);
  disturb();
}

void Pool::hand_over(Fluid& fluid, Pool* heir, const Pose& from, const Pose& to) {
  const std::uint32_t index = fluid.index;
  std::unique_ptr<Fluid> owned = std::move(drops.fluids[index]);
  drops.fluids.erase(drops.fluids.begin() + index);
  for (const auto& other : std::span(drops.fluids).subspan(index)) --other->index;
  Pose motion = carried({drops.origin, {}}, from, to);
  if (heir != nullptr) {
    motion.position -= heir->drops.origin;
    heir->adopt(std::move(owned));
    heir->reserve(fluid.census.alive);
    for (Fluid::Speck& speck : fluid.specks) {
      speck.start = speck.point.offset = narrow(motion.to_world(speck.point.offset));
      speck.point.velocity = motion.rotation * speck.point.velocity;
    }
  }
  const auto put = [&](Drops& into, std::uint32_t slot, Vec3 position, Vec3 velocity, std::uint32_t owner) {
    const std::uint32_t at = into.count++;
    into.starts[at] = into.positions[at] = with_w(position, drops.positions[slot].w);
    into.velocities[at] = with_w(velocity, 1);
    into.colors[at] = drops.colors[slot];
    into.tags[at] = drops.tags[slot];
    into.tags[at].fluid = owner;
  };
  for (std::uint32_t slot = 0, count = std::exchange(drops.count, 0); slot < count; ++slot) {
    const std::uint32_t owner = drops.tags[slot].fluid;
    const Vec3 position = drops.positions[slot].xyz();
    const Vec3 velocity = drops.velocities[slot].xyz();
    if (owner != index) {
      put(drops, slot, position, velocity, owner > index ? owner - 1 : owner);
    } else if (heir != nullptr) {
      put(heir->drops, slot, narrow(motion.to_world(position)), motion.rotation * velocity, fluid.index);
    }
  }
  neighbourhood_.loosen();
  walls_.clear();
  disturb();
  if (heir != nullptr) heir->disturb();
}

void Pool::reserve(std::uint32_t more) {
  std::uint32_t count = drops.count + more;
  for (const auto& fluid : drops.fluids) {
    if (!fluid->spouts.empty())
      count += fluid->properties.capacity - std::min(fluid->census.alive, fluid->properties.capacity);
  }
  neighbourhood_.reserve(drops, count);
}

void Pool::add(Fluid& fluid, Vec3 position, Vec3 velocity, std::optional<Vec3> color, float life) {
  const std::uint32_t slot = drops.count++;
  const std::uint32_t serial = fluid.census.born++;
  // Grains that stood in exact rows would never fall over.
  if (fluid.properties.granular)
    position += scatter_in_cube(serial, 1) * ((1 - grain_diameter(serial)) / 2 * drops.spacing);
  drops.positions[slot] = with_w(position, fluid.inverse_mass());
  drops.starts[slot] = with_w(position, 0);
  drops.velocities[slot] = with_w(velocity, fluid.decay);
  drops.accelerations[slot] = {};
  drops.colors[slot] = with_w(color.value_or(fluid.properties.color), 0);
  drops.tags[slot] = {fluid.index, fluid.census.alive++, serial, life};
  sorted_ = false;
}

void Pool::disturb() {
  wake();
  sorted_ = false;
  bounds = empty_box;
  speed_ = 0;
  for (std::uint32_t slot = 0; slot < drops.count; ++slot) {
    bounds = merged(bounds, drops.positions[slot].xyz());
    speed_ = std::max(speed_, length(drops.velocities[slot].xyz()));
  }
  list_slots();
}

void Pool::list_slots() {
  for (const auto& fluid : drops.fluids) fluid->slots.resize(fluid->census.alive);
  for (std::uint32_t slot = 0; slot < drops.count; ++slot)
    drops.fluids[drops.tags[slot].fluid]->slots[drops.tags[slot].number] = slot;
}

void Pool::move_particle(std::uint32_t slot, Vec3 position, Vec3 velocity) {
  drops.positions[slot].set_xyz(position);
  drops.starts[slot].set_xyz(position);
  drops.velocities[slot].set_xyz(velocity);
  bounds = merged(bounds, position);
  speed_ = std::max(speed_, length(velocity));
  sorted_ = false;
  wake();
}

void Pool::carry(const Pose& from, const Pose& to) {
  const auto [arrival, turn] = carried({drops.origin, {}}, from, to);
  drops.origin = arrival;
  for (std::uint32_t slot = 0; slot < drops.count; ++slot) {
    for (auto* array : {&drops.positions, &drops.starts, &drops.velocities})
      (*array)[slot].set_xyz(turn * (*array)[slot].xyz());
  }
  for (const auto& fluid : drops.fluids) {
    for (Fluid::Speck& speck : fluid->specks) {
      speck.start = speck.point.offset = turn * speck.point.offset;
      speck.point.velocity = turn * speck.point.velocity;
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
  for (std::uint32_t slot = 0; slot < drops.count; ++slot) sum += widen(drops.velocities[slot].xyz());
  return narrow(sum / static_cast<double>(std::max(drops.count, 1U)));
}

bool Pool::reaches(const WorldBox& box, Filter filter) const {
  return !is_dry && overlap(place, box) &&
         std::ranges::any_of(drops.fluids, [&](const auto& fluid) { return fluid->filter.meets(filter); });
}

void Pool::fall_asleep() {
  asleep = true;
  speed_ = 0;
  for (std::uint32_t slot = 0; slot < drops.count; ++slot) {
    drops.starts[slot] = with_w(drops.positions[slot].xyz(), 0);
    drops.velocities[slot].set_xyz({});
  }
}

void Pool::plan(const StepContext& context) {
  Box reach = bounds;
  float speed = speed_;
  for (const auto& fluid : drops.fluids) {
    for (const Spout* spout : fluid->spouts) {
      if (!spout->may_release_within(context.step)) continue;
      reach = merged(reach, spout->bounds());
      speed = std::max(speed, spout->emitter().speed);
    }
  }
  const float travel = (1.5F * speed + 1 + length(context.settings.gravity) * context.step) * context.step;
  is_dry = reach.min.x > reach.max.x;
  place = WorldBox::of(grown(is_dry ? Box{} : reach, travel + drops.spacing), drops.origin);
}

void Pool::rewind() {
  drops.count = start_.count;
  std::ranges::copy(start_.positions, drops.positions.begin());
  std::ranges::copy(start_.velocities, drops.velocities.begin());
  std::ranges::copy(start_.colors, drops.colors.begin());
  std::ranges::copy(start_.tags, drops.tags.begin());
  std::ranges::copy(start_.positions, drops.starts.begin());
  std::ranges::fill(drops.accelerations, Float4{});
  for (const auto& fluid : drops.fluids) {
    fluid->census = fluid->start_census;
    for (Spout* spout : fluid->spouts) spout->rewind();
  }
  neighbourhood_.loosen();
  walls_.clear();
  sorted_ = false;
}

void Pool::age(const StepContext& context, std::uint32_t run) {
  const SlotRange range = drops.run(run);
  Run& state = runs_[run];
  state.motion = context.kernels.measure_motion(drops.positions.data(), drops.starts.data(), range);
  if (!state.motion.finite) return;
  const Box kept = grown(Box{}, farthest_drop * drops.spacing);
  const bool strays = !contains(kept, state.motion.bounds());
  const WorldBox swept = WorldBox::of(grown(state.motion.bounds(), state.motion.travel()), drops.origin);
  for (const Drain& drain : drains_) {
    if (!overlap(bounds_of(drain.shape.data(), drain.pose), swept)) continue;
    for (std::uint32_t slot = range.first; slot < range.end; ++slot) {
      if (passes_through(drain.shape, drain.pose, drops.origin + widen(drops.starts[slot].xyz()),
                         drops.origin + widen(drops.positions[slot].xyz())))
        drops.tags[slot].life = 0;
    }
  }
  float least = for_ever;
  for (std::uint32_t slot = range.first; slot < range.end; ++slot) {
    float& life = drops.tags[slot].life;
    const Vec3 position = drops.positions[slot].xyz();
    life = strays && !contains(kept, {position, position}) ? 0 : life - context.step;
    least = std::min(least, life);
  }
  state.has_deaths = !(least > 0);
  state.has_mortals = least < for_ever;
}

// Closes the gaps that the dead leave in each fluid's numbers.
void Pool::renumber() {
  for (const auto& fluid : drops.fluids) {
    numbers_.assign(fluid->census.alive + 1, 0);
    const std::span tags = std::span(drops.tags).first(drops.count);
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
  const Vec3 shift = narrow(origin - std::exchange(drops.origin, origin));
  bounds = moved(bounds, -shift);
  for (auto* array : {&drops.positions, &drops.starts}) {
    for (Float4& item : std::span(*array).first(drops.count)) item = item - with_w(shift, 0);
  }
  for (const auto& fluid : drops.fluids) {
    for (Fluid::Speck& speck : fluid->specks) {
      speck.point.offset -= shift;
      speck.start -= shift;
    }
  }
  sorted_ = false;
}

void Pool::finish_step(const StepContext& context, Team* team) {
  share_out(team, drops.run_count(), [&](std::uint32_t run) { age(context, run); });
  const std::span runs = std::span(runs_).first(drops.run_count());
  if (!std::ranges::all_of(runs, [](const Run& run) { return run.motion.finite && run.velocities.finite; })) {
    rewind();
    for (Float4& velocity : drops.velocities) velocity.set_xyz({});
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
  const bool busy = drift_apart(context, drops, neighbourhood_, steps_taken_, team) ||
                    std::ranges::any_of(runs, &Run::has_mortals) ||
                    std::ranges::any_of(drops.fluids, [](const auto& fluid) { return !fluid->specks.empty(); });
  const SolverSettings& settings = context.settings;
  calm_time = settings.sleep && !busy && travel < settings.sleep_speed * context.step ? calm_time + context.step : 0;

  if (std::ranges::any_of(runs, &Run::has_deaths)) {
    renumber();
    sorted_ = false;
  }
  // The middle slot is in the bulk, however far a leak has fallen.
  const Vec3 middle = drops.count == 0 ? Vec3{} : drops.positions[drops.count / 2].xyz();
  if (length(middle) > origin_slack * drops.spacing) move_origin(drops.origin + widen(middle));
  if (!sorted_ || shear_ > still_shear * drops.spacing) sort(team);
  list_slots();
  spread_colors(team);
  run_foam(context, drops, neighbourhood_.grid(), steps_taken_++, team);
}

bool Pool::needs_tending() const {
  const auto reaches_in = [&](const Drain& drain) { return overlap(bounds_of(drain.shape.data(), drain.pose), place); };
  return std::ranges::any_of(drains_, reaches_in) || !contains(grown(Box{}, farthest_drop * drops.spacing), bounds) ||
         !overlap(grown(Box{}, origin_slack * drops.spacing), bounds);
}

void Pool::take_step(const StepContext& context, const Motion& motion, bool has_particles) {
  bounds = motion.bounds();
  speed_ = motion.travel() / context.step;
  sorted_ = false;
  const bool slow = context.settings.sleep && speed_ < context.settings.sleep_speed;
  const bool foamy = std::ranges::any_of(drops.fluids, [](const auto& fluid) { return !fluid->specks.empty(); });
  calm_time = slow && !(foamy && has_particles) ? calm_time + context.step : 0;
  const auto is_lively = [](const auto& fluid) {
    return fluid->properties.foam > 0 || fluid->properties.diffusion > 0;
  };
  if (!has_particles || !(foamy || std::ranges::any_of(drops.fluids, is_lively))) return;
  walls_.clear();
  sort(nullptr);
  list_slots();
  spread_colors(nullptr);
  run_foam(context, drops, neighbourhood_.grid(), steps_taken_++, nullptr);
}

void Pool::add_to(Hasher& hasher) const {
  hasher.add(drops.origin);
  hasher.add(Float4{calm_time, shear_, asleep ? 1.0F : 0.0F, 0});
  for (std::uint32_t slot = 0; slot < drops.count; ++slot) {
    for (const auto* array : {&drops.positions, &drops.velocities, &drops.colors, &drops.accelerations})
      hasher.add((*array)[slot]);
    hasher.add(std::uint64_t{drops.tags[slot].serial} << 32 | drops.tags[slot].fluid);
    hasher.add(drops.tags[slot].life);
  }
  for (const Grips::List& list : neighbourhood_.grips().lists) {
    for (std::uint32_t i = 0; i < list.count; ++i) hasher.add(neighbourhood_.grips().anchor(list.first + i));
  }
  for (const auto& fluid : drops.fluids) {
    for (const Spout* spout : fluid->spouts) spout->add_to(hasher);
    for (const Fluid::Speck& speck : fluid->specks) {
      hasher.add(with_w(speck.point.offset, speck.point.life));
      hasher.add(speck.point.velocity);
    }
  }
}

}  // namespace supple
