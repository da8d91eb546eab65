#include "collider_world.h"

#include "pose.h"
#include "trim.h"
#include "validation.h"

namespace supple {
namespace {

// A list of changes that has grown past this, as when a world is first filled, gives its memory back.
constexpr std::size_t most_changes_kept = 1 << 16;

// The furthest that turning from one pose to the other moves a point of the box.
float longest_chord(const Box& box, const Pose& from, const Pose& to) {
  const Quat turn = to.rotation * from.rotation.inverse();
  return length(upper(box.max, -box.min)) * 2 * length(Vec3{turn.x, turn.y, turn.z});
}

}  // namespace

Status validate_collider(const ColliderDefinition& definition) {
  SUPPLE_TRY(validate(definition.pose));
  return validate(definition.material);
}

WorldBox bounds_of(const ShapeData& shape, const Pose& pose) {
  return shape.is_plane() ? WorldBox::everything() : WorldBox::of(shape.bounds, pose);
}

void LevelData::index() {
  for (std::uint32_t member = 0; member < colliders.size(); ++member) {
    const WorldBox box = bounds_of(colliders[member].shape.data(), colliders[member].pose);
    grid.insert(member, box, false);
    bounds = member == 0 ? box : merged(bounds, box);
    trigger_count += colliders[member].trigger ? 1U : 0U;
  }
  grid.update(nullptr);
}

Result<Level> Level::prepare(std::vector<ColliderDefinition> colliders) {
  auto data = std::make_shared<LevelData>();
  data->colliders = std::move(colliders);
  for (std::uint32_t member = 0; member < data->colliders.size(); ++member) {
    ColliderDefinition& collider = data->colliders[member];
    if (const Status status = validate_collider(collider); !status) {
      return invalid("collider " + std::to_string(member) + ": " + status.error().message, status.error().key);
    }
    collider.pose = normalized(collider.pose);
  }
  data->index();
  return Level(std::move(data));
}

Pose FoundCollider::pose_at(float share) const {
  return start == nullptr ? definition->pose : extrapolated(*start, definition->pose, share);
}

float FoundCollider::travel() const {
  if (start == nullptr) return 0;
  return length(narrow(definition->pose.position - start->position)) +
         longest_chord(definition->shape.data().bounds, *start, definition->pose);
}

WorldBox FoundCollider::swept_bounds(const Box& local) const {
  const Pose& end = definition->pose;
  if (definition->shape.is_plane()) return WorldBox::everything();
  if (start == nullptr) return WorldBox::of(local, end);
  // No point's arc strays from its ends by more than its chord.
  const Box box = grown(local, longest_chord(local, *start, end));
  return merged(WorldBox::of(box, *start), WorldBox::of(box, end));
}

FoundCollider ColliderWorld::found_at(std::uint32_t index) const {
  const auto& [definition, extra] = entries_.at(index);
  FoundCollider found = {{{}, entries_.id_at(index)}, &definition};
  if (!extra) return found;
  found.body = extra->body.get();
  if ((extra->active || extra->body) && extra->start != definition.pose) found.start = &extra->start;
  found.kinematic = extra->kinematic;
  if (extra->aggregate != no_index && !entries_.at(extra->aggregate).extra->self_collision)
    found.family = extra->aggregate;
  return found;
}

ColliderWorld::Extra& ColliderWorld::extra_of(std::uint32_t index) {
  std::unique_ptr<Extra>& extra = entries_.at(index).extra;
  if (!extra) extra = std::make_unique<Extra>();
  return *extra;
}

bool ColliderWorld::has_aggregate(AggregateId id) const {
  const Entry* entry = entries_.find({id.index, id.generation});
  return entry != nullptr && entry->extra && entry->extra->is_aggregate;
}

bool ColliderWorld::has_level(ColliderId id) const {
  const Entry* entry = entries_.find(id);
  return entry != nullptr && entry->extra && entry->extra->level;
}

std::optional<FoundCollider> ColliderWorld::find_single(ColliderId id) const {
  if (entries_.find(id) == nullptr || has_level(id) || has_aggregate({id.index, id.generation})) return std::nullopt;
  return found_at(id.index);
}

std::optional<FoundCollider> ColliderWorld::find(const Thing& thing) const {
  if (!has_level(thing.collider)) return find_single(thing.collider);
  const auto& colliders = entries_.at(thing.collider.index).extra->level->data().colliders;
  return thing.member < colliders.size() ? std::optional(FoundCollider{thing, &colliders[thing.member]}) : std::nullopt;
}

void ColliderWorld::note_change(std::uint32_t index, const WorldBox& place) {
  const ColliderDefinition& definition = entries_.at(index).definition;
  changes_.push_back({entries_.id_at(index), place, definition.filter, !definition.trigger});
}

ColliderId ColliderWorld::add(const ColliderDefinition& definition, AggregateId aggregate) {
  const ColliderId id = entries_.add({definition});
  entries_.at(id.index).definition.pose = normalized(definition.pose);
  ++count_;
  trigger_count_ += definition.trigger ? 1 : 0;
  if (aggregate) {
    extra_of(id.index).aggregate = aggregate.index;
    extra_of(aggregate.index).members.push_back(id.index);
    relocate(id.index, true);
  } else {
    const WorldBox box = found_at(id.index).swept_bounds();
    grid_.insert(id.index, box, false);
    note_change(id.index, box);
  }
  return id;
}

ColliderId ColliderWorld::add(const Level& level) {
  const ColliderId id = entries_.add({{.filter = {~0U, ~0U}}});
  extra_of(id.index).level = level;
  ++count_;
  trigger_count_ += level.data().trigger_count;
  grid_.insert(id.index, level.data().bounds, false);
  note_change(id.index, level.data().bounds);
  return id;
}

FoundCollider ColliderWorld::add_body(const ColliderDefinition& definition, std::shared_ptr<Body> body,
                                      const WorldBox& place, AggregateId aggregate) {
  const ColliderId id = entries_.add({definition});
  Extra& extra = extra_of(id.index);
  extra.kinematic = true;
  extra.body = std::move(body);
  if (aggregate) {
    extra.aggregate = aggregate.index;
    extra_of(aggregate.index).bodies.push_back(extra.body.get());
  }
  ++count_;
  set_body_pose(id, normalized(definition.pose), normalized(definition.pose));
  set_body_place(id, place);
  return found_at(id.index);
}

std::vector<Body*> ColliderWorld::bodies_in(AggregateId id) const { return entries_.at(id.index).extra->bodies; }

void ColliderWorld::set_body_place(ColliderId id, const WorldBox& place) {
  Extra& extra = extra_of(id.index);
  if (extra.leaf != no_index) tree_.remove(extra.leaf);
  extra.leaf = tree_.insert(place);
  if (extra.leaf >= leaves_.size()) leaves_.resize(extra.leaf + 1);
  leaves_[extra.leaf] = {id.index, extra.body.get()};
}

void ColliderWorld::set_body_pose(ColliderId id, const Pose& start, const Pose& end) {
  Entry& entry = entries_.at(id.index);
  entry.extra->start = start;
  entry.definition.pose = end;
}

AggregateId ColliderWorld::add_aggregate(bool self_collision) {
  const ColliderId id = entries_.add({});
  extra_of(id.index).is_aggregate = true;
  extra_of(id.index).self_collision = self_collision;
  grid_.insert(id.index, {}, true);
  return {id.index, id.generation};
}

void ColliderWorld::remove(ColliderId id) {
  const auto& [definition, extra] = entries_.at(id.index);
  if (extra && extra->is_aggregate) {
    while (!extra->members.empty()) remove(entries_.id_at(extra->members.back()));
  } else {
    const bool level = extra && extra->level;
    note_change(id.index, level ? extra->level->data().bounds : found_at(id.index).swept_bounds());
    trigger_count_ -= level ? extra->level->data().trigger_count : definition.trigger ? 1 : 0;
    --count_;
  }
  if (extra && extra->body) {
    if (extra->aggregate != no_index) std::erase(extra_of(extra->aggregate).bodies, extra->body.get());
    tree_.remove(extra->leaf);
  } else if (extra && extra->aggregate != no_index) {
    std::erase(extra_of(extra->aggregate).members, id.index);
  } else {
    grid_.remove(id.index);
  }
  entries_.remove(id);
}

ColliderWorld::Extra& ColliderWorld::activate(ColliderId id) {
  Extra& extra = extra_of(id.index);
  extra.kinematic = true;
  if (std::exchange(extra.active, true)) return extra;
  extra.start = entries_.at(id.index).definition.pose;
  active_.push_back(id);
  return extra;
}

std::optional<Pose> ColliderWorld::target_of(ColliderId id) const {
  const Extra* extra = entries_.at(id.index).extra.get();
  return extra != nullptr ? extra->target : std::nullopt;
}

void ColliderWorld::set_target(ColliderId id, const Pose& target) {
  Extra& extra = activate(id);
  extra.late = extra.late && extra.target == normalized(target);
  extra.target = normalized(target);
  extra.velocity = extra.spin = {};
}

void ColliderWorld::set_velocity(ColliderId id, Vec3 velocity, Vec3 spin) {
  Extra& extra = activate(id);
  extra.target.reset();
  extra.velocity = velocity;
  extra.spin = spin;
}

void ColliderWorld::teleport(ColliderId id, const Pose& pose) {
  put(id, normalized(pose));
  extra_of(id.index).target.reset();
}

void ColliderWorld::put(ColliderId id, const Pose& pose) {
  note_change(id);
  Extra& extra = activate(id);
  extra.start = entries_.at(id.index).definition.pose = pose;
  relocate(id.index, true);
}

std::vector<ColliderWorld::Jump> ColliderWorld::jumps(float share) const {
  std::vector<Jump> list;
  for (const ColliderId id : active_) {
    const Entry* entry = entries_.find(id);
    if (entry == nullptr || !entry->extra->target || *entry->extra->target == entry->definition.pose) continue;
    list.push_back({id, entry->definition.pose, blend(entry->definition.pose, *entry->extra->target, share)});
  }
  std::ranges::sort(list, {}, [](const Jump& jump) { return jump.id.index; });
  return list;
}

void ColliderWorld::set_shape(ColliderId id, const Shape& shape) {
  note_change(id);
  entries_.at(id.index).definition.shape = shape;
}

void ColliderWorld::set_filter(ColliderId id, Filter filter) {
  note_change(id);
  entries_.at(id.index).definition.filter = filter;
  note_change(id);
}

void ColliderWorld::relocate(std::uint32_t index, bool now) {
  Extra& extra = extra_of(index);
  extra.bounds = found_at(index).swept_bounds();
  note_change(index, extra.bounds);
  changes_.back().travel = found_at(index).travel();
  if (extra.aggregate == no_index) return grid_.move(index, extra.bounds, now);
  if (now) return refit(extra.aggregate, true);
  if (!std::exchange(extra_of(extra.aggregate).stale, true)) stale_aggregates_.push_back(extra.aggregate);
}

void ColliderWorld::refit(std::uint32_t aggregate, bool now) {
  Extra& extra = extra_of(aggregate);
  extra.stale = false;
  extra.bounds = extra_of(extra.members[0]).bounds;
  for (const std::uint32_t member : extra.members) extra.bounds = merged(extra.bounds, extra_of(member).bounds);
  grid_.move(aggregate, extra.bounds, now);
}

void ColliderWorld::begin_step(float seconds, float progress, bool ends_frame, WorkerGroup& workers) {
  std::erase_if(active_, [&](ColliderId id) {
    Entry* entry = entries_.find(id);
    if (entry == nullptr) return true;
    Extra& extra = *entry->extra;
    Pose& pose = entry->definition.pose;
    extra.start = pose;
    if (extra.target) pose = blend(pose, *extra.target, extra.late ? 1 : progress);
    extra.late = ends_frame;
    pose.position =
        lower(upper(pose.position + widen(extra.velocity) * double{seconds}, DVec3{-1, -1, -1} * world_limit),
              DVec3{1, 1, 1} * world_limit);
    if (extra.spin != Vec3{})
      pose.rotation = normalized(Quat::about(extra.spin, length(extra.spin) * seconds) * pose.rotation);
    extra.active = pose != extra.start;
    if (extra.active) relocate(id.index, false);
    return !extra.active;
  });
  for (const std::uint32_t aggregate : stale_aggregates_) refit(aggregate, false);
  stale_aggregates_.clear();
  grid_.update(&workers);
}

void ColliderWorld::finish_step() {
  const bool unusual = changes_.size() > most_changes_kept && changes_.size() > 2 * active_.size();
  changes_.clear();
  if (unusual) trim(changes_);
}

}  // namespace supple
