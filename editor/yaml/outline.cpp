#include "outline.h"

#include <algorithm>
#include <map>

#include "supple/files/text_file.h"
#include "yaml_tokens.h"

namespace supple::editor {
namespace {

using Kind = Node::Kind;

class Outliner {
 public:
  Outliner(std::string_view text, bool skips_numbers) : text_(text), tokens_(text, skips_numbers) {}

  Node read() {
    while (tokens_.is_any(
        {YAML_STREAM_START_TOKEN, YAML_VERSION_DIRECTIVE_TOKEN, YAML_TAG_DIRECTIVE_TOKEN, YAML_DOCUMENT_START_TOKEN}))
      tokens_.next();
    Node root;
    value(root, root.start = tokens_.start(), 0, false);
    if (!tokens_.is_any({YAML_STREAM_END_TOKEN, YAML_DOCUMENT_START_TOKEN, YAML_DOCUMENT_END_TOKEN}))
      throw NotEditable{};
    return root;
  }

 private:
  static constexpr int deepest = 40;

  void entry(Node& map, int depth) {
    Node& child = map.children.emplace_back();
    tokens_.expect(YAML_KEY_TOKEN);
    child.start = tokens_.start();
    child.key = tokens_.word();
    child.key_end = tokens_.expect(YAML_SCALAR_TOKEN);
    value(child, tokens_.expect(YAML_VALUE_TOKEN), depth, !map.flow);
  }

  void block(Node& node, int depth) {
    const bool is_closed = !tokens_.is(YAML_BLOCK_ENTRY_TOKEN);
    node.kind = tokens_.is(YAML_BLOCK_MAPPING_START_TOKEN) ? Kind::map : Kind::list;
    if (is_closed) tokens_.next();
    while (node.kind == Kind::map && tokens_.is(YAML_KEY_TOKEN)) entry(node, depth);
    while (node.kind == Kind::list && tokens_.is(YAML_BLOCK_ENTRY_TOKEN)) {
      Node& child = node.children.emplace_back();
      child.start = tokens_.start();
      value(child, tokens_.next(), depth, false);
    }
    if (is_closed) tokens_.expect(YAML_BLOCK_END_TOKEN);
    if (node.children.empty()) throw NotEditable{};
    node.end = node.children.back().end;
  }

  void brackets(Node& node, int depth) {
    node.flow = true;
    node.kind = tokens_.is(YAML_FLOW_MAPPING_START_TOKEN) ? Kind::map
                : tokens_.skips_a_list()                  ? Kind::numbers
                                                          : Kind::list;
    if (node.kind == Kind::numbers && node.key == "path") throw SkippedTooMuch{};
    const yaml_token_type_t closer =
        node.kind == Kind::map ? YAML_FLOW_MAPPING_END_TOKEN : YAML_FLOW_SEQUENCE_END_TOKEN;
    for (tokens_.next(); !tokens_.is(closer);) {
      if (node.kind == Kind::map) {
        entry(node, depth);
      } else {
        Node& child = node.children.emplace_back();
        value(child, child.start = tokens_.start(), depth, false);
      }
      if (!tokens_.is(closer)) tokens_.expect(YAML_FLOW_ENTRY_TOKEN);
    }
    node.end = tokens_.next();
  }

  // Only `after_a_key` can a list's dashes stand in the column of what holds them.
  void value(Node& node, std::size_t lead, int depth, bool after_a_key) {
    if (depth > deepest) throw NotEditable{};
    node.lead = node.begin = node.end = lead;
    while (tokens_.is_any({YAML_ANCHOR_TOKEN, YAML_TAG_TOKEN})) {
      if (tokens_.is(YAML_ANCHOR_TOKEN)) node.anchor = tokens_.word();
      node.begin = node.end = tokens_.next();
    }
    const std::size_t begin = tokens_.start();
    if (tokens_.is_any({YAML_SCALAR_TOKEN, YAML_ALIAS_TOKEN})) {
      node.kind = tokens_.is(YAML_ALIAS_TOKEN) ? Kind::alias : Kind::scalar;
      node.text = tokens_.word();
      node.end = text_.find_last_not_of(" \n", tokens_.next() - 1) + 1;
    } else if (tokens_.is_any({YAML_FLOW_MAPPING_START_TOKEN, YAML_FLOW_SEQUENCE_START_TOKEN})) {
      brackets(node, depth + 1);
    } else if (tokens_.is_any({YAML_BLOCK_MAPPING_START_TOKEN, YAML_BLOCK_SEQUENCE_START_TOKEN}) ||
               (after_a_key && tokens_.is(YAML_BLOCK_ENTRY_TOKEN))) {
      block(node, depth + 1);
    }
    if (node.kind != Kind::null) node.begin = begin;
  }

  std::string_view text_;
  YamlTokens tokens_;
};

Node read_outline(std::string_view text) {
  try {
    return Outliner(text, true).read();
  } catch (const SkippedTooMuch&) {
    return Outliner(text, false).read();
  }
}

void link_aliases(Node& node, std::map<std::string, const Node*>& anchors) {
  for (Node& child : node.children) link_aliases(child, anchors);
  if (node.kind == Kind::alias) {
    if (!anchors.contains(node.text)) throw NotEditable{};
    node.target = anchors[node.text];
  }
  if (!node.anchor.empty()) anchors[node.anchor] = &node.resolved();
}

bool same_key(std::string_view a, std::string_view b) {
  const auto plain = [](char c) { return c == '-' ? '_' : c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; };
  return std::ranges::equal(a, b, {}, plain, plain);
}

// `budget` keeps maps that merge each other many times over from taking for ever.
const Node* find_merged(const Node& map, std::string_view name, int& budget) {
  if (const Node* entry = map.own(name)) return &entry->resolved();
  const Node* merge = map.own("<<");
  if (merge == nullptr || --budget < 0) return nullptr;
  if (merge->resolved().kind != Kind::list) return find_merged(merge->resolved(), name, budget);
  for (const Node& source : merge->resolved().children) {
    if (const Node* found = find_merged(source.resolved(), name, budget)) return found;
  }
  return nullptr;
}

}  // namespace

const Node* Node::own(std::string_view name) const {
  if (kind != Kind::map) return nullptr;
  auto found = std::ranges::find(children, name, &Node::key);
  if (found == children.end())
    found = std::ranges::find_if(children, [&](const Node& child) { return same_key(child.key, name); });
  return found == children.end() ? nullptr : &*found;
}

const Node* Node::find(std::string_view name) const {
  int budget = 100;
  return find_merged(resolved(), name, budget);
}

std::shared_ptr<const Node> outline_of(std::string_view text) {
  try {
    auto root = std::make_shared<Node>(read_outline(text));
    std::map<std::string, const Node*> anchors;
    link_aliases(*root, anchors);
    return root->kind == Kind::map ? root : nullptr;
  } catch (const NotEditable&) {
    return nullptr;
  }
}

std::string word_in(const Node* node) { return node != nullptr && node->kind == Kind::scalar ? node->text : ""; }

std::optional<double> number_in(const Node* node) {
  const std::optional<double> number = parse_number(word_in(node));
  return number && std::abs(*number) < 1e30 ? number : std::nullopt;
}

std::optional<DVec3> vector_in(const Node* node) {
  if (count_in(node) != 3) return std::nullopt;
  const auto part = [&](std::size_t axis) { return number_in(&node->children[axis].resolved()); };
  if (!part(0) || !part(1) || !part(2)) return std::nullopt;
  return DVec3{*part(0), *part(1), *part(2)};
}

std::optional<bool> flag_in(const Node* node) {
  const std::string word = lower_case(word_in(node));
  if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
  if (word == "false" || word == "no" || word == "off" || word == "0") return false;
  return std::nullopt;
}

std::size_t count_in(const Node* node) {
  return node != nullptr && node->kind == Kind::list ? node->children.size() : 0;
}

}  // namespace supple::editor
