// The rules: run, swing across the gap, and kick the jelly off its ledge.
#pragma once

#include <array>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "supple/world.h"

/// Ends the program with the message of a call that has failed.
void require(const auto& outcome) {
  if (outcome) return;
  std::fprintf(stderr, "%s\n", outcome.error().message.c_str());
  std::exit(1);
}

template <class Value>
supple::Result<Value> checked(supple::Result<Value> result) {
  require(result);
  return result;
}

struct Input {
  float run = 0;      ///< From −1 to 1.
  bool jump = false;  ///< Keep it held to hang on to the rope.
};

class Game {
 public:
  /// Their tops are at the height of zero.
  static constexpr std::array<supple::Box, 2> ledges = {
      {{{-8, -3, -0.55F}, {0, 0, 0.55F}}, {{4.6F, -3, -0.55F}, {10, 0, 0.55F}}}};
  static constexpr supple::DVec3 hook = {2, 6.1, 0};

  /// All that the game itself must keep to go back in time.
  struct Player {
    supple::plugin::ObjectState object = {{{-5, 0, 0}}};
    float heading = 90;  ///< Degrees about Y.
    double stride = 0;   ///< Seconds into the animation.
    bool grounded = true;
    bool jump_held = false;
    supple::plugin::ComponentId weight;  ///< While it swings, as is the next.
    supple::plugin::ComponentId grip;
  };

  struct Prop {
    supple::plugin::Prefab prefab;
    supple::plugin::ComponentId placed;
  };

  /// `data` is Supple's folder of blueprints and assets, and `props` holds the game's own scenes.
  Game(supple::plugin::Module module, const std::string& data, const std::string& props_folder);
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;
  ~Game() = default;

  /// A frame of any length.
  void update(Input input, double seconds);
  void restart();
  /// What a good player would press now.
  Input hint() const;
  bool won() const { return won_; }

  supple::plugin::World world;
  supple::Character character;
  std::vector<supple::Transform> joints;
  Player player;
  supple::plugin::ComponentId cape;
  supple::plugin::ComponentId rope;
  supple::plugin::ComponentId jelly;
  std::vector<Prop> props;

 private:
  void run_and_fall(Input input, float dt);
  void reach_for_rope();
  void swing(Input input, float dt);
  void pose_figure(float dt);

  supple::plugin::ComponentId figure_;
  supple::Snapshot start_;
  bool won_ = false;
};
