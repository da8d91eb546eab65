// One scene, as Supple and its peers each simulate it.
#pragma once

#include <memory>
#include <optional>

#include "scenes.h"

namespace supple::bench {

inline constexpr int substeps = 10;
inline constexpr float frame_time = 1.0F / 60;

struct ClothScene {
  Blueprint blueprint;
  int copies = 1;
  /// The group that is held, if any.
  const char* held = "near";

  /// The blueprint's mesh is where the cloth starts. These are static, and stand at the origin.
  bool floor = false;
  float ball_radius = 0;
  std::optional<Mesh> statue;
  int substeps = bench::substeps;  ///< For Supple and Jolt.
  bool has_levels = true;

  /// Far enough apart never to touch.
  static DVec3 place(int copy) { return {copy % 16 * 4.0, 0, (copy - copy % 16) / 4.0}; }
};

class Engine {
 public:
  virtual ~Engine() = default;
  virtual void step() = 0;
  /// Of the first copy.
  virtual testing::Points points() const = 0;
  /// Null for a peer.
  virtual Solver* own_solver() { return nullptr; }
};

/// Each particle's, as Supple works them out, so that every engine moves the same masses.
std::vector<float> inverse_masses(const ClothScene& scene);

std::unique_ptr<Engine> make_supple(const ClothScene& scene, int threads);
/// Bullet spends its passes as iterations of one step. As substeps of one iteration each, these sheets blow up.
std::unique_ptr<Engine> make_bullet(const ClothScene& scene);
std::unique_ptr<Engine> make_jolt(const ClothScene& scene);

}  // namespace supple::bench
