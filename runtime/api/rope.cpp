#include "supple/rope.h"

#include "float_mode.h"
#include "validation.h"

namespace supple {
namespace {

constexpr int curve_points = 33;

// A parabola that hangs by `sag` below the chord. The middle of an upright one is moved aside too, so that its two
// halves do not lie in each other.
Vec3 point_on_rope(Vec3 end, float sag, int index) {
  const float t = static_cast<float>(index) / (curve_points - 1);
  const Vec3 level = {end.x, 0, end.z};
  const Vec3 aside = cross(normalized(level, {0, 0, 1}), Vec3{0, 1, 0}) * std::max(0.3F * sag - length(level), 0.0F);
  return end * t + Vec3{0, -sag, 0} * (4 * t * (1 - t)) + aside * (6 * t * (1 - t) * (1 - 2 * t));
}

float sag_for(Vec3 end, float wanted) {
  float low = 0;
  float high = wanted;
  for (int round = 0; round < 30; ++round) {
    const float sag = (low + high) / 2;
    float along = 0;
    for (int i = 1; i < curve_points; ++i) along += length(point_on_rope(end, sag, i) - point_on_rope(end, sag, i - 1));
    (along < wanted ? low : high) = sag;
  }
  return low;
}

}  // namespace

Result<Cooked> cook_rope(Vec3 end, const RopeShape& shape) {
  const FloatMode mode;
  SUPPLE_TRY(validate({"end", -size_limit, size_limit, "m from the start"}, end));
  SUPPLE_TRY(validate_member({"length", 0, size_limit, "m"}, shape.length));
  const float chord = length(end);
  if (std::max(chord, shape.length.value_or(0)) < 1e-4F)
    return invalid("the rope's ends are at one place; move one, or give it a length", "length");
  Blueprint blueprint = {.type = ActorType::rope, .properties = shape.properties};
  blueprint.path.spacing = shape.spacing;
  blueprint.path.points = {{}, {.position = end}};
  if (shape.length.value_or(0) > chord * 1.00001F) {
    const float sag = sag_for(end, *shape.length);
    blueprint.path.points.resize(curve_points);
    for (int i = 0; PathPoint & point : blueprint.path.points) point.position = point_on_rope(end, sag, i++);
  }
  return cook(blueprint);
}

Result<RopeHandles> add_rope(Solver& solver, const RopeDefinition& rope) {
  const Result<Cooked> cooked = cook_rope(narrow(rope.to.position - rope.from.position), rope.shape);
  SUPPLE_TRY(cooked);
  const Result<ActorId> actor = solver.add_actor(*cooked, {{rope.from.position}, {}, rope.filter});
  SUPPLE_TRY(actor);
  const auto tie = [&](const char* group, const RopeDefinition::End& end) {
    return end.loose ? AttachmentId{}
                     : solver.attach({.selection = {*actor, group}, .pose = {end.position}, .collider = end.collider});
  };
  const Result<AttachmentId> from = tie("start", rope.from);
  const Result<AttachmentId> to = tie("end", rope.to);
  if (from && to) return RopeHandles{*actor, *from, *to};
  static_cast<void>(solver.remove_actor(*actor));
  return from ? to.error() : from.error();
}

}  // namespace supple
