#include "yaml_text.h"

#include <fast_float/fast_float.h>

#include <algorithm>

#include "yaml_words.h"

namespace supple::editor {
namespace {

using enum Node::Kind;

// Aliases can ask for any amount.
constexpr std::size_t longest_flow_text = 64 << 20;

bool is_block_value(std::string_view value) { return value.starts_with('\n'); }

std::string in_brackets(std::string_view value) {
  if (!is_block_value(value)) return std::string(value);
  const YamlText holder("value:" + indented(value, 2));
  return holder.root() != nullptr ? holder.flow_text(holder.root()->children[0]) : "{}";
}

// The value, inside maps for the steps from `first` on.
std::string nested(const Route& route, std::size_t first, std::string_view value) {
  if (first == route.size()) return std::string(value);
  const std::string inner = nested(route, first + 1, value);
  return "\n" + yaml_word(std::get<std::string>(route[first])) + (is_block_value(inner) ? ":" : ": ") +
         indented(inner, 2);
}

const Node* entry_at(const Node& parent, const Step& step) {
  if (const auto* key = std::get_if<std::string>(&step)) return parent.own(*key);
  const std::size_t index = std::get<std::size_t>(step);
  return index < count_in(&parent) ? &parent.children[index] : nullptr;
}

void put_flow(std::string_view text, const Node& given, std::string& out) {
  const Node& node = given.resolved();
  if (node.kind != list && node.kind != map) {
    out += node.kind == scalar ? (node.text.starts_with('-') && number_in(&node) ? node.text : yaml_word(node.text))
                               : text.substr(node.begin, node.end - node.begin);
    return;
  }
  out += node.kind == list ? '[' : '{';
  for (const Node& child : node.children) {
    if (out.size() > longest_flow_text) break;
    if (&child != node.children.data()) out += ", ";
    if (node.kind == map) out += (child.key == "<<" ? child.key : yaml_word(child.key)) + ": ";
    put_flow(text, child, out);
  }
  out += node.kind == list ? ']' : '}';
}

template <class Wanted>
const Node* first_node(const Node& node, const Wanted& wanted) {
  if (wanted(node)) return &node;
  for (const Node& child : node.children) {
    if (const Node* found = first_node(child, wanted)) return found;
  }
  return nullptr;
}

}  // namespace

std::string indented(std::string_view text, std::size_t spaces) {
  std::string out;
  out.reserve(text.size());
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    out += text.substr(0, end + 1);
    text.remove_prefix(end + 1);
    if (!text.starts_with('\n')) out.append(spaces, ' ');
  }
  return out += text;
}

// How far a route goes. `entry` is the last one found, in `parent`, after `steps` steps.
struct YamlText::Reached {
  const Node* parent = nullptr;
  const Node* entry = nullptr;
  std::size_t steps = 0;
};

YamlText::YamlText(std::string text)
    : text_(std::make_shared<const std::string>(std::move(text))), root_(outline_of(*text_)) {}

YamlText::Reached YamlText::reach(const Route& route) const {
  Reached reached = {nullptr, root()};
  for (; reached.entry != nullptr && reached.steps < route.size(); ++reached.steps) {
    const Node& parent = reached.entry->resolved();
    const Step& step = route[reached.steps];
    const Node* entry = entry_at(parent, step);
    // A merged map is edited where it is written. A merged value is overridden instead.
    if (const auto* key = std::get_if<std::string>(&step);
        entry == nullptr && key && reached.steps + 1 < route.size()) {
      entry = parent.find(*key);
      if (entry != nullptr && entry->kind != map && entry->kind != list) entry = nullptr;
    }
    if (entry == nullptr) break;
    reached.parent = &parent;
    reached.entry = entry;
  }
  return reached;
}

const Node* YamlText::find(const Route& route) const {
  const Node* node = root();
  for (const Step& step : route) {
    if (node == nullptr) break;
    const auto* key = std::get_if<std::string>(&step);
    node = key != nullptr ? node->find(*key) : entry_at(*node, step);
    if (node != nullptr) node = &node->resolved();
  }
  return node;
}

std::vector<float> YamlText::numbers(const Node* node) const {
  std::vector<float> values;
  if (node == nullptr) return values;
  const std::string flow = flow_text(*node);
  for (const char *at = flow.data(), *end = at + flow.size(); at < end; ++at) {
    if (*at != '-' && *at != '.' && (*at < '0' || *at > '9')) continue;
    at = fast_float::from_chars(at, end, values.emplace_back()).ptr;
  }
  return values;
}

std::string YamlText::flow_text(const Node& node) const {
  std::string out;
  put_flow(text(), node, out);
  return out;
}

std::string YamlText::copy_of(const Node& node) const {
  const auto is_linked = [](const Node& inner) { return inner.kind == alias || !inner.anchor.empty(); };
  const bool linked =
      std::ranges::any_of(node.children, [&](const Node& child) { return first_node(child, is_linked) != nullptr; });
  if (node.kind != map || (node.flow && !linked)) return flow_text(node);
  std::string block;
  if (linked) {
    for (const Node& child : node.children)
      block += "\n" + (child.key == "<<" ? child.key : yaml_word(child.key)) + ": " + flow_text(child);
    return block;
  }
  const std::size_t indent = column_of(node.begin);
  for (std::size_t at = node.begin, end = line_end(node.end); at < end;) {
    block += "\n" + text().substr(at, line_end(at) - at);
    at = line_end(at) + 1;
    for (std::size_t skipped = 0; skipped < indent && at < end && text()[at] == ' '; ++skipped) ++at;
  }
  return block;
}

Route YamlText::route_to_line(std::size_t line) const {
  std::size_t offset = line_end(0);
  for (; line > 1 && offset < text().size(); --line) offset = line_end(offset + 1);
  Route route;
  for (const Node* node = root(); node != nullptr && !node->children.empty() && node->begin <= offset;) {
    std::size_t index = 0;
    while (index + 1 < node->children.size() && node->children[index + 1].start <= offset) ++index;
    route.push_back(node->kind == map ? Step(node->children[index].key) : Step(index));
    node = &node->children[index];
  }
  return route;
}

std::size_t YamlText::column_of(std::size_t offset) const {
  return offset == 0 ? 0 : offset - (text().rfind('\n', offset - 1) + 1);
}

std::size_t YamlText::line_end(std::size_t offset) const { return std::min(text().find('\n', offset), text().size()); }

void YamlText::splice(std::size_t begin, std::size_t end, std::string_view with) {
  std::string changed = text();
  YamlText next(std::move(changed.replace(begin, end - begin, with)));
  if (next.root() != nullptr) *this = std::move(next);
}

void YamlText::replace(const Node& parent, const Node& node, std::string_view value) {
  const std::size_t line_start = node.start - column_of(node.start);
  const std::size_t indent =
      2 + (parent.flow ? text().find_first_not_of(" -", line_start) - line_start : column_of(node.start));
  // Back to the colon, the dash or the anchor.
  const std::size_t after_anchor =
      node.anchor.empty() ? node.lead : text().find('&', node.lead) + 1 + node.anchor.size();
  if (is_block_value(value) && !parent.flow) {
    const std::string block = indented(value, indent);
    if (parent.kind == list && node.anchor.empty()) return splice(node.lead, node.end, " " + block.substr(indent + 1));
    const std::size_t end = line_end(node.end);
    return splice(after_anchor, end, (node.is_block() ? "" : text().substr(node.end, end - node.end)) + block);
  }
  const std::string written = indented(in_brackets(value), indent);
  if (node.is_block() || node.kind == null) return splice(after_anchor, node.end, " " + written);
  // A comment that stands apart keeps its column.
  const std::size_t next = text().find_first_not_of(' ', node.end);
  if (next < text().size() && text()[next] == '#' && next > node.end + 1 && next - node.begin < 100) {
    const std::size_t room = next - node.begin;
    return splice(node.begin, next, written + std::string(room > written.size() ? room - written.size() : 1, ' '));
  }
  splice(node.begin, node.end, written);
}

// `head` is a key and its colon, or a dash.
void YamlText::add(const Node& parent, std::size_t index, std::string_view head, std::string_view value) {
  const bool appends = index >= parent.children.size();
  if (parent.flow) {
    const std::size_t line_start = parent.begin - column_of(parent.begin);
    const std::size_t indent = text().find_first_not_of(" -", line_start) - line_start + 2;
    const std::string item = (parent.kind == map ? std::string(head) + " " : "") + indented(in_brackets(value), indent);
    if (parent.children.empty()) return splice(parent.begin + 1, parent.begin + 1, item);
    const std::size_t at = appends ? parent.children.back().end : parent.children[index].start;
    return splice(at, at, appends ? ", " + item : item + ", ");
  }
  const std::size_t indent = column_of(parent.children[0].start);
  std::string item = indented(value, 2);
  if (!is_block_value(value) || parent.kind == list) item = " " + item.substr(is_block_value(value) ? 3 : 0);
  item = std::string(head) + item;
  if (index == 0) return splice(parent.begin, parent.begin, indented(item + "\n", indent));
  const std::size_t at = line_end(parent.children[std::min(index, parent.children.size()) - 1].end);
  splice(at, at, indented("\n" + item, indent));
}

void YamlText::cut(const Node& parent, const Node& node) {
  const bool is_last = &node == &parent.children.back();
  const Node* const next = &node + 1;
  if (parent.flow) {
    if (parent.children.size() == 1) return splice(parent.begin + 1, parent.end - 1, "");
    return is_last ? splice((&node - 1)->end, node.end, "") : splice(node.start, next->start, "");
  }
  const std::size_t line_start = node.start - column_of(node.start);
  const bool shares_a_dash = text().find_first_not_of(' ', line_start) < node.start;
  if (shares_a_dash) return splice(node.start, next->start, "");
  splice(line_start, std::min(line_end(node.end) + 1, text().size()), "");
}

// What is about to go may hold anchors that are used elsewhere.
void YamlText::write_out_aliases(const Route& route, bool own_anchor_too) {
  for (std::shared_ptr<const std::string> before; before != text_ && text().size() < longest_flow_text;) {
    before = text_;
    const Reached reached = reach(route);
    if (reached.entry == nullptr) return;
    const Node& doomed = *reached.entry;
    const auto is_inside = [&](const Node& node) { return node.start >= doomed.start && node.end <= doomed.end; };
    const Node* user = first_node(*root(), [&](const Node& node) {
      return node.kind == alias && !is_inside(node) && is_inside(*node.target) &&
             (own_anchor_too || node.target != &doomed);
    });
    if (user == nullptr) return;
    splice(user->begin, user->end, flow_text(*user));
  }
}

void YamlText::set(const Route& route, std::string_view value) {
  Reached reached = reach(route);
  if (reached.entry == nullptr || route.empty()) return;
  if (reached.steps == route.size()) {
    write_out_aliases(route, false);
    reached = reach(route);
    return replace(*reached.parent, *reached.entry, value);
  }
  const auto is_index = [](const Step& step) { return std::holds_alternative<std::size_t>(step); };
  if (std::any_of(route.begin() + static_cast<std::ptrdiff_t>(reached.steps), route.end(), is_index)) return;
  const Node& holder = reached.entry->resolved();
  if (holder.kind != map) return replace(*reached.parent, *reached.entry, nested(route, reached.steps, value));
  add(holder, std::string::npos, yaml_word(std::get<std::string>(route[reached.steps])) + ":",
      nested(route, reached.steps + 1, value));
}

void YamlText::insert(const Route& route, std::size_t index, std::string_view value) {
  if (const Node* holder = find(route); count_in(holder) != 0) return add(*holder, index, "-", value);
  set(route, "\n- " + indented(value.substr(is_block_value(value) ? 1 : 0), 2));
}

void YamlText::remove(const Route& route) {
  if (route.empty() || reach(route).steps != route.size()) return;
  write_out_aliases(route, true);
  const Reached reached = reach(route);
  const Node& parent = *reached.parent;
  if (parent.flow || parent.children.size() > 1) return cut(parent, *reached.entry);
  const Node* outer = first_node(*root(), [&](const Node& node) {
    return std::ranges::any_of(node.children, [&](const Node& child) { return &child == &parent; });
  });
  if (outer != nullptr) replace(*outer, parent, parent.kind == map ? "{}" : "[]");
}

void YamlText::rename(const Route& route, std::string_view key) {
  const Reached reached = reach(route);
  if (reached.steps == route.size() && reached.parent != nullptr && reached.parent->kind == map)
    splice(reached.entry->start, reached.entry->key_end, yaml_word(key));
}

}  // namespace supple::editor
