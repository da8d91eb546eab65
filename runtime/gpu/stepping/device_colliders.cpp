#include "device_colliders.h"

#include <numeric>

#include "pose.h"
#include "supple/geometry/box_tree.h"

namespace supple::gpu {
namespace {

constexpr double unused_lifetime = 5;  // s

Transform transform_of(const Affine& map) { return {map.axes, map.origin}; }

// Halves those that are chosen, until they are few.
void add_in_balls(std::span<const Feature> items, std::span<const Vec3> middles, std::span<Word> chosen,
                  std::vector<Feature>& all) {
  if (chosen.size() <= 8) {
    for (const Word item : chosen) all.push_back(items[item]);
    return;
  }
  Box box = empty_box;
  for (const Word item : chosen) box = merged(merged(box, items[item].from), items[item].to);
  const std::size_t ball = all.size();
  all.push_back({centre(box), centre(box), 0, length(extent(box)) / 2});
  const std::size_t half = chosen.size() / 2;
  split_along_longest_side(chosen, half, middles);
  add_in_balls(items, middles, chosen.first(half), all);
  add_in_balls(items, middles, chosen.subspan(half), all);
  all[ball].members = static_cast<Word>(all.size() - ball - 1);
}

std::vector<Feature> list_features(const Part& part) {
  const Features features = features_of(part, part.bounds);
  std::vector<Feature> items;
  for (const Vec3 point : features.points) items.push_back({point, point, 1});
  for (const auto [from, to] : features.edges) items.push_back({features.points[from], features.points[to], 0});
  std::vector<Vec3> middles(items.size());
  std::ranges::transform(items, middles.begin(), [](const Feature& item) { return (item.from + item.to) / 2; });
  std::vector<Word> order(items.size());
  std::iota(order.begin(), order.end(), 0U);
  std::vector<Feature> all;
  add_in_balls(items, middles, order, all);
  return all;
}

}  // namespace

bool is_supported(const Part& part) { return !part.solid || part.kind == PartKind::distance_field; }

void find_parts(const StepContext& context, const WorldBox& box, Filter filter, std::vector<FoundPart>& found) {
  found.clear();
  if (!context.settings[ConstraintType::collision].enabled) return;
  context.colliders.for_each_fixed_in(box, [&](const FoundCollider& collider) {
    if (collider.definition->trigger || !filter.meets(collider.definition->filter)) return;
    for (std::uint32_t index = 0; index < collider.definition->shape.data().parts.size(); ++index) {
      if (const FoundPart part = FoundPart::of(collider, index); part.reaches(box)) found.push_back(part);
    }
  });
  std::ranges::sort(found, {}, [](const FoundPart& part) { return part.key(); });
}

WallRow DeviceColliders::describe(const StepContext& context, const FoundPart& found, const ContactResponse& response,
                                  DVec3 origin, Arena& arena, Table& table) {
  const Part& part = found.part();
  WallRow row = {.static_friction = response.static_friction,
                 .dynamic_friction = response.dynamic_friction,
                 .restitution = response.restitution,
                 .stick = response.stick,
                 .bounce_threshold = response.bounce_threshold,
                 .escape = response.escape,
                 .relaxation = response.relaxation,
                 .friction_share = response.friction_share};
  row.moves = found.collider.start != nullptr ? 1 : 0;
  frames_.clear();
  for (int substep = 0; substep < (row.moves != 0 ? context.settings.substeps : 1); ++substep) {
    const auto [before, after] = poses_in(context, found.collider, substep);
    ContactSweep sweep{};
    set_frames(before * part.pose, after * part.pose, origin, sweep);
    frames_.push_back({transform_of(sweep.to_shape), transform_of(sweep.from_shape), transform_of(sweep.carry)});
  }
  row.frames = table.put_all(frames_).items;
  if (part.kind == PartKind::plane) return row;

  Kept& kept = kept_[&part];
  kept.shape = found.collider.definition->shape;
  kept.last_used = context.time;
  if (part.kind == PartKind::distance_field) {
    const DistanceField& field = part.solid->field;
    row.kind = WallRow::field;
    row.size = field.corner();
    row.radius = field.cell();
    row.nodes = field.counts();
    row.values = kept.values.make_once(arena, [&] { return field.values(); });
  } else if (part.kind == PartKind::cylinder) {
    row.kind = WallRow::cylinder;
    row.size = {part.cylinder.radius, part.cylinder.half_length, 0};
  } else {
    row.kind = WallRow::box;
    row.size = part.box.half;
    row.radius = part.box.radius;
  }
  row.features = kept.features.make_once(arena, [&] {
    std::vector<Feature> features = list_features(part);
    kept.feature_count = static_cast<Word>(features.size());
    return features;
  });
  row.feature_count = kept.feature_count;
  return row;
}

void DeviceColliders::forget_unused(double time) {
  std::erase_if(kept_, [&](const auto& entry) { return std::abs(time - entry.second.last_used) > unused_lifetime; });
}

}  // namespace supple::gpu
