// Turns a blueprint into the data that actors run on.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "supple/blueprint.h"
#include "supple/result.h"
#include "supple/settings.h"
#include "supple/transform.h"

namespace supple {

struct CookedData;

/// Joins two particles that a constraint acts on, for an editor to draw.
struct ConstraintLine {
  std::uint32_t a;
  std::uint32_t b;
  /// Equal for those that are solved together: in a tile, or in a small actor in one vector.
  std::uint32_t batch;
};

/// The way that the warp runs in a triangle of particles a, b and c: along (b − a) × `mix.x` + (c − a) × `mix.y`.
struct Warp {
  std::array<std::uint32_t, 3> corners;
  Vec2 mix;
};

/// Immutable, cheap to copy and safe to share between threads and solvers. Actors and surfaces keep it alive.
///
/// A cloth's particles are numbered by the first use of each position in the mesh's vertex list, a path's from start to
/// end, and bones' as they are listed. A softbody's outer particles come before its inner ones.
class Cooked {
 public:
  explicit Cooked(std::shared_ptr<const CookedData> data) : data_(std::move(data)) {}

  ActorType type() const;
  std::uint32_t particle_count() const;
  std::uint32_t triangle_count() const;
  /// In the blueprint's space. `particle` must be below `particle_count()`.
  Vec3 rest_position(std::uint32_t particle) const;
  /// Its particles. `index` must be below `triangle_count()`.
  std::array<std::uint32_t, 3> triangle(std::uint32_t index) const;
  /// The particle from which a strand's segment comes to this one, or `no_index`.
  std::uint32_t segment_start(std::uint32_t particle) const;
  /// Empty for a type that it was not cooked with, or that does not join particles.
  std::vector<ConstraintLine> lines(ConstraintType type) const;
  /// One for each triangle, if it has a `weave`.
  std::vector<Warp> warps() const;
  /// Where plain skinning puts a particle, given a matrix for each of `joints()`. Nothing for any other number of them.
  std::optional<Vec3> skinned_position(std::uint32_t particle, std::span<const Transform> matrices) const;
  /// The particle at one of the mesh's vertices, or `no_index` if no face uses it. If `drives_mesh`, the nearest.
  std::uint32_t particle_at_vertex(std::uint32_t vertex) const;
  /// Whether the mesh follows particles that are not its vertices, as a softbody's or a proxy's does.
  bool drives_mesh() const;
  /// The joints that `Solver::pose_skin` takes, in order. Empty if it has no weights.
  const std::vector<std::string>& joints() const;
  /// The metres for each unit of the mesh that `fit` or `scale` gave.
  float scale() const;
  /// Between the particles of a softbody or a strand, m. Zero for cloth.
  float spacing() const;
  Box bounds() const;
  const ActorProperties& properties() const;
  /// A group's particles, in rising order. The error for an unknown name gives the nearest known one.
  Result<std::span<const std::uint32_t>> group(std::string_view name) const;
  /// One sentence for each kind of flaw that cooking found in the mesh, and what it did.
  const std::vector<std::string>& repairs() const;

  /// A copy that is `scale` times as large, from 0.01 to 100, and with `mirrored` reflected along X. Its material is
  /// scaled too, so that it hangs in the same shape. Instances that share one copy are faster than those that do not.
  /// A skin still takes the joints of the character as it was cooked.
  Result<Cooked> scaled(float scale, bool mirrored = false) const;
  /// What that has made of it, since it was cooked.
  float instance_scale() const;
  bool is_mirrored() const;

  /// For the runtime's own use.
  const CookedData& data() const { return *data_; }

 private:
  std::shared_ptr<const CookedData> data_;
};

/// A pure function: the same blueprint gives the same bits on every CPU. Safe to call on any thread.
Result<Cooked> cook(const Blueprint& blueprint);

}  // namespace supple
