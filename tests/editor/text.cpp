// Editing YAML in place.
#include "workbench.h"
#include "yaml_tree.h"
#include "yaml_words.h"

namespace {

constexpr std::size_t first_item = 0;

const std::string untidy_yaml = R"(--- # a start
# Above.
format: 1
Solver:
    rate:   60     # a comment
    wind: {velocity: [1, 0,
       0], gust: 2}   # in brackets

actors:
- name: "a # b"
  color: &paint [1, 0, 0]
  blueprint: &panel
    type: cloth   # inside
    empty:
-   name: 'it''s'
    color: *paint
    blueprint: *panel
- {name: c, list: [], blueprint: {<<: *panel, radius: 1}}
last: [a, [b, c], {d: e}]
# Below.
)";

// What yaml-cpp makes of a text, in the form of `flow_text`.
std::string as_parsed(const YamlNode& node) {
  std::string text;
  for (const YamlNode* item : node.items) text += (text.empty() ? "" : ", ") + as_parsed(*item);
  for (const auto& [key, value] : node.entries)
    text += (text.empty() ? "" : ", ") + yaml_word(key->text) + ": " + as_parsed(*value);
  if (node.kind == YamlNode::Kind::scalar) return yaml_word(node.text);
  return node.kind == YamlNode::Kind::list  ? "[" + text + "]"
         : node.kind == YamlNode::Kind::map ? "{" + text + "}"
                                            : "";
}

std::string as_parsed(const std::string& text) {
  Problems problems;
  const YamlTree tree(text, "file", problems);
  INFO(text << problems.error().message);
  REQUIRE(problems.count() == 0);
  return as_parsed(*tree.root());
}

std::string edited(const std::function<void(YamlText&)>& change) {
  YamlText text(untidy_yaml);
  change(text);
  return text.text();
}

}  // namespace

TEST_CASE("Changing a value changes nothing else in the text") {
  CHECK(edited([](YamlText& t) { t.set({"solver", "rate"}, "120"); }) == replaced(untidy_yaml, "60 ", "120"));
  CHECK(edited([](YamlText& t) { t.set({"solver", "wind", "gust"}, "3"); }) == replaced(untidy_yaml, "2}", "3}"));
  CHECK(edited([](YamlText& t) {
          t.set({"solver", "sleep"}, "no");
        }) == replaced(untidy_yaml, "brackets\n", "brackets\n    sleep: no\n"));
  CHECK(edited([](YamlText& t) { t.remove({"solver", "wind", "gust"}); }) == replaced(untidy_yaml, ", gust: 2", ""));
  CHECK(edited([](YamlText& t) { t.rename({"last"}, "a: b"); }) == replaced(untidy_yaml, "last:", "\"a: b\":"));
}

TEST_CASE("An edit through an alias changes what the alias names, and one of the alias replaces it") {
  static constexpr std::size_t second = 1;
  CHECK(edited([](YamlText& t) {
          t.set({"actors", second, "blueprint", "type"}, "ropes");
        }) == replaced(untidy_yaml, "cloth", "ropes"));
  CHECK(edited([](YamlText& t) { t.set({"actors", second, "color"}, "1"); }) == replaced(untidy_yaml, "*paint", "1"));
  YamlText text(untidy_yaml);
  text.remove({"actors", first_item});
  CHECK(word_in(text.find({"actors", first_item, "name"})) == "it's");
  CHECK(word_in(text.find({"actors", second, "blueprint", "type"})) == "cloth");
  CHECK(vector_in(text.find({"actors", first_item, "color"})) == DVec3{1, 0, 0});
}

TEST_CASE("After random edits the text means to the reader what it means to the editor") {
  std::mt19937 random(GENERATE(range(0U, 30U)));
  const std::vector<std::string> values = {
      "7", "[1, 2]", "{}", yaml_word("x: \"y\" #\\\n"), "\np: 1\nq:\n  - 2\n  - r: 3", "\n- 1\n- 2"};
  YamlText text(untidy_yaml);
  for (int edit = 0; edit < 25; ++edit) {
    Route route;
    for (const Node* node = text.root(); !node->children.empty() && (route.empty() || random() % 3 != 0);) {
      const std::size_t index = random() % node->children.size();
      if (node->children[index].key == "<<") break;
      route.push_back(node->kind == Node::Kind::map ? Step(node->children[index].key) : Step(index));
      node = &node->children[index].resolved();
    }
    const std::string& value = values[random() % values.size()];
    const std::string meant = as_parsed("v: " + indented(value, 2));
    const std::size_t items = count_in(text.find(route));
    INFO(text.text() << "gets " << value);
    if (const auto kind = random() % 4; kind == 0 && text.root()->children.size() > 2) {
      const std::string before = text.text();
      text.remove(route);
      CHECK(text.text() != before);
    } else {
      if (kind == 1 && items != 0) {
        const std::size_t index = random() % (items + 1);
        text.insert(route, index, value);
        route.emplace_back(index);
      } else {
        if (kind == 2 && items == 0) route = route / "new" / "key";
        text.set(route, value);
      }
      REQUIRE(text.find(route) != nullptr);
      CHECK("{v: " + text.flow_text(*text.find(route)) + "}" == meant);
    }
    if (!has(text.text(), "*panel,")) CHECK(as_parsed(text.flow_text(*text.root())) == as_parsed(text.text()));
  }
}

TEST_CASE("A damaged text is outlined or refused, and never read past its end") {
  std::mt19937 random(1);
  int outlined = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    std::string damaged = untidy_yaml.substr(0, 1 + random() % untidy_yaml.size());
    damaged[random() % damaged.size()] = "[]{}:,&*#\"'\n -\\"[random() % 15];
    YamlText text(damaged);
    if (text.root() == nullptr) continue;
    ++outlined;
    text.set({"solver", "rate"}, "5");
    text.remove({"actors", first_item});
    REQUIRE(text.root() != nullptr);
    CHECK(text.root()->end <= text.text().size());
  }
  CHECK(outlined > 200);
  CHECK(YamlText("a: " + std::string(100000, '[')).root() == nullptr);
}

TEST_CASE("Numbers are written as people write them") {
  CHECK(yaml_vector(DVec3{0.1 + 0.2, -0.0, 2e9}) == "[0.3, 0, 2e9]");
  CHECK(yaml_vector(DVec3{1e-5, 12345.6789, 1234567}) == "[1e-5, 12345.6789, 1234567]");
}

TEST_CASE("An outline finds values past any letters, long lists and scalars of several lines") {
  std::string numbers = "[0";
  for (int i = 1; i < 100; ++i) numbers += ", " + std::to_string(i);
  numbers += "]";
  const std::string head = "name: 布 é 🧵\n\t# a note \xe9\f\xc2\x85 a: b\nmap: " + numbers + "\nwords: \"" +
                           (GENERATE(false, true) ? numbers : "a\n  b") + "\"\nstory: |\n  one\n  two\n\n";
  YamlText text(head + "size: 1  # é\n");
  REQUIRE(text.root() != nullptr);
  CHECK(word_in(text.find({"name"})) == "布 é 🧵");
  CHECK(text.numbers(text.find({"map"})).size() == 100);
  const std::string words = word_in(text.find({"words"}));
  CHECK((words == numbers || words == "a b"));
  CHECK(word_in(text.find({"story"})) == "one\ntwo\n");
  text.set({"size"}, "2");
  CHECK(text.text() == head + "size: 2  # é\n");
}
