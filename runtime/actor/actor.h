// One simulated thing: its particles, its place in the broad phase, its contacts, and the state of each constraint
// type.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "actor_contacts.h"
#include "broad_phase_entry.h"
#include "bundle.h"
#include "cooked_data.h"
#include "hasher.h"
#include "multilevel.h"
#include "particle_set.h"
#include "program.h"
#include "skinning.h"
#include "stiffness_caps.h"
#include "strand_state.h"
#include "supple/solver.h"

namespace supple {

struct Attachment;
struct StitchBatch;

/// How long a tailored cloth takes to go from the shape of its mesh to its own, s.
inline constexpr float time_to_settle = 0.5F;

struct TensionScratch {
  struct Load {
    Edge edge;
    float force;  ///< N, or for a weave N/m.
    Vec3 thread;  ///< Of a weave: the one that bears it, in the rest shape.
  };

  std::vector<Load> loads;
  std::vector<Float4> positions;
  std::vector<Float4> frozen;
  std::vector<Float4> orientations;
  std::vector<Float4> frozen_orientations;
  std::vector<float> multipliers;
  std::vector<Vec3> threads;  ///< Round each particle of a weave: the multipliers of its warp and weft, and their area.
};

/// What the game has given it and done to it.
struct ActorCore : Feature<ActorCore> {
  Cooked cooked;
  std::shared_ptr<CookedData> own_copy;  ///< As `Actor::own_data` has made it.
  ActorProperties properties;
  ActorId id;
  Filter filter;
  bool report_contacts = false;
  /// Equal for instances of one blueprint, in every process.
  std::uint64_t blueprint_hash = 0;
  /// Rises whenever what is known of its contacts is out of date.
  std::uint32_t revision = 0;
  ActorState state;
  float calm_time = 0;  ///< Seconds for which it has been slow enough to sleep.
  /// How many times the solver's substeps a cloth needs for what it bears, and the seconds until that may fall.
  int load_factor = 1;
  float loaded_time = 0;
  float settling_time = 0;  ///< Seconds for which a tailored cloth is still easing into its own shape.
  float mending_time = 0;   ///< Seconds until a cloth that has torn has its coarse levels back in full.
  Coarseness coarseness;
  std::vector<Attachment*> attachments;
  bool has_let_go = false;  ///< An attachment that is not in that list may still name it.
  std::vector<StitchBatch*> stitch_batches;
  TypeMask types = 0;  ///< The constraint types that it takes part in during this step.
  ActorUniforms uniforms;
  std::optional<Vec3> bearer_velocity;  ///< In this step, if anything bears it.
  std::unique_ptr<MovingFrame> frame;   ///< Null unless it stands in a vehicle.
  Detail detail;
  float wind_scale = 1;
  bool rejoining = false;        ///< It has yet to catch up with what bears it, after a halt.
  bool sits_out = false;         ///< It is paused while mirrors catch up with their host.
  std::vector<TearEvent> tears;  ///< Those that have yet to be reported.
  std::unique_ptr<TensionScratch> tension_scratch;
};

/// They are hashed in this order.
template <class... Types>
using ActorParts = Joined<ActorCore, BroadPhaseEntry, ParticleSet, ActorContacts, typename Types::State...,
                          StrandFeature, MultilevelState>;

/// Arrays are by slot. Those that the settings do not call for stay empty.
struct Actor : ConstraintTypes::Into<ActorParts> {
  Actor(const Cooked& source, const ActorDefinition& definition);

  const CookedData& data() const { return cooked.data(); }
  const Constraints& constraints() const { return properties.constraints; }
  const TetherSet& tethers() const { return data().tethers.layers.empty() ? own_tethers : data().tethers; }
  /// In this step.
  bool uses(ConstraintType type) const { return (types & mask_of(type)) != 0; }
  const std::vector<float>& contact_radii() const { return guard_radii.empty() ? radii : guard_radii; }
  /// Whether its island's chain solves it in this step.
  bool is_chained() const { return uses(ConstraintType::chain) && !state.paused; }
  /// A copy of its data that it alone uses, made at the first call, and again if `afresh`. It has no tethers, and a
  /// strand's has no mesh.
  CookedData& own_data(bool afresh = false);

  /// Takes data that has the same particles, and that nothing else uses.
  void take_data(const std::shared_ptr<CookedData>& data);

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
  /// Undoes the step that has run and is not yet finished.
  void rewind();
  bool has_blown_up() const;
  /// After a blow-up has been undone: brings it to rest, and forgets what that may have spoilt.
  void recover();
  /// Takes in the tiles' `motions`: updates the bounds, and moves the origin after them. Returns the furthest that a
  /// particle moved along an axis. It must not have blown up.
  float finish_step();
  void add_to(Hasher& hasher) const;
  /// A crowd of small actors does not stay in the cache, so a loop over them asks for each a little before it needs it,
  /// and then for the small things that it points to.
  void fetch() const;
  void fetch_parts() const;

 private:
  friend struct Saved;
  explicit Actor(Cooked blank) : Parts{ActorCore{{}, std::move(blank)}} {}

  float inverse_mass(std::uint32_t slot) const;
};

/// What any actor has, a fluid too.
void hash_standing(DVec3 origin, float calm_time, const ActorState& state, Hasher& hasher);

}  // namespace supple
