#include "yaml_tree.h"

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <map>
#include <optional>
#include <sstream>
#include <unordered_map>

#include "spelling.h"
#include "supple/files/text_encoding.h"

namespace supple {
namespace {

using Kind = YamlNode::Kind;

constexpr std::size_t deepest_nesting = 32;
constexpr std::size_t most_nodes = 2'000'000;
constexpr std::size_t heaviest_tree = 20'000'000;

struct Refusal {
  Place place;
  std::string message;
};

Place place_of(const YAML::Mark& mark) {
  return {static_cast<std::uint32_t>(std::max(mark.line, 0) + 1),
          static_cast<std::uint32_t>(std::max(mark.column, 0) + 1)};
}

Refusal too_deep(Place place) {
  return {place, fmt::format("nesting is deeper than the limit of {}; is a bracket left open?", deepest_nesting)};
}

Refusal too_many(Place place) {
  return {place, fmt::format("the file has more than the limit of {} values; split it up", most_nodes)};
}

// Finds what the parser would explain badly, or would take too long or too much memory to reach: it holds every
// token of a bracketed value before it reports the first.
class Screen {
 public:
  std::optional<Refusal> check(std::string_view text) {
    for (Place place; !text.empty(); ++place.line) {
      const std::string_view line = text.substr(0, text.find('\n'));
      text.remove_prefix(std::min(line.size() + 1, text.size()));
      const std::size_t indent = line.find_first_not_of(" \t");
      if (indent == std::string_view::npos || line[indent] == '#') continue;
      if (depth_ == 0 && line.find('\t') < indent) return Refusal{place, "a tab indents this line; indent with spaces"};
      if (line.starts_with("<<<<<<<"))
        return Refusal{place, "this is a merge conflict; keep one side and delete the markers"};
      if (line.starts_with("```")) return Refusal{place, "this is a Markdown code fence; delete the lines with ```"};
      if (!is_utf8(line.substr(0, scan(line))))
        return Refusal{place, fmt::format("this line has a character that is not UTF-8; {}", save_as_utf8)};
      if (depth_ > deepest_nesting) return too_deep(place);
      if (commas_ > most_nodes) return too_many(place);
    }
    return std::nullopt;
  }

 private:
  static std::size_t closing_quote(std::string_view line, std::size_t at) {
    const char quote = line[at];
    for (++at; at < line.size() && line[at] != quote; ++at) at += quote == '"' && line[at] == '\\' ? 1 : 0;
    return at;
  }

  // Returns where its comment starts.
  std::size_t scan(std::string_view line) {
    bool value_may_start = true;
    for (std::size_t at = 0; at < line.size() && depth_ <= deepest_nesting; ++at) {
      const char c = line[at];
      if (c == '#' && (line[at - 1] == ' ' || line[at - 1] == '\t')) return at;
      if (value_may_start && (c == '"' || c == '\'')) at = closing_quote(line, at);
      if ((c == '[' || c == '{') && (value_may_start || depth_ > 0)) ++depth_;
      if ((c == ']' || c == '}') && depth_ > 0) --depth_;
      commas_ += c == ',' ? 1 : 0;
      if (c == '&' || c == '!') {  // An anchor or a tag comes before a value.
        at = std::min(line.find(' ', at), line.size());
      } else if (c != ' ') {
        value_may_start = std::string_view(":-,[{'").find(c) != std::string_view::npos;
      }
    }
    return line.size();
  }

  std::size_t depth_ = 0;
  std::size_t commas_ = 0;
};

class Builder final : public YAML::EventHandler {
 public:
  Builder(std::deque<YamlNode>& nodes, const std::filesystem::path& file, Problems& problems)
      : nodes_(nodes), file_(file), problems_(problems) {}

  const YamlNode* root = nullptr;

  void OnDocumentStart(const YAML::Mark& mark) override {
    // The parser makes no progress on some stray characters, and reports empty documents without end.
    if (mark.pos == last_document_) throw Refusal{place_of(mark), "this is not valid YAML: a stray character"};
    last_document_ = mark.pos;
  }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override { place(make(Kind::null, mark), anchor); }
  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& value) override {
    YamlNode& node = make(Kind::scalar, mark);
    node.text = value;
    node.weight += value.size() / 16;
    place(node, anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) throw Refusal{place_of(mark), "this alias is inside the value that it names"};
    place(*found->second, YAML::NullAnchor);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(Kind::list, mark, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(Kind::map, mark, anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  YamlNode& make(Kind kind, const YAML::Mark& mark) {
    if (nodes_.size() >= most_nodes) throw too_many(place_of(mark));
    return nodes_.emplace_back(YamlNode{kind, place_of(mark)});
  }

  void open(Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
    if (open_.size() >= deepest_nesting) throw too_deep(place_of(mark));
    open_.emplace_back(&make(kind, mark), anchor);
  }

  void close() {
    const auto [node, anchor] = open_.back();
    open_.pop_back();
    if (node->kind == Kind::map) pair_up(*node);
    place(*node, anchor);
  }

  void place(const YamlNode& node, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) anchors_[anchor] = &node;
    if (open_.empty()) {
      if (node.kind == Kind::null) return;
      if (root != nullptr) throw Refusal{node.place, "a second document starts here; keep one in each file"};
      root = &node;
      return;
    }
    YamlNode& parent = *open_.back().first;
    parent.items.push_back(&node);
    parent.weight += node.weight;
    parent.depth = std::max(parent.depth, node.depth + 1);
    if (parent.depth > deepest_nesting) throw too_deep(parent.place);
    if (parent.weight > heaviest_tree) {
      throw Refusal{node.place, fmt::format("aliases expand to more than the limit of {} values", heaviest_tree)};
    }
  }

  void pair_up(YamlNode& map) {
    std::unordered_map<std::string_view, Place> seen;
    std::vector<const YamlNode*> merged;
    for (std::size_t i = 0; i + 1 < map.items.size(); i += 2) {
      const YamlNode& key = *map.items[i];
      const YamlNode& value = *map.items[i + 1];
      if (key.kind != Kind::scalar) {
        problems_.add(file_, key.place, "a key must be a word; put it in quotes, or look for a stray comma or colon");
      } else if (key.text == "<<") {
        merged = value.kind == Kind::list ? value.items : std::vector{&value};
      } else if (const auto [first, is_new] = seen.emplace(key.text, key.place); is_new) {
        map.entries.push_back({&key, &value});
      } else {
        problems_.add(
            file_, key.place,
            fmt::format("{} is given twice, first on line {}; keep one", in_quotes(key.text), first->second.line));
      }
    }
    for (const YamlNode* source : merged) {
      if (source->kind != Kind::map) problems_.add(file_, source->place, "only a set of keys can be merged with '<<'");
      for (const YamlNode::Entry& entry : source->entries) {
        if (seen.emplace(entry.key->text, entry.key->place).second) map.entries.push_back(entry);
      }
    }
    map.items = {};
  }

  std::deque<YamlNode>& nodes_;
  const std::filesystem::path& file_;
  Problems& problems_;
  std::vector<std::pair<YamlNode*, YAML::anchor_t>> open_;
  std::map<YAML::anchor_t, const YamlNode*> anchors_;
  int last_document_ = -1;
};

std::string explain(const YAML::Exception& failure) {
  const auto says = [&](std::string_view words) { return failure.msg.find(words) != std::string::npos; };
  std::string_view advice = "check the indentation, and that each colon has a space after it";
  if (says("escape") || says("hex")) advice = "write paths with forward slashes, or in single quotes";
  if (says("flow")) advice = "a bracket on or before this line is not closed";
  if (says("anchor")) advice = "an alias must come after the anchor that it names";
  std::string cause = in_quotes(failure.msg);
  return fmt::format("this is not valid YAML ({}); {}", cause.substr(1, cause.size() - 2), advice);
}

}  // namespace

YamlTree::YamlTree(const std::string& text, const std::filesystem::path& file, Problems& problems) {
  if (const std::optional<Refusal> refusal = Screen().check(text)) {
    problems.add(file, refusal->place, refusal->message);
    return;
  }
  try {
    std::istringstream stream(text + "\n");
    YAML::Parser parser(stream);
    Builder builder(nodes_, file, problems);
    while (parser.HandleNextDocument(builder)) {
    }
    root_ = builder.root;
    if (root_ == nullptr) problems.add(file, {}, "the file is empty; start it with 'format: 1' and a type");
  } catch (const Refusal& refusal) {
    problems.add(file, refusal.place, refusal.message);
  } catch (const YAML::Exception& failure) {
    problems.add(file, place_of(failure.mark), explain(failure));
  }
}

}  // namespace supple
