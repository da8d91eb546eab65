// Uses what a reader gave, as a game would, and checks that it is sound.
#pragma once

#include <stdexcept>
#include <string>

#include "supple/saving.h"
#include "supple/scene.h"

namespace supple::fuzz {

inline void expect(bool holds, const std::string& promise) {
  if (!holds) throw std::logic_error(promise);
}

/// Whether it was read. A refusal must name a file.
template <class T>
bool was_read(const Result<T>& result) {
  if (result) return true;
  expect(result.error().code == ErrorCode::bad_file && result.error().message.find(':') != std::string::npos,
         "a refusal names its file: " + result.error().message);
  return false;
}

/// These take two short steps, unless it is too large for that to be quick, and draw each actor.
void exercise(const Cooked& cooked);
/// Returns the solver that it stepped.
std::optional<Solver> exercise(const Scene& scene);
void exercise_as_prefab(const Scene& scene);
void exercise(const Snapshot& snapshot);
/// Cooks it as cloth.
void exercise(const Mesh& mesh);
void exercise(const Character& character);

}  // namespace supple::fuzz
