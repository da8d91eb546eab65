#include "contact_space.h"

#include <algorithm>

#include "pose.h"

namespace supple {
namespace {

// Shares of the length of an edge. Twice their sum, even with the extra slack of a fast point, is under the 0.7 that
// parts neighbours in a square grid, so a smooth sheet has no pairs with itself.
constexpr float self_radius_share = 0.2F;
constexpr float slack_share = 0.05F;
// The frame follows the island once it is this far away, m.
constexpr double frame_leash = 4;

bool has_surface(const Actor& actor) { return actor.properties.material.collision == ContactForm::surface; }

}  // namespace

float self_radius_of(const Actor& actor, std::uint32_t slot) {
  const float radius = actor.contact_radii()[slot];
  return has_surface(actor) && !actor.strand ? std::min(radius, actor.data().spacings[slot] * self_radius_share)
                                             : radius;
}

void ContactSpace::list_colliders(const StepContext& context, const Island& island, int substep) {
  wanted_.clear();
  if (!context.settings[ConstraintType::collision].enabled) return;
  for (const Island::Tile& tile : island.tiles) {
    const Actor* actor = tile.actor;
    if (!has_surface(*actor)) continue;
    for (const NearPart& near : actor->contacts[tile.index].near) {
      if (near.part().kind == PartKind::plane) continue;
      Box region = near.part().bounds;
      if (near.part().solid) {
        const auto seen_from = [&](const Pose& pose) {
          return placed(actor->contacts[tile.index].swept, relative_to({actor->origin}, pose * near.part().pose));
        };
        const auto [before, after] = poses_in(context, near.collider, substep);
        const Box seen = merged(seen_from(before), seen_from(after));
        if (!overlap(seen, region)) continue;
        region = {upper(seen.min, region.min), lower(seen.max, region.max)};
      }
      wanted_.push_back({&near, region});
    }
  }
  std::sort(wanted_.begin(), wanted_.end(),
            [](const Wanted& a, const Wanted& b) { return a.near->key() < b.near->key(); });
  std::size_t kept = 0;
  for (const Wanted& wanted : wanted_) {
    if (kept > 0 && wanted_[kept - 1].near->key() == wanted.near->key()) {
      wanted_[kept - 1].region = merged(wanted_[kept - 1].region, wanted.region);
    } else {
      wanted_[kept++] = wanted;
    }
  }
  wanted_.resize(kept);
}

bool ContactSpace::matches(const Island& island) {
  if (bodies.size() != island.actors.size() + wanted_.size() || length(island.actors[0]->origin - origin) > frame_leash)
    return false;
  auto body = bodies.begin();
  for (const Actor* actor : island.actors) {
    if (body->thing != Thing{actor->id} || body->revision != actor->revision) return false;
    ++body;
  }
  for (const auto& [near, region] : wanted_) {
    if (body->thing != near->collider.thing || body->part != near->index || !contains(body->region, region) ||
        body->collider.kinematic != near->collider.kinematic || body->filter != near->collider.definition->filter) {
      return false;
    }
    (body++)->collider = near->collider;
  }
  return true;
}

ContactSpace::Readiness ContactSpace::prepare(const StepContext& context, const Island& island, int substep) {
  list_colliders(context, island, substep);
  const bool cloth_meets_cloth = context.settings[ConstraintType::particle_collision].enabled &&
                                 (island.actors.size() > 1 || island.actors[0]->properties.material.self_collision);
  if (wanted_.empty() && !cloth_meets_cloth) {
    bodies.clear();
    return Readiness::nothing_to_do;
  }
  if (matches(island)) return Readiness::unchanged;
  rebuild(island);
  return Readiness::rebuilt;
}

void ContactSpace::rebuild(const Island& island) {
  origin = island.actors[0]->origin;
  bodies.clear();
  clusters.clear();
  rest.clear();
  for (auto* array : {&radii, &self_radii, &slacks}) array->clear();
  for (Actor* actor : island.actors) add_actor(*actor);
  cloth_points = static_cast<std::uint32_t>(rest.size());
  for (const Wanted& wanted : wanted_) add_collider(wanted, wanted.near->collider.kinematic ? slacks[0] : 0);
  positions.assign(rest.size(), {});
  previous.assign(rest.size(), {});
  turns.clear();
  flags.assign(rest.size(), 0);
  for (const StitchBatch* stitch_batch : island.stitch_batches) {
    stitch_batch->for_each_particle([&](const Actor& actor, std::uint32_t slot) {
      const auto body = std::ranges::find(bodies, &actor, &ContactBody::actor);
      if (body != bodies.end()) flags[body->points.first + slot] = sewn;
    });
  }
}

void ContactSpace::add_point(Vec3 at_rest, float radius, float self_radius, float slack) {
  rest.push_back(at_rest);
  radii.push_back(radius);
  self_radii.push_back(self_radius);
  slacks.push_back(slack);
}

void ContactSpace::add_actor(Actor& actor) {
  const CookedData& data = actor.data();
  const Material& material = actor.properties.material;
  const auto first = static_cast<std::uint32_t>(rest.size());
  const auto first_cluster = static_cast<std::uint32_t>(clusters.list.size());
  clusters.append(data.clusters, first);
  bodies.push_back({&actor,
                    {actor.id},
                    actor.revision,
                    0,
                    actor.filter,
                    material.contact,
                    has_surface(actor),
                    material.self_collision,
                    {first, first + data.size()},
                    {first_cluster, static_cast<std::uint32_t>(clusters.list.size())}});
  for (std::uint32_t slot = 0; slot < data.size(); ++slot) {
    add_point(data.is_strand() ? data.unrolled[slot] : data.rest[slot], actor.contact_radii()[slot],
              self_radius_of(actor, slot), data.spacings[slot] * slack_share + 1e-5F);
  }
}

void ContactSpace::add_collider(const Wanted& wanted, float slack) {
  const NearPart& near = *wanted.near;
  // More than is needed now, so that a cloth moving over a large mesh does not gather it anew in every step.
  const Box region = grown(wanted.region, longest_side(wanted.region) * 0.2F + 0.1F);
  const Features features = features_of(near.part(), region);
  const auto first = static_cast<std::uint32_t>(rest.size());
  const auto first_cluster = static_cast<std::uint32_t>(clusters.list.size());
  clusters.append(Clusters(features.points, features.edges, {}), first);
  for (const Vec3 point : features.points) add_point(point, features.radius, features.radius, slack);
  bodies.push_back({nullptr,
                    near.collider.thing,
                    0,
                    near.index,
                    near.collider.definition->filter,
                    near.collider.definition->material,
                    true,
                    false,
                    {first, static_cast<std::uint32_t>(rest.size())},
                    {first_cluster, static_cast<std::uint32_t>(clusters.list.size())},
                    near.collider,
                    region,
                    {{}, {0, 0, 0, 0}}});
}

Float4 ContactSpace::shift_of(const ContactBody& body) const { return with_w(narrow(body.actor->origin - origin), 0); }

void ContactSpace::place(ContactBody& body, const std::array<Pose, 2>& poses) {
  if (std::exchange(body.last_pose, poses[1]) == poses[1] && !body.collider.kinematic) return;
  const Pose& part = body.collider.definition->shape.data().parts[body.part].pose;
  const auto& frames = body.frames = {relative_to(poses[0] * part, {origin}), relative_to(poses[1] * part, {origin})};
  const Vec3 turn = turn_between(poses[0].rotation, poses[1].rotation);
  if (turn != Vec3{}) turns.resize(rest.size());
  for (std::uint32_t point = body.points.first; point < body.points.end; ++point) {
    if (!turns.empty()) turns[point] = with_w(turn, 0);
    previous[point] = with_w(narrow(frames[0].to_world(rest[point])), 0);
    positions[point] = with_w(narrow(frames[1].to_world(rest[point])), 0);
  }
}

bool ContactSpace::load(const StepContext& context, int substep) {
  bool jumped = false;
  for (ContactBody& body : bodies) {
    if (body.actor != nullptr) {
      const Float4 shift = shift_of(body);
      std::ranges::transform(body.actor->previous, &previous[body.points.first], [&](Float4 p) { return p + shift; });
      continue;
    }
    const std::array poses = poses_in(context, body.collider, substep);
    jumped = jumped || length(poses[0].position - body.last_pose.position) > 1e-6 ||
             poses[0].rotation != body.last_pose.rotation;
    place(body, poses);
  }
  reload();
  return jumped;
}

void ContactSpace::reload() {
  for (ContactBody& body : bodies) {
    if (body.actor != nullptr) {
      const Float4 shift = shift_of(body);
      std::ranges::transform(body.actor->positions, &positions[body.points.first], [&](Float4 p) { return p + shift; });
    } else if (const Body* dynamic = body.collider.body; dynamic != nullptr && dynamic->next != body.last_pose) {
      place(body, {dynamic->seen, dynamic->next});
    }
  }
}

// As a change, so that a particle that nothing touched keeps its bits.
void ContactSpace::store() {
  for (const ContactBody& body : bodies) {
    if (body.actor == nullptr) break;
    const Float4 shift = shift_of(body);
    const Float4* solved = &positions[body.points.first];
    for (Float4& position : body.actor->positions) position = position + (*solved++ - (position + shift));
  }
}

void ContactSpace::note_push(const ContactBody& by, std::uint32_t point, Vec3 move, Vec3 normal, Vec3 contact,
                             float leverage) const {
  const ContactBody& body = body_at(point);
  const Vec3 shift = shift_of(body).xyz();
  const ContactMaterial material = combined(body.material, by.material);
  body.actor->contacts[0].pushes.push_back({point - body.points.first, move, 0, normal, contact - shift,
                                            positions[point].xyz() - shift, leverage, by.collider.body,
                                            material.friction, *material.static_friction, false, true});
}

bool ContactSpace::is_exempt(std::span<const std::uint32_t> points, const ContactBody& cloth,
                             const ContactBody& collider) {
  const std::span<const std::uint32_t> exempt = cloth.actor->exempt_from(collider.thing.collider);
  if (exempt.empty()) return false;
  return std::ranges::any_of(points, [&](std::uint32_t point) {
    return point >= cloth.points.first && point < cloth.points.end &&
           std::ranges::binary_search(exempt, point - cloth.points.first);
  });
}

bool ContactSpace::is_tame() const {
  constexpr float wildest_move = 1e3;  // m
  for (std::uint32_t point = 0; point < cloth_points; ++point) {
    const Vec3 move = (positions[point] - previous[point]).xyz();
    if (!(dot(move, move) < wildest_move * wildest_move)) return false;
  }
  return true;
}

bool ContactSpace::meet(const StepContext& context, const ContactBody& a, const ContactBody& b) const {
  if (a.actor == nullptr || b.actor == nullptr) {
    return (a.actor != nullptr || b.actor != nullptr) && a.has_surface && b.has_surface && a.filter.meets(b.filter);
  }
  return context.settings[ConstraintType::particle_collision].enabled &&
         (&a == &b ? a.meets_itself : a.filter.meets(b.filter));
}

const ContactBody& ContactSpace::body_at(std::uint32_t point) const {
  return *std::partition_point(bodies.begin(), bodies.end(),
                               [&](const ContactBody& body) { return body.points.end <= point; });
}

}  // namespace supple
