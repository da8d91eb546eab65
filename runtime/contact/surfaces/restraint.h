// How an island whose surface contact runs out of work makes the next steps cheaper.
#pragma once

#include <algorithm>

namespace supple {

struct Restraint {
  static constexpr int most_thinning = 3;
  static constexpr int most_holding = 4;
  static constexpr int hopeless = 10;
  static constexpr int steps_to_thicken = 20;

  struct Overrun {
    bool was_pinched;
    bool in_first_substep;
    bool in_first_search;
  };

  /// Of every thickness.
  float scale() const { return 1 / static_cast<float>(1 << thinning); }
  /// The share of its own move that a point keeps.
  float freedom() const { return 1 / static_cast<float>(1 << std::min(holding, most_holding)); }
  /// It is too dense for any search. Rather than stay frozen, it goes without this contact.
  bool has_given_up() const { return holding == hopeless; }

  void note(const Overrun& overrun) {
    easy_steps = 0;
    if ((overrun.was_pinched || holding >= 2) && thinning < most_thinning) {
      ++thinning;
    } else if (overrun.in_first_substep) {
      holding = std::min(holding + 1, overrun.in_first_search ? hopeless : most_holding);
    }
  }
  void note_first_substep_done() { holding = std::clamp(holding - 1, 0, most_holding); }
  /// Returns whether the scale has changed.
  bool note_step(bool was_easy) {
    easy_steps = was_easy && thinning > 0 ? easy_steps + 1 : 0;
    if (easy_steps < steps_to_thicken) return false;
    easy_steps = 0;
    --thinning;
    return true;
  }

  int thinning = 0;  ///< Halvings.
  int holding = 0;
  int easy_steps = 0;
};

}  // namespace supple
