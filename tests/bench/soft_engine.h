// The scenes of characters and softbodies, as Supple and its peers each simulate them.
#pragma once

#include "engine.h"
#include "figures.h"

namespace supple::bench {

/// Walkers in rows, each at its own point of the stride.
struct CrowdScene {
  static constexpr int count = 100;
  static Pose root_at(int walker, double time) {
    return {{walker % 10 * 3.0, 0, (walker - walker % 10) * 0.3 + 1.5 * time}};
  }

  Character character = testing::mannequin();
  std::vector<JointCapsule> capsules = testing::must(fit_capsules(character.mesh, 8));
  Blueprint cape = testing::cape();
  /// For the next step. The benchmark moves them on outside the time that it takes.
  double time = 0;
  std::vector<std::vector<Transform>> joints;

  void move_to(double moment) {
    time = moment;
    joints.clear();
    for (int walker = 0; walker < count; ++walker)
      joints.push_back(testing::stride_of(character, time + walker * 0.37));
  }
};

/// Cubes with 8 × 8 × 8 particles, or in Supple as many, that fall onto a floor.
struct CubeScene {
  static constexpr int count = 50;
  static constexpr int across = 8;
  static constexpr float side = 0.7F;
  static constexpr float mass = 1000 * side * side * side;
  static Vec3 place(int cube) { return narrow({cube % 10 * 3.0, 0.8 + cube % 7 * 0.1, (cube - cube % 10) * 0.3}); }
};

/// The scene must outlive it. A step includes taking the pose.
std::unique_ptr<Engine> make_jolt(const CrowdScene& scene);
std::unique_ptr<Engine> make_jolt_cubes();
std::unique_ptr<Engine> make_bullet_cubes();

}  // namespace supple::bench
