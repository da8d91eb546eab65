#include "library.h"

#include <fmt/format.h>

#include <algorithm>

#include "obj_reader.h"
#include "spelling.h"
#include "text_file.h"

namespace supple {
namespace {

std::filesystem::path identity(const std::filesystem::path& file) {
  std::error_code failure;
  std::filesystem::path canonical = std::filesystem::weakly_canonical(file, failure);
  return failure ? file : canonical;
}

// A newer file would be full of keys that this release does not know, so nothing more is said about it.
bool check_format(const YamlValue& root) {
  if (!root.is(YamlNode::Kind::map)) {
    root.report("this is not a blueprint or a scene; start it with 'format: 1', with a space after the colon");
    return false;
  }
  const std::optional<YamlValue> value = YamlMap(root, "the file").require("format", "1");
  const std::optional<double> format = value ? value->number({"format", 1, 1e9, "this release writes 1"}, true) : 1;
  if (!format || *format <= Library::format) return true;
  value->report(
      fmt::format("format {} is newer than this release reads, which is {}; update Supple", *format, Library::format));
  return false;
}

}  // namespace

std::optional<std::string> Library::read(const std::filesystem::path& file, std::uintmax_t most_megabytes,
                                         const YamlValue* named_at) {
  Result<std::string> text = read_text(file, most_megabytes);
  if (text) return *std::move(text);
  if (named_at == nullptr) {
    problems.add(file, {}, "cannot read this file: " + text.error().message);
  } else {
    named_at->report(fmt::format("cannot read {}: {}. Paths are relative to this file",
                                 in_quotes(named_at->node().text), text.error().message));
  }
  return std::nullopt;
}

std::optional<YamlValue> Library::document(const std::filesystem::path& file, const YamlValue* named_at) {
  const auto [entry, is_new] = documents_.try_emplace(identity(file));
  Document& document = entry->second;
  if (!is_new) return document.root;
  document.file = file;
  if (lower_case(path_text(file.extension())) == ".obj") {
    problems.add(file, {}, "this is a mesh, not a blueprint; make one for it with `supple new cloth`");
  } else if (const std::optional<std::string> text = read(file, most_yaml_megabytes, named_at)) {
    const YamlNode* root = document.tree.emplace(*text, file, problems).root();
    if (root != nullptr && check_format({*root, document.file, problems}))
      document.root.emplace(*root, document.file, problems);
  }
  return document.root;
}

std::shared_ptr<const Mesh> Library::mesh(const YamlValue& named_at) {
  const std::optional<std::string> typed = named_at.word("mesh");
  if (!typed) return nullptr;
  const std::filesystem::path file = resolve_path(named_at.file(), *typed);
  const auto [entry, is_new] = meshes_.try_emplace(identity(file));
  if (!is_new) return entry->second;
  const std::optional<std::string> text = read(file, most_obj_megabytes, &named_at);
  if (std::optional<Mesh> mesh = text ? parse_obj(*text, file, problems) : std::nullopt) {
    entry->second = std::make_shared<const Mesh>(*std::move(mesh));
  }
  return entry->second;
}

bool is_scene(const YamlValue& value) {
  return std::any_of(value.node().entries.begin(), value.node().entries.end(), [](const YamlNode::Entry& entry) {
    const std::string text = lower_case(entry.value->text);
    return lower_case(entry.key->text) == "type" && (text == "scene" || text == "“scene”");
  });
}

}  // namespace supple
