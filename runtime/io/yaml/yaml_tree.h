// YAML as a tree that remembers where everything was written, within limits that keep any file quick to read.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "supple/files/problems.h"

namespace supple {

struct YamlNode {
  enum class Kind { null, scalar, list, map };
  struct Entry {
    const YamlNode* key;
    const YamlNode* value;
  };

  Kind kind = Kind::null;
  Place place;
  std::string text;
  std::vector<const YamlNode*> items;
  std::vector<Entry> entries;  ///< No two with the same key.
  std::size_t weight = 1;      ///< Its nodes and text, with aliases written out.
  std::size_t depth = 0;       ///< The levels below it, likewise.
};

class YamlTree {
 public:
  YamlTree(const std::string& text, const std::filesystem::path& file, Problems& problems);

  /// Null if the text is not YAML, or is empty. That has been reported.
  const YamlNode* root() const { return root_; }

 private:
  std::deque<YamlNode> nodes_;
  const YamlNode* root_ = nullptr;
};

}  // namespace supple
