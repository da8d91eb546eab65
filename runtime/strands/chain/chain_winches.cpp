#include "chain_winches.h"

#include <algorithm>

#include "rest_length_update.h"

namespace supple {

void ChainWinches::load(const StepContext& context, std::span<Actor* const> strands, const ChainSegments& segments) {
  const double squared = double{context.substep} * double{context.substep};
  hauls_.clear();
  for (Actor* actor : strands) {
    for (RunningWinch& winch : actor->strand->winches) {
      const auto [slot, fed] = winch.last_fed;
      if (!(fed < 0)) continue;
      hauls_.push_back({actor, &winch, segments.find(*actor, slot), double{winch.max_force} * squared,
                        std::min(double{winch.acceleration} * squared, double{-fed})});
    }
  }
}

bool ChainWinches::review(ChainSegments& segments) {
  bool changed = false;
  for (Haul& haul : hauls_) {
    const double tension = segments.tension(haul.segment);
    if (haul.is_settled || (haul.slip == 0 && !(tension > haul.most_tension))) continue;
    double slip = haul.trial;
    if (haul.slip == 0) {
      haul.first_tension = tension;
    } else {
      const double relief = std::max(haul.first_tension - tension, 1e-30);
      slip = std::min(slip * (haul.first_tension - haul.most_tension) / relief, double{-haul.winch->last_fed.second});
      haul.is_settled = true;
    }
    if (slip == haul.slip) continue;
    segments.lengthen(haul.segment, slip - std::exchange(haul.slip, slip));
    changed = true;
  }
  return changed;
}

void ChainWinches::store(const StepContext& context) const {
  for (const Haul& haul : hauls_) {
    if (haul.slip > 0) slip_back(context, *haul.actor, *haul.winch, static_cast<float>(haul.slip));
  }
}

}  // namespace supple
