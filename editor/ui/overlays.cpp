#include "overlays.h"

#include "cooked_data.h"

namespace supple::editor {
namespace {

// One actor, as an overlay sees it.
struct Subject {
  const EditorState& state;
  std::size_t index;
  const Scene::Actor& actor;
  const CookedData& data;
  const ParticlePositions& positions;
  Pen& pen;

  DVec3 at(std::uint32_t slot) const {
    return positions[data.particle_in_slot.empty() ? slot : data.particle_in_slot[slot]];
  }
  const Constraints& constraints() const { return actor.cooked.properties().constraints; }
};

Overlay of_actors(std::string name, std::string help, float dot_size, void (*draw)(const Subject&)) {
  const auto draw_all = [=](const EditorState& state, std::vector<view::Marks>& marks) {
    const std::vector<Scene::Actor>& actors = state.preview.build()->scene->actors;
    for (std::size_t i = 0; i < actors.size(); ++i) {
      const ParticlePositions& positions = state.preview.particles(i);
      const CookedData& data = positions.torn ? positions.torn->data() : actors[i].cooked.data();
      Pen pen(marks, positions.origin, lift_for(actors[i].cooked), dot_size);
      // A strand that has been winched or cut no longer has the constraints that were cooked.
      if (dot_size != 0 || data.rest.size() == positions.size()) draw({state, i, actors[i], data, positions, pen});
    }
  };
  return {std::move(name), std::move(help), draw_all};
}

// Calls `visit(slots, block)` for each constraint of a batch.
template <class Type, class Visit>
void for_each_in(const Batch<Type>& batch, const Visit& visit) {
  for (std::size_t block = 0; block < batch.blocks.size(); ++block) {
    for (std::uint32_t lane = 0; lane < batch.blocks[block].used_lanes(); ++lane) {
      std::array<std::uint32_t, Type::arity> slots{};
      for (std::size_t i = 0; i < slots.size(); ++i) slots[i] = slot_at(batch.blocks[block].offsets[i][lane]);
      visit(slots, block);
    }
  }
}

// Numbers that are close get colours that are far apart.
Vec3 hue_for(std::size_t number) {
  const auto part = [&](float shift) {
    return 0.62F + 0.38F * std::cos(2.39996F * static_cast<float>(number % 4096) + shift);
  };
  return {part(0), part(2.094F), part(4.189F)};
}

void draw_particles(const Subject& s) {
  for (std::size_t particle = 0; particle < s.positions.size(); ++particle)
    s.pen.dot(s.positions[particle], {0.95F, 0.95F, 0.95F});
}

void draw_distances(const Subject& s) {
  if (s.constraints().distance)
    for_each_in(s.data.distance, [&](auto slots, std::size_t) {
      s.pen.line(s.at(slots[0]), s.at(slots[1]), {0.5F, 0.95F, 0.6F});
    });
}

void draw_bends(const Subject& s) {
  constexpr Vec3 color = {0.85F, 0.6F, 1};
  for_each_in(s.data.bend, [&](auto slots, std::size_t) { s.pen.line(s.at(slots[2]), s.at(slots[3]), color); });
  for_each_in(s.data.rope_bends,
              [&](auto slots, std::size_t) { s.pen.line(s.at(slots.front()), s.at(slots.back()), color); });
}

// Those that the solver measures itself are not cooked, so they are drawn to the nearest pin.
void draw_tethers(const Subject& s) {
  if (!s.constraints().tether || s.positions.torn) return;
  std::vector<std::uint32_t> anchors;
  std::vector<std::string> groups = {s.constraints().tether->group};
  for (const Scene::Attachment& attachment : s.actor.attachments) {
    if (groups[0].empty()) groups.push_back(attachment.group);
  }
  for (const std::string& group : groups) {
    if (const auto held = s.actor.cooked.group(group)) anchors.insert(anchors.end(), held->begin(), held->end());
  }
  const Cooked& cooked = s.actor.cooked;
  const auto stride = static_cast<std::uint32_t>(1 + cooked.particle_count() / 400);
  for (std::uint32_t particle = 0; !anchors.empty() && particle < cooked.particle_count(); particle += stride) {
    const auto away = [&](std::uint32_t anchor) {
      return length(cooked.rest_position(anchor) - cooked.rest_position(particle));
    };
    s.pen.line(s.positions[particle], s.positions[std::ranges::min(anchors, {}, away)], {1, 0.85F, 0.4F});
  }
}

void draw_normals(const Subject& s, Vec3 color) {
  const float size = 0.7F * s.state.preview.build()->actors[s.index].spacing;
  for (const Triangle& t : s.data.triangles) {
    const DVec3 middle = (s.at(t[0]) + s.at(t[1]) + s.at(t[2])) / 3;
    s.pen.line(middle, middle + normalized(cross(s.at(t[1]) - s.at(t[0]), s.at(t[2]) - s.at(t[0]))) * double{size},
               color);
  }
}

void draw_volumes(const Subject& s) {
  if (s.constraints().volume) draw_normals(s, {1, 0.6F, 0.7F});
}

void draw_plates(const Subject& s) {
  if (s.constraints().aerodynamic) draw_normals(s, {0.55F, 0.85F, 1});
}

void draw_frames(const Subject& s) {
  if (!s.constraints().stretch_shear && !s.constraints().bend_twist) return;
  for (std::size_t particle = 0; particle < s.positions.strand.size(); ++particle) {
    const StrandPoint& point = s.positions.strand[particle];
    for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}})
      s.pen.line(s.positions[particle], s.positions[particle] + widen(point.frame * axis * (4 * point.radius)),
                 axis * 0.7F + Vec3{0.3F, 0.3F, 0.3F});
  }
}

void draw_chains(const Subject& s) {
  for (std::size_t particle = 0; s.constraints().chain && particle < s.positions.strand.size(); ++particle) {
    const std::uint32_t from = s.positions.strand[particle].from;
    if (from != no_index)
      s.pen.line(s.positions[from], s.positions[particle], particle % 2 == 0 ? Vec3{1, 1, 1} : Vec3{0.1F, 0.1F, 0.1F});
  }
}

void draw_clusters(const Subject& s) {
  for_each_in(s.data.shapes, [&](auto slots, std::size_t /*block*/) {
    for (const std::uint32_t slot : slots) s.pen.line(s.at(slots[0]), s.at(slot), hue_for(slots[0]));
  });
  if (!s.data.shapes.blocks.empty()) s.pen.marks.lift = s.state.camera.range;
}

// From each particle to where plain skinning would put it.
void draw_skins(const Subject& s) {
  if (!s.actor.character || s.state.preview.at_rest) return;
  const Scene::Performer& wearer = s.state.preview.build()->scene->characters[*s.actor.character];
  const double time = s.state.preview.still().time;
  const Pose root = wearer.root_at(time);
  std::vector<Transform> joints;
  if (!wearer.joints_at(time, joints)) return;
  for (std::uint32_t slot = 0; slot < s.data.skin.influences.size(); ++slot) {
    const auto& [indices, weights] = s.data.skin.influences[slot];
    Vec3 place;
    for (std::size_t i = 0; i < indices.size(); ++i)
      place += joints[indices[i]].point(s.data.skin.vertices[slot].position) * weights[i];
    s.pen.line(s.at(slot), root.to_world(place), {1, 0.7F, 0.45F});
  }
}

void draw_batches(const Subject& s) {
  const std::vector<std::uint32_t>& starts = s.data.distance.patch_starts;
  for_each_in(s.data.distance, [&](auto slots, std::size_t block) {
    const auto patch = static_cast<std::size_t>(std::ranges::upper_bound(starts, block) - starts.begin());
    s.pen.line(s.at(slots[0]), s.at(slots[1]), s.data.tile_count() > 1 ? hue_for(patch) : hue_for(block));
  });
}

// The solver keeps no list of contacts to read, so this asks what each particle is touching.
void draw_contacts(const EditorState& state, std::vector<view::Marks>& marks) {
  const Preview& preview = state.preview;
  if (preview.at_rest || !preview.is_live()) return;
  Pen pen(marks, state.camera.target, 0);
  const auto touch = [&](DVec3 at, Vec3 normal) {
    pen.line(at, at + widen(normal * (14 * state.camera.pixel_size(at))), {1, 0.45F, 0.2F});
  };
  for (std::size_t actor = 0; actor < preview.build()->actors.size(); ++actor) {
    const ParticlePositions& positions = preview.particles(actor);
    std::vector<DVec3> points;
    for (std::size_t particle = 0; particle < positions.size(); particle += 1 + positions.size() / 20000)
      points.push_back(positions[particle]);
    const float reach = 1.3F * preview.build()->scene->actors[actor].cooked.properties().material.radius;
    for (const Hit& hit : preview.solver().nearest(points, reach, {.actors = false})) {
      if (hit) touch(hit.point, hit.normal);
    }
  }
  for (const ContactEvent& event : preview.solver().events()) {
    if (event.phase != EventPhase::end && !event.trigger && event.b.actor)
      touch(event.point, normalized(event.impulse, {0, 1, 0}) * 2);
  }
}

}  // namespace

std::vector<Overlay> all_overlays() {
  return {{"Strain", "Colours each actor by how far it is stretched"},
          {"Edges", "Of each actor's triangles"},
          of_actors("Particles", "Where the mass is", 4, draw_particles),
          {"Contacts", "Where particles touch colliders and bodies, and where actors meet each other", draw_contacts},
          {"Colliders", "The shapes that are solid"},
          of_actors("Batches", "Edges that are solved together: by tile, or in a small actor by vector of eight", 0,
                    draw_batches),
          of_actors("Distance", "Each edge that keeps its length", 0, draw_distances),
          of_actors("Bend", "Across each hinge", 0, draw_bends),
          of_actors("Tether", "From a sample of particles to their nearest anchors", 0, draw_tethers),
          of_actors("Volume", "The way that the air inside pushes", 0, draw_volumes),
          of_actors("Aerodynamic", "The plates that feel the wind", 0, draw_plates),
          of_actors("Stretch, shear, bend and twist", "The frames of a rod", 0, draw_frames),
          of_actors("Shape matching", "The clusters of a softbody", 0, draw_clusters),
          of_actors("Skin", "From each particle to its animated place", 0, draw_skins),
          of_actors("Chain", "The segments that are solved as a whole", 0, draw_chains)};
}

}  // namespace supple::editor
