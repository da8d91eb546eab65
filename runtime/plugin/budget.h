// Picks each actor's level of detail so that a tick stays within its time.
#pragma once

#include <optional>
#include <vector>

#include "component.h"

namespace supple::plugin {

/// At level zero an actor has the detail that the game gave it, and at this one it is not simulated.
inline constexpr std::uint32_t lowest_level = 8;

/// An actor's cost is taken to go with its particles and its substeps. What one of those takes is measured, so whatever
/// else the step does is spread over them.
class Budget {
 public:
  void set(std::optional<float> milliseconds);
  bool is_set() const { return milliseconds_.has_value(); }
  /// What a step has taken.
  void spend(double milliseconds);
  /// Before each step. Ten times a second, it moves each actor at most one level.
  void keep(Solver& solver, ComponentTable& components, double seconds);
  /// Call when levels may have come from elsewhere.
  void look_again() { has_lowered_ = true; }

 private:
  struct Claim {
    Component* actor;
    double particles;
    bool has_skin;
    std::uint32_t level;
  };
  struct Cut {
    bool stops;  // It would no longer be simulated.
    float rank;
    std::uint32_t claim;
    auto operator<=>(const Cut&) const = default;  // NOLINT(modernize-use-nullptr): a fault of clang-tidy 14.
  };

  void list_claims(Solver& solver, ComponentTable& components);
  void share_out(int substeps);

  std::optional<float> milliseconds_;
  bool has_lowered_ = false;
  double waited_ = 0;  // s
  std::vector<double> spent_;
  double unit_cost_ = 0;  // ms
  double allowed_ = 0;    // Units.
  std::vector<Claim> claims_;
  std::vector<Cut> cuts_;
};

}  // namespace supple::plugin
