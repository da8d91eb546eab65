#include "fluid_world.h"

#include "pose.h"
#include "validation.h"

namespace supple {
namespace {

// Fluids that are further apart than this many spacings get pools of their own, and so keep their precision.
constexpr double pool_range = 8192;

// A cell that is short by rounding still counts.
DVec3 cells_of(const Fill& region, float spacing) {
  const DVec3 cells = (widen(region.max) - widen(region.min)) / double{spacing};
  return {std::floor(cells.x + 0.01), std::floor(cells.y + 0.01), std::floor(cells.z + 0.01)};
}

std::uint32_t handle_index(const Fluid* fluid) { return fluid->id.index; }

Error too_many_drops() {
  return invalid("a fluid may have " + std::to_string(FluidProperties::max_particles) +
                 " particles at most; fill less, or use a wider spacing");
}

}  // namespace

Result<std::uint32_t> count_cells(const Fill& region, float spacing) {
  SUPPLE_TRY(validate(fluid_spacing_field, spacing));
  SUPPLE_TRY(validate(region));
  const DVec3 cells = cells_of(region, spacing);
  if (std::min({cells.x, cells.y, cells.z}) < 1)
    return invalid("no particle fits in this fill; max must be at least one spacing above min on every axis");
  if (cells.x * cells.y * cells.z > FluidProperties::max_particles) return too_many_drops();
  return static_cast<std::uint32_t>(cells.x * cells.y * cells.z);
}

Pool& FluidWorld::pool_for(const Fluid& fluid) {
  const float spacing = fluid.properties.spacing;
  const auto suits = [&](const std::unique_ptr<Pool>& pool) {
    const auto meets = [&](const auto& other) { return other.get() == &fluid || other->filter.meets(fluid.filter); };
    const auto is_near = [&](const auto& other) {
      return other.get() != &fluid && length(other->pose.position - fluid.pose.position) < pool_range * double{spacing};
    };
    return pool->particles.spacing == spacing && std::ranges::all_of(pool->particles.fluids, meets) &&
           std::ranges::any_of(pool->particles.fluids, is_near);
  };
  if (const auto found = std::ranges::find_if(pools_, suits); !fluid.paused && found != pools_.end()) return **found;
  return *(fluid.paused ? paused_ : pools_)
              .emplace_back(std::make_unique<Pool>(kernels_, drain_list_, spacing, fluid.pose.position));
}

void FluidWorld::drop_empty_pools() {
  for (auto* list : {&pools_, &paused_})
    std::erase_if(*list, [](const auto& pool) { return pool->particles.fluids.empty(); });
}

Fluid& FluidWorld::add(Fluid fluid) {
  Pool& pool = pool_for(fluid);
  pool.adopt(std::make_unique<Fluid>(std::move(fluid)));
  Fluid* const added = pool.particles.fluids.back().get();
  fluids_.insert(std::ranges::lower_bound(fluids_, added->id.index, {}, handle_index), added);
  return *added;
}

Fluid* FluidWorld::find(ActorId id) const {
  const auto found = std::ranges::lower_bound(fluids_, id.index, {}, handle_index);
  return found != fluids_.end() && (*found)->id == id ? *found : nullptr;
}

void FluidWorld::remove(Fluid& fluid) {
  emitters.for_each([&](EmitterId id, const RunningEmitter& running) {
    if (running.fluid == &fluid) remove_emitter(id);
  });
  std::erase(fluids_, &fluid);
  fluid.pool->hand_over(fluid, nullptr);
  drop_empty_pools();
}

// By way of a pool of its own, since it may end in the one that it left.
void FluidWorld::rehouse(Fluid& fluid, const Pose& from, const Pose& to) {
  Pool halfway(kernels_, drain_list_, fluid.properties.spacing, fluid.pool->particles.origin);
  fluid.pool->hand_over(fluid, &halfway);
  drop_empty_pools();
  fluid.pose = carried(fluid.pose, from, to);
  Pool& heir = pool_for(fluid);
  if (heir.particles.count == 0) heir.move_origin(carried({halfway.particles.origin, {}}, from, to).position);
  halfway.hand_over(fluid, &heir, from, to);
}

// Every other layer of grains lies over the gaps of the one below, since grains that cannot roll would stand in
// columns.
Result<std::uint32_t> FluidWorld::fill(Fluid& fluid, const Fill& region, const ColliderWorld& colliders,
                                       const std::function<bool(DVec3)>& is_taken) {
  Pool& pool = *fluid.pool;
  const float spacing = fluid.properties.spacing;
  const Result<std::uint32_t> count = count_cells(region, spacing);
  SUPPLE_TRY(count);
  if (pool.particles.count + *count > FluidProperties::max_particles) return too_many_drops();
  if (pool.particles.count == 0) pool.move_origin(fluid.pose.to_world(centre({region.min, region.max})));
  const Pose pose = {fluid.pose.position - pool.particles.origin, fluid.pose.rotation};
  Room room;
  room.survey(pool.particles, colliders, fluid.filter, placed({region.min, region.max}, pose), 1);
  pool.reserve(*count);
  const DVec3 cells = cells_of(region, spacing);
  const auto columns = static_cast<std::uint32_t>(cells.x);
  const auto rows = static_cast<std::uint32_t>(cells.z);
  const std::uint32_t before = fluid.census.alive;
  for (std::uint32_t i = 0; i < *count; ++i) {
    const std::uint32_t column = i % columns;
    const std::uint32_t row = i / columns % rows;
    const std::uint32_t layer = i / columns / rows;
    const bool staggered = fluid.properties.granular && layer % 2 == 1;
    if (staggered && ((column + 1 == columns && column > 0) || (row + 1 == rows && row > 0))) continue;
    const DVec3 cell = {column + (staggered && columns > 1 ? 1 : 0.5), layer + 0.5,
                        row + (staggered && rows > 1 ? 1 : 0.5)};
    const DVec3 site = pose.position + pose.rotation * (widen(region.min) + cell * double{spacing});
    if (room.is_free(narrow(site)) && !is_taken(site + pool.particles.origin))
      pool.add(fluid, narrow(site), fluid.velocity, region.color, for_ever);
  }
  pool.disturb();
  return fluid.census.alive - before;
}

Result<EmitterId> FluidWorld::add_emitter(Fluid& fluid, const Emitter& emitter) {
  RunningEmitter running(fluid);
  SUPPLE_TRY(running.set(emitter));
  const EmitterId id = emitters.add(std::move(running));
  fluid.emitters.push_back(emitters.find(id));
  if (fluid.pool->particles.count == 0) fluid.pool->move_origin(fluid.pose.to_world(emitter.position));
  fluid.pool->reserve(0);
  return id;
}

void FluidWorld::remove_emitter(EmitterId id) {
  RunningEmitter* const running = emitters.find(id);
  std::erase(running->fluid->emitters, running);
  emitters.remove(id);
}

void FluidWorld::wake_in(const WorldBox& box, Filter filter) const {
  for (const auto& pool : pools_) {
    if (pool->reaches(box, filter)) pool->wake();
  }
}

void FluidWorld::plan(const StepContext& context) {
  if (pools_.empty()) return;
  drain_list_.clear();
  drains.for_each([&](DrainId /*id*/, const Drain& drain) { drain_list_.push_back(drain); });
  emitters.for_each([&](EmitterId /*id*/, const RunningEmitter& running) {
    if (running.may_release_within(context.step)) running.fluid->pool->wake();
  });
  for (const auto& pool : pools_) {
    if (!pool->asleep) pool->plan(context);
  }
}

void FluidWorld::let_sleepers_wait(const StepContext& context, std::uint64_t stamp) const {
  emitters.for_each([&](EmitterId /*id*/, RunningEmitter& running) {
    if (!running.fluid->paused && running.fluid->pool->stamp != stamp) running.wait(context.step);
  });
}

void FluidWorld::add_to(Hasher& hasher) const {
  for (const auto* list : {&pools_, &paused_}) {
    for (const auto& pool : *list) pool->add_to(hasher);
  }
}

}  // namespace supple
