// What the fuzzer does with an input, for each reader. The tests replay inputs through the same code.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace supple::fuzz {

struct Target {
  std::string_view name;
  /// Reads the input, and uses what it gets. Returns whether it was accepted, and throws if a promise was broken.
  bool (*run)(std::string_view input);
  /// Sound inputs, made from the project's own files.
  std::vector<std::string> (*seeds)();
  bool is_text = false;
  /// Whether a small, sound input may ask for a great deal of memory.
  bool may_ask_much = false;
};

std::span<const Target> targets();

}  // namespace supple::fuzz
