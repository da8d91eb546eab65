#include "sources.h"

#include "yaml_words.h"

namespace supple::editor {
namespace {

std::string tidy_vector(DVec3 vector, const Site& site) { return yaml_vector(snapped(vector, site.step())); }

}  // namespace

std::vector<ScenePart> sources_of(const Document& document, std::size_t actor) {
  std::vector<ScenePart> parts;
  for (const char* list : {"fill", "emitters"}) {
    const Node* given = document.find(document.scene() / "actors" / actor / list);
    const std::size_t count = given != nullptr && given->kind == Node::Kind::map ? 1 : count_in(given);
    for (std::size_t i = 0; i < count; ++i) parts.push_back({list, i, actor});
  }
  return parts;
}

ScenePart add_fluid(Document& document, const std::string& preset, const Site& site) {
  ScenePart fluid;
  document.edit("Add fluid", [&] {
    // Few enough particles to stay live on any machine.
    fluid = add_part(document, "actors",
                     "\nname: " + free_name(preset, names_in(document, "actors")) +
                         "\nblueprint:\n  type: fluid\n  preset: " + preset +
                         "\n  spacing: " + yaml_number(to_digits(site.size / 40, 1)) + "\n  capacity: 6000");
    add_source(document, fluid.index, "emitters", site);
  });
  return {"emitters", 0, fluid.index};
}

ScenePart add_source(Document& document, std::size_t actor, const std::string& list, const Site& site) {
  const Spot spot = document.scene() / "actors" / actor / list;
  const DVec3 at = widen(pose_of(document, {"actors", actor}).to_local(site.position));
  const DVec3 half = DVec3{1, 1, 1} * (0.12 * site.size);
  const std::string keys =
      list == "fill"
          ? "{min: " + tidy_vector(at - half, site) + ", max: " + tidy_vector(at + half, site) + "}"
          : "{position: " + tidy_vector(at, site) + ", radius: " + yaml_number(to_digits(site.size * 0.06, 1)) + "}";
  document.edit(list == "fill" ? "Add fill" : "Add emitter", [&] {
    // One alone may be written without its list.
    if (const Node* lone = document.find(spot); lone != nullptr && lone->kind == Node::Kind::map)
      document.set(spot, "\n- " + document.text(spot.file).flow_text(*lone));
    document.append(spot, keys);
  });
  return {list, count_in(document.find(spot)) - 1, actor};
}

ScenePart add_drain(Document& document, const Site& site) {
  return add_part(document, "drains",
                  "{shape: box, size: " + tidy_vector(DVec3{1, 1, 1} * (0.2 * site.size), site) +
                      ", position: " + tidy_vector(site.position, site) + "}");
}

ScenePart add_basin(Document& document, const Site& site) {
  const double side = to_digits(0.7 * site.size, 1);
  std::string parts;
  for (const DVec3 way : {DVec3{1, 0, 0}, DVec3{-1, 0, 0}, DVec3{0, 0, 1}, DVec3{0, 0, -1}}) {
    const DVec3 size = way.x != 0 ? DVec3{0.04, 0.3, 1.04} : DVec3{0.96, 0.3, 0.04};
    parts += "\n  - {shape: box, size: " + yaml_vector(size * side) +
             ", position: " + yaml_vector((way * 0.5 + DVec3{0, 0.15, 0}) * side) + "}";
  }
  return add_part(document, "bodies",
                  "\nname: " + free_name("basin", names_in(document, "bodies")) + "\nshape: compound\nposition: " +
                      tidy_vector({site.position.x, 0, site.position.z}, site) + "\nparts:" + parts);
}

}  // namespace supple::editor
