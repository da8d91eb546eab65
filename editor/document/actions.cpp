#include "actions.h"

#include "bounds.h"
#include "dressing.h"
#include "paths.h"
#include "values.h"
#include "yaml_words.h"

namespace supple::editor {
namespace {

Spot attachments_of(const Studio& studio) { return spot_of(studio.document, studio.part()) / "attachments"; }

// A cooked blueprint has no text to add a group or a pose to. This says so.
bool is_fixed(Studio& studio) {
  if (!studio.part().is_actor() || studio.document.find(studio.blueprint()) != nullptr) return false;
  studio.say("This blueprint cannot be changed here. If it is cooked, edit the YAML that it was made from.");
  return true;
}

void write_group(Studio& studio, const std::string& group, const Mask& mask) {
  const Spot spot = studio.blueprint() / "groups" / group;
  studio.document.set(spot / "vertices", yaml_list(vertices_of(*studio.actor()->net, mask)));
  studio.document.remove(spot / "box");
}

float mass_of(const Studio& studio) {
  float mass = 0;
  const ActorId actor = studio.preview.handles().actors[studio.part().index];
  for (std::uint32_t number = 0; const Result<Particle> particle = studio.preview.solver().particle(actor, number);
       ++number)
    mass += particle->inverse_mass > 0 ? 1 / particle->inverse_mass : 0;
  return mass;
}

// In the blueprint's space.
Vec3 middle_of_selection(const Studio& studio) {
  if (studio.path_point) return path_of(studio.document, studio.blueprint()).points[*studio.path_point].position;
  Box box = empty_box;
  for (std::size_t point = 0; point < studio.mask.size(); ++point) {
    if (studio.mask[point] != 0) box = merged(box, studio.actor()->rest[point]);
  }
  return centre(box);
}

}  // namespace

bool has_points(const Studio& studio) {
  return studio.actor() != nullptr && (studio.path_point || count_selected(studio.mask) != 0);
}

std::string group_selection(Studio& studio, const std::string& name) {
  if (is_fixed(studio) || !has_points(studio)) return {};
  if (studio.path_point) return group_at_point(studio.document, studio.blueprint(), *studio.path_point);
  const std::vector<std::string> groups = groups_of(studio.document, studio.blueprint());
  for (const std::string& group : groups) {
    if (points_in(studio.scene_actor().cooked, *studio.actor()->net, group) == studio.mask) return group;
  }
  std::string made = free_name(name, groups);
  studio.document.edit("Make group", [&] { write_group(studio, made, studio.mask); });
  return made;
}

void assign_group(Studio& studio, const std::string& group) {
  if (studio.actor() != nullptr && count_selected(studio.mask) != 0)
    studio.document.edit("Change group", [&] { write_group(studio, group, studio.mask); });
}

void pin_group(Studio& studio, const std::string& group) {
  if (wearer_of(studio.document, studio.part()))
    return set_value(studio.document, studio.blueprint() / "constraints" / "skin" / "group", yaml_word(group));
  const Spot list = attachments_of(studio);
  for (std::size_t i = 0; i < count_in(studio.document.find(list)); ++i) {
    if (word_in(studio.document.find(list / i / "group")) == group) return studio.say("That is held already.");
  }
  studio.document.edit("Pin", [&] { studio.document.append(list, "{group: " + yaml_word(group) + "}"); });
  studio.preview.playing = true;
}

void pin_selection(Studio& studio) {
  if (is_fixed(studio)) return;
  if (!has_points(studio)) return studio.say("Select some points to pin first.");
  studio.document.edit("Pin", [&] { pin_group(studio, group_selection(studio, "pinned")); });
  std::ranges::fill(studio.mask, 0);
}

void unpin_selection(Studio& studio) {
  if (studio.actor() == nullptr) return;
  Document& document = studio.document;
  const Spot list = attachments_of(studio);
  document.edit("Unpin", [&] {
    const bool all = !has_points(studio);
    const std::string at_point = studio.path_point ? group_selection(studio) : "";
    for (std::size_t i = count_in(document.find(list)); i-- > 0;) {
      const std::string group = word_in(document.find(list / i / "group"));
      const Mask held = points_in(studio.scene_actor().cooked, *studio.actor()->net, group);
      Mask left = held;
      for (std::size_t point = 0; point < left.size(); ++point) left[point] = studio.mask[point] != 0 ? 0 : left[point];
      if (all || group == at_point || count_selected(left) == 0) {
        document.remove(count_in(document.find(list)) == 1 ? list : list / i);
      } else if (left != held && document.find(studio.blueprint() / "groups" / group) != nullptr) {
        write_group(studio, group, left);
      }
    }
  });
}

void hang_weight(Studio& studio) {
  if (is_fixed(studio)) return;
  if (!has_points(studio)) return studio.say("Select the point to hang it from first.");
  Document& document = studio.document;
  const double radius = to_digits(0.04 * longest_side(studio.scene_actor().cooked.bounds()), 1);
  const DVec3 at = pose_of(document, studio.part()).to_world(middle_of_selection(studio)) - DVec3{0, radius, 0};
  const std::string name = free_name("weight", names_in(document, "bodies"));
  document.edit("Hang a weight", [&] {
    const std::string group = yaml_word(group_selection(studio, "load"));
    add_part(document, "bodies",
             "{name: " + name + ", shape: sphere, radius: " + yaml_number(radius) +
                 ", mass: " + yaml_number(to_digits(std::max(3 * mass_of(studio), 1e-3F), 1)) +
                 ", position: " + yaml_vector(snapped(at, 1e-4)) + "}");
    // A pin there would hold the weight up.
    const Spot list = attachments_of(studio);
    for (std::size_t i = count_in(document.find(list)); i-- > 0;) {
      if (yaml_word(word_in(document.find(list / i / "group"))) == group && document.find(list / i / "body") == nullptr)
        document.remove(list / i);
    }
    document.append(list, "{group: " + group + ", body: " + name + "}");
  });
  studio.preview.playing = true;
}

std::string mark_seam(Studio& studio) {
  if (is_fixed(studio) || !has_points(studio)) return {};
  const std::string group = group_selection(studio, "seam");
  std::ranges::fill(studio.mask, 0);
  return name_of(studio.document, studio.part()) + "." + group;
}

void stitch(Studio& studio, const std::string& from_seam) {
  if (is_fixed(studio)) return;
  if (!has_points(studio)) return studio.say("Select the border to sew it to first.");
  studio.document.edit("Stitch", [&] {
    add_part(studio.document, "stitches", "{a: " + yaml_word(from_seam) + ", b: " + yaml_word(mark_seam(studio)) + "}");
  });
  studio.preview.playing = true;
}

Status keep_pose(Studio& studio) {
  if (studio.actor() == nullptr) return {};
  if (is_fixed(studio)) return Error{ErrorCode::invalid_value, studio.take_message(), {}};
  const Scene::Actor& actor = studio.scene_actor();
  const ParticlePositions& now = studio.preview.still().actors[studio.part().index];
  if (actor.character || actor.cooked.type() == ActorType::rod || actor.cooked.type() == ActorType::bones ||
      actor.cooked.type() == ActorType::fluid)
    return Error{ErrorCode::invalid_value, "Rods, garments and fluids cannot keep a pose.", {}};
  if (now.size() != actor.cooked.particle_count())
    return Error{ErrorCode::invalid_value, "It has been torn, cut or winched, so its shape cannot be kept.", {}};
  std::vector<Vec3> pose(now.size());
  for (std::size_t particle = 0; particle < pose.size(); ++particle)
    pose[particle] = actor.definition.pose.to_local(now[particle]);
  studio.document.edit("Keep pose", [&] { studio.document.set(studio.blueprint() / "start_pose", yaml_list(pose)); });
  return {};
}

}  // namespace supple::editor
