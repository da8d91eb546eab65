// One simulated thing: its particles, and the working memory of its constraints.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "bundle.h"
#include "cooked_data.h"
#include "hasher.h"
#include "integration.h"
#include "program.h"
#include "skinning.h"
#include "softbody.h"
#include "strand_state.h"
#include "supple/solver.h"
#include "tile_contacts.h"
#include "volume.h"

namespace supple {

struct Attachment;
struct Fluid;
struct StitchBatch;
class SurfaceContact;

struct TensionScratch {
  struct Load {
    Edge edge;
    float force;  ///< N
  };

  std::vector<Load> loads;
  std::vector<Float4> positions;
  std::vector<Float4> frozen;
  std::vector<Float4> orientations;
  std::vector<Float4> frozen_orientations;
  std::vector<float> multipliers;
};

/// Arrays are by slot. Those that the settings do not call for stay empty.
struct Actor {
  Actor(const Cooked& source, const ActorDefinition& definition);

  const CookedData& data() const { return cooked.data(); }
  const Constraints& constraints() const { return properties.constraints; }
  const TetherSet& tethers() const { return data().tethers.layers.empty() ? own_tethers : data().tethers; }
  DVec3 world_position(std::uint32_t slot) const { return origin + widen(positions[slot].xyz()); }
  /// Whether its island's chain solves it in this step.
  bool is_chained() const { return (types & mask_of(ConstraintType::chain)) != 0 && !state.paused; }
  /// A copy of its data that it alone uses, made at the first call, and again if `afresh`. It has no tethers, and a
  /// strand's has no mesh.
  CookedData& own_data(bool afresh = false);

  /// Takes data that has the same particles, and that nothing else uses.
  void take_data(const std::shared_ptr<CookedData>& data);

  /// The slots that do not meet a collider, in rising order.
  std::span<const std::uint32_t> exempt_from(ColliderId collider) const;
  const std::vector<float>& contact_radii() const { return guard_radii.empty() ? radii : guard_radii; }

  void set_properties(const ActorProperties& changed);
  void set_guarded(bool guarded);
  /// Takes its inverse masses and radii from its data.
  void weigh();
  /// Counts the attachments that hold a particle exactly. While there is one, its inverse mass is zero.
  void hold(std::uint32_t slot, bool held);
  void wake();
  void fall_asleep();
  /// By the rigid motion that takes `from` to `to`. The first leaves its skin and its frame where they are.
  void carry_particles(const Pose& from, const Pose& to);
  void carry(const Pose& from, const Pose& to);
  /// Takes the stretch out of its edges, and leaves its velocities alone.
  void ease_strain(const Kernels& kernels, int sweeps);
  Vec3 mean_velocity() const;
  /// The share of the solver's wind that it feels.
  float exposure() const { return frame ? wind_scale * frame->exposure : wind_scale; }
  /// Gravity, and the part of damping that does not depend on a particle's velocity. Damping acts against its bearer,
  /// or with none against the air.
  Vec3 acceleration(const StepContext& context) const {
    const Vec3 rest = bearer_velocity.value_or(frame ? Vec3{} : context.settings.wind.velocity * wind_scale);
    return context.settings.gravity + rest * ((1 - uniforms.decay) / context.substep);
  }
  /// Whether it stands still, because the game has paused it or because it is resting.
  bool is_halted() const { return skin ? skin->paused_by_game : state.paused; }
  /// Of all its tiles in the step that has run and is not yet finished. Nothing if it blew up.
  std::optional<Motion> motion() const;
  /// Undoes that step.
  void rewind();
  bool has_blown_up() const;
  /// After a blow-up has been undone: brings it to rest, and forgets what that may have spoilt.
  void recover();
  /// Takes in the tiles' `motions`: updates the bounds, and moves the origin after them. Returns the furthest that a
  /// particle moved along an axis. It must not have blown up.
  float finish_step();
  /// Call when particles are given a speed from outside, m/s.
  void expect_speed(Vec3 velocity) {
    speed_given += std::max({std::abs(velocity.x), std::abs(velocity.y), std::abs(velocity.z)});
  }
  void add_to(Hasher& hasher) const;
  /// A crowd of small actors does not stay in the cache, so a loop over them asks for each a little before it needs it,
  /// and then for the small things that it points to.
  void fetch() const;
  void fetch_parts() const;

  Cooked cooked;
  ActorProperties properties;
  ActorId id;
  Filter filter;
  bool report_contacts = false;
  /// Equal for instances of one blueprint, in every process.
  std::uint64_t blueprint_hash = 0;
  /// Rises whenever what is known of its contacts is out of date.
  std::uint32_t revision = 0;
  std::uint64_t stamp = 0;    ///< The last search for islands that took it in.
  std::size_t island = 0;     ///< Its number in that search.
  std::size_t listed_at = 0;  ///< In the order of the `IslandFinder`.
  ActorState state;
  float calm_time = 0;  ///< Seconds for which it has been slow enough to sleep.
  std::vector<Attachment*> attachments;
  bool has_let_go = false;  ///< An attachment that is not in that list may still name it.
  std::vector<StitchBatch*> stitch_batches;
  TypeMask types = 0;  ///< The constraint types that it takes part in during this step.
  ActorUniforms uniforms;
  std::optional<Vec3> bearer_velocity;  ///< In this step, if anything bears it.
  // Each is null for an actor that is not one, or has none.
  std::unique_ptr<Strand> strand;
  std::unique_ptr<Softbody> softbody;
  std::unique_ptr<Skin> skin;
  std::unique_ptr<MovingFrame> frame;
  Detail detail;
  float wind_scale = 1;
  bool rejoining = false;  ///< It has yet to catch up with what bears it, after a halt.
  bool sits_out = false;   ///< It is paused while mirrors catch up with their host.
  /// A fluid's particles are in its pool. It has none here, and is in no island.
  Fluid* fluid = nullptr;
  std::vector<float> wetness;    ///< For cloth: the mass of fluid that lies on each particle.
  std::vector<TearEvent> tears;  ///< Those that have yet to be reported.
  std::unique_ptr<TensionScratch> tension_scratch;

  /// Particles are floats about this point, which follows them. In world space, a particle 1 km out would not fall.
  DVec3 origin;
  Box bounds;        ///< Of the particles' centres, about `origin`.
  float travel = 0;  ///< The furthest that a particle moved along an axis in the last step.
  float speed_given = 0;
  Box swept_bounds;  ///< Where its particles are expected to stay in this step.
  WorldBox place;    ///< That in the world, with its thickness.
  /// Its box in the broad phase, with room to spare, and whether that is known to meet no other actor's.
  WorldBox fat_bounds;
  bool alone = false;
  std::vector<Float4> positions;
  std::vector<Float4> previous;
  std::vector<Float4> velocities;
  std::vector<Float4> starts;  ///< The positions at the start of the step.
  std::vector<Float4> start_velocities;
  std::vector<float> radii;
  float largest_radius = 0;
  /// A chain makes its own contacts. The usual passes would undo its work, so they take this share of each radius, and
  /// stop only what it has missed.
  static constexpr float guard_share = 0.94F;
  std::vector<float> guard_radii;
  std::vector<std::uint32_t> holds;
  std::vector<Motion> motions;  ///< By tile.

  std::vector<Float4> accelerations;
  std::vector<Float4> air;
  std::vector<Float4> plates;
  std::vector<Float4> normals;
  std::vector<Float4> frozen;
  std::vector<float> distance_multipliers;
  std::vector<float> bend_multipliers;

  std::vector<TileContacts> contacts;  ///< By tile.
  std::vector<Float4> kicks;
  // Among bodies. The first two are as `ContactSweep` has them, and `Coupling` marks particles in the third.
  std::vector<Float4> supports;
  std::vector<Float4> support_moves;
  std::vector<std::uint32_t> claims;

  /// The slots that do not meet a collider that it is attached to.
  struct Exemption {
    static constexpr float untouchable = -1e9F;  ///< The radius that kernels are given for them.
    static std::uint64_t key_for(ColliderId id) { return std::uint64_t{id.index} << 32 | id.generation; }
    std::uint64_t key() const { return key_for(collider); }

    ColliderId collider;
    std::vector<std::uint32_t> slots;
    std::vector<float> radii;  ///< Only in the first release's snapshots, from which `slots` are made.
  };
  std::vector<Exemption> exemptions;  ///< In the order of their handles.
  std::vector<float> masked_radii;    ///< For `ExemptRadii`.
  bool exemptions_stale = false;
  /// Slots that were exempt when their attachment ended. They stay so until they are clear of the collider.
  std::vector<std::pair<ColliderId, std::vector<std::uint32_t>>> leaving;
  /// That of its island, if it is the island's first actor.
  std::shared_ptr<SurfaceContact> surface_contact;
  std::vector<Touching> touches;  ///< In this step, if it reports them.

  TetherSet own_tethers;
  bool tethers_stale = false;
  std::vector<Float4> anchors;
  std::array<std::vector<float>, 2> tether_multipliers;

  struct Piece {
    double target = 0;  ///< Follows the pressure at a bounded rate, so that a change launches nothing.
    double multiplier = 0;
    double start_target = 0;
  };
  std::vector<Piece> pieces;
  std::vector<PieceSums> piece_sums;  ///< By tile.
  std::vector<Inflation> inflations;  ///< By tile.

 private:
  friend struct Saved;
  explicit Actor(Cooked blank) : cooked(std::move(blank)) {}

  float inverse_mass(std::uint32_t slot) const;

  std::shared_ptr<CookedData> own_data_;
};

}  // namespace supple
