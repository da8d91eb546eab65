// Carries an actor's state over to data that has other particles.
#pragma once

#include <span>

#include "actor.h"

namespace supple {

/// Where a new slot comes from: `share` of the way from one old slot to another.
struct Source {
  std::uint32_t a;
  std::uint32_t b;
  float share = 0;

  /// It is that particle, or a copy, and takes its groups and attachments.
  bool inherits() const { return a == b; }
};

template <class T>
void resample(std::vector<T>& values, std::span<const Source> sources, auto&& mix) {
  if (values.empty()) return;
  std::vector<T> result;
  result.reserve(sources.size());
  for (const auto [a, b, share] : sources) result.push_back(a == b ? values[a] : mix(values[a], values[b], share));
  values.swap(result);
}

/// For each old slot, the new ones that inherit from it.
Buckets<> heirs_of(std::span<const Source> sources, std::size_t old_count);

/// Between steps, once the actor's data has been changed. A particle that is attached or stitched must have an heir.
void renumber(Actor& actor, std::span<const Source> sources);

}  // namespace supple
