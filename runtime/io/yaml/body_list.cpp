#include "body_list.h"

#include "placement.h"

namespace supple {
namespace {

constexpr std::size_t most_bodies = 1'000'000;
constexpr std::size_t longest_repeated_name = 100;

}  // namespace

std::optional<std::size_t> BodyList::find(const YamlValue& value) const {
  const std::optional<std::string> name = value.word("body");
  if (!name || value.problems().full()) return std::nullopt;
  if (const auto found = names_.find(*name); found != names_.end()) {
    if (found->second != no_index) return found->second;
    value.report(
        fmt::format("{} repeats; name one of its copies, such as {}", in_quotes(*name), in_quotes(*name + "_1")));
    return std::nullopt;
  }
  value.report(fmt::format("the scene has no body {}; {}", in_quotes(*name), suggest_name(*name, bodies_)));
  return std::nullopt;
}

// Copies are called NAME_1, NAME_2 and so on, counting along X, then Z, then Y.
void BodyList::add_copies(const Scene::Body& body, const YamlValue& value) {
  YamlMap map(value, "repeat");
  Vector3<double> count = {1, 1, 1};
  DVec3 step;
  const std::optional<YamlValue> counts = map.require("count", "[4, 1, 4]");
  map.require("step", "[1, 0, 1]");
  map.read({"count", 1, most_bodies, "copies along each axis"}, count);
  map.read({"step", -size_limit, size_limit, "between copies along each axis, m"}, step);
  map.finish();
  if (count != DVec3{std::floor(count.x), std::floor(count.y), std::floor(count.z)})
    return counts->report("count needs whole numbers");
  if (count.x * count.y * count.z + static_cast<double>(bodies_.size()) > most_bodies)
    return value.report("the scene has more than the limit of 1,000,000 bodies");
  const auto across = static_cast<std::size_t>(count.x);
  const auto layer = across * static_cast<std::size_t>(count.z);
  for (std::size_t i = 0; i < layer * static_cast<std::size_t>(count.y); ++i) {
    Scene::Body copy = body;
    copy.name += fmt::format("_{}", i + 1);
    const auto [x, y, z] = std::array{i % across, i / layer, i % layer / across};
    copy.collider.pose.position +=
        {step.x * static_cast<double>(x), step.y * static_cast<double>(y), step.z * static_cast<double>(z)};
    if (const Status status = validate(copy.collider.pose); !status)
      return value.report("a copy's " + status.error().message);
    if (!names_.emplace(copy.name, bodies_.size()).second)
      return value.report(fmt::format("another body is called {}; rename one", in_quotes(copy.name)));
    bodies_.push_back(std::move(copy));
  }
}

void BodyList::add(YamlMap& map) {
  const std::optional<YamlValue> repeat = map.find("repeat");
  std::string name = read_name(map, "body", names_, repeat ? no_index : bodies_.size());
  Scene::Body body = reader_.read(map);
  body.name = std::move(name);
  if (!repeat) return bodies_.push_back(std::move(body));
  if (body.name.size() > longest_repeated_name)
    return repeat->report("a body that repeats needs a name of at most 100 bytes");
  add_copies(body, *repeat);
}

}  // namespace supple
