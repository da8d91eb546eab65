#include "running_emitter.h"

#include "part_queries.h"
#include "pool.h"
#include "pose.h"
#include "validation.h"

namespace supple {
namespace {

// Particles are released each time that the flow has gone a spacing, or would have at this speed, m/s.
constexpr float slowest_flow = 0.1F;
constexpr int most_releases = 8;  // In a substep.
constexpr double most_sites = 1 << 21;

Box site_region(const Emitter& emitter) {
  const float radius = emitter.radius;
  switch (emitter.shape) {
    case EmitterShape::disc: return {{-radius, 0, -radius}, {radius, 0, radius}};
    case EmitterShape::sphere: return grown(Box{}, radius);
    case EmitterShape::box: return {emitter.size / -2, emitter.size / 2};
    default: return emitter.volume->data().bounds;
  }
}

bool holds(const Emitter& emitter, Vec3 site) {
  if (emitter.shape == EmitterShape::box) return true;
  if (emitter.shape != EmitterShape::mesh) return length(site) <= emitter.radius;
  return std::ranges::any_of(emitter.volume->data().parts, [&](const Part& part) {
    const Vec3 local = part.pose.to_local(widen(site));
    return part.kind == PartKind::distance_field ? part.solid->field.probe(local).distance < 0
                                                 : probe(part, local, 0).has_value();
  });
}

// The shortest turn that takes Y to the direction.
Quat facing(Vec3 direction) {
  const Vec3 d = normalized(direction);
  return d.y < -0.99999F ? Quat{1, 0, 0, 0} : normalized(Quat{d.z, 0, -d.x, 1 + d.y});
}

// About its position, and before it is turned.
Result<std::vector<Vec3>> emitter_sites(const Emitter& emitter, float spacing) {
  SUPPLE_TRY(validate(fluid_spacing_field, spacing));
  SUPPLE_TRY(validate(emitter));
  if (normalized(emitter.direction) == Vec3{}) return invalid("direction must not be zero", "direction");
  if (emitter.shape == EmitterShape::mesh && (!emitter.volume || emitter.volume->is_plane()))
    return invalid("an emitter of this shape needs a closed mesh", "mesh");
  const Box region = site_region(emitter);
  const DVec3 cells = upper(widen(extent(region)) / double{spacing} + DVec3{0.5, 0.5, 0.5}, {1, 1, 1});
  if (cells.x * cells.y * cells.z > most_sites)
    return invalid(
        "the emitter spans more than 2,097,152 cells of the fluid's spacing; make it smaller, or use a fill");
  const std::array counts = {static_cast<int>(cells.x), static_cast<int>(cells.y), static_cast<int>(cells.z)};
  std::vector<Vec3> sites;
  for (int i = 0; i < counts[0] * counts[1] * counts[2]; ++i) {
    const auto along = [&](int index, int count) { return static_cast<float>(2 * (index % count) + 1 - count) / 2; };
    const Vec3 cell = {along(i, counts[0]), along(i / counts[0], counts[1]),
                       along(i / counts[0] / counts[1], counts[2])};
    if (const Vec3 site = centre(region) + cell * spacing; holds(emitter, site)) sites.push_back(site);
  }
  // A stream of flat layers would fall apart into discs as it speeds up.
  for (std::uint32_t i = 0; emitter.shape == EmitterShape::disc && i < sites.size(); ++i)
    sites[i].y = scatter(i, 2) * spacing;
  if (sites.empty())
    return invalid("no particle of the fluid's spacing fits in the emitter; use a larger mesh that is closed", "mesh");
  // Shuffled, so that a slow rate still uses the whole shape.
  for (std::uint32_t i = 1; i < sites.size(); ++i)
    std::swap(sites[i], sites[static_cast<std::size_t>(double{scatter(i, 1)} * (i + 1))]);
  return sites;
}

}  // namespace

Result<std::uint32_t> count_sites(const Emitter& emitter, float spacing) {
  const Result<std::vector<Vec3>> sites = emitter_sites(emitter, spacing);
  SUPPLE_TRY(sites);
  return static_cast<std::uint32_t>(sites->size());
}

Status RunningEmitter::set(const Emitter& emitter) {
  Result<std::vector<Vec3>> sites = emitter_sites(emitter, fluid->properties.spacing);
  SUPPLE_TRY(sites);
  emitter_ = emitter;
  sites_ = *std::move(sites);
  site_bounds_ = bounds_of(sites_);
  rotation_ = emitter.shape == EmitterShape::disc ? facing(emitter.direction) : Quat::from_degrees(emitter.rotation);
  return {};
}

bool RunningEmitter::has_stopped(double age) const {
  return emitter_.duration && age >= double{emitter_.start} + double{*emitter_.duration};
}

double RunningEmitter::next_burst() const {
  const double at = double{emitter_.start} + progress_.bursts * double{emitter_.interval.value_or(0)};
  return emitter_.burst == 0 || (progress_.bursts > 0 && !emitter_.interval) || has_stopped(at) ? 1e300 : at;
}

bool RunningEmitter::may_release_within(float seconds) const {
  const double until = progress_.age + double{seconds};
  return fluid->census.alive < fluid->properties.capacity &&
         (progress_.owed >= 1 || next_burst() <= until ||
          (flows() && double{emitter_.start} <= until && !has_stopped(progress_.age)));
}

Pose RunningEmitter::pose() const {
  const Pose in_world = fluid->pose * Pose{widen(emitter_.position), rotation_};
  return {in_world.position - fluid->pool->particles.origin, in_world.rotation};
}

Box RunningEmitter::bounds() const { return placed(site_bounds_, pose()); }

void RunningEmitter::release(const StepContext& context, int substep, float lead, Room& room) {
  Progress& p = progress_;
  const double wanted = std::floor(p.owed) + std::floor(p.due);
  const std::uint32_t capacity = fluid->properties.capacity;
  if (wanted < 1 || fluid->census.alive >= capacity) return;
  const Vec3 velocity = fluid->pose.rotation * normalized(emitter_.direction) * emitter_.speed;
  // Layers of grains are shifted against each other, or they would land in columns.
  const float spacing = fluid->properties.spacing;
  const Vec3 aside = cross(normalized(velocity, {0, 1, 0}), scatter_in_cube(fluid->census.born, 2));
  const Vec3 shift = velocity * lead + aside * (fluid->properties.granular ? spacing / 2 : 0);
  const Pose place = pose();
  room.survey(fluid->pool->particles, context.colliders, fluid->filter, moved(bounds(), shift),
              context.share_at(substep));
  double made = 0;
  for (std::size_t tried = 0; tried < sites_.size() && made < wanted && fluid->census.alive < capacity; ++tried) {
    p.next_site = (p.next_site + 1) % static_cast<std::uint32_t>(sites_.size());
    const Vec3 site = narrow(place.to_world(sites_[p.next_site])) + shift;
    if (!room.is_free(site)) continue;
    fluid->pool->add(*fluid, site, velocity, emitter_.color, emitter_.lifetime.value_or(for_ever));
    ++made;
  }
  const double paid = std::min(made, std::floor(p.owed));
  p.owed -= paid;
  p.due -= made - paid;
}

// A release that fell due during the last substep starts as far ahead as it would have gone, so layers are even.
void RunningEmitter::run(const StepContext& context, int substep, Room& room) {
  Progress& p = progress_;
  const double h = context.substep;
  if (p.age >= next_burst()) {
    p.owed = std::max(p.owed, static_cast<double>(emitter_.burst));
    p.bursts = emitter_.interval ? std::floor((p.age - double{emitter_.start}) / double{*emitter_.interval}) + 1 : 1;
  }
  const double period = fluid->properties.spacing / std::max(emitter_.speed, slowest_flow);
  const bool flowing = flows() && p.age >= double{emitter_.start} && !has_stopped(p.age);
  const double rate = emitter_.rate.value_or(1e15F);
  p.due = flowing ? std::min(p.due + rate * h, 1 + rate * (period + h)) : 0;
  if (p.next_release < p.age - h) p.next_release = p.age;
  for (int i = 0; i < most_releases && p.next_release <= p.age && p.owed + p.due >= 1; ++i) {
    release(context, substep, static_cast<float>(p.age - p.next_release), room);
    p.next_release += period;
  }
  p.age += h;
}

void RunningEmitter::add_to(Hasher& hasher) const {
  const Progress& p = progress_;
  for (const double value : {p.age, p.next_release, p.bursts, p.owed, p.due}) hasher.add(value);
  hasher.add(std::uint64_t{p.next_site});
}

}  // namespace supple
