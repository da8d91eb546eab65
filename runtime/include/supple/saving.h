// Cooked blueprints and whole solvers as bytes. The same bytes open on every platform, and in every later release.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "supple/cooking.h"
#include "supple/result.h"
#include "supple/scene.h"

namespace supple {

namespace plugin {
class World;
}

std::vector<std::byte> cooked_bytes(const Cooked& cooked);
/// By its first bytes alone.
bool is_cooked(std::span<const std::byte> bytes);
/// Bytes that are cut short, damaged, wrong or from a newer release fail with `bad_file`, in a message that starts
/// with `name`. The result keeps no hold on `bytes`.
Result<Cooked> read_cooked(std::span<const std::byte> bytes, std::string_view name);

/// What a prefab needs of a scene: all but its settings, its script, its characters' meshes and animations, and
/// colours.
std::vector<std::byte> prefab_bytes(const Scene& scene);
/// By its first bytes alone.
bool is_prefab(std::span<const std::byte> bytes);
/// Fails as `read_cooked` does.
Result<Scene> read_prefab(std::span<const std::byte> bytes, std::string_view name);

/// Everything in a solver at one moment: see `Solver::save`. It shares blueprints, shapes and levels with the solver,
/// and may outlive it. Saving into the same one again reuses its memory.
class Snapshot {
 public:
  Snapshot();
  Snapshot(Snapshot&& other) noexcept;
  Snapshot& operator=(Snapshot&& other) noexcept;
  ~Snapshot();

  /// Whether nothing has been saved into it.
  bool empty() const { return contents_ == nullptr; }

  /// The game's own. A solver neither reads nor changes them, and they are kept in the snapshot's bytes.
  std::vector<std::byte> user;

 private:
  friend class Solver;
  friend class plugin::World;
  friend std::vector<std::byte> snapshot_bytes(const Snapshot& snapshot);
  friend Result<Snapshot> read_snapshot(std::span<const std::byte> bytes, std::string_view name);
  struct Contents;
  std::unique_ptr<Contents> contents_;
};

/// They hold each blueprint, shape and level once, and need no other file.
std::vector<std::byte> snapshot_bytes(const Snapshot& snapshot);
/// By its first bytes alone.
bool is_snapshot(std::span<const std::byte> bytes);
/// Fails as `read_cooked` does.
Result<Snapshot> read_snapshot(std::span<const std::byte> bytes, std::string_view name);

}  // namespace supple
