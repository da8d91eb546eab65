// What an actor knows of the things that it touches.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "constraint_type.h"
#include "tile_contacts.h"
#include "touch_list.h"

namespace supple {

class ClusterSearch;
class SurfaceContact;
struct ClusterGraph;

/// As `w` in `support_moves`: the particle rests on its support through other layers.
inline constexpr float through_cloth = -1;

struct ActorContacts : Feature<ActorContacts> {
  /// The slots that do not meet a collider, in rising order.
  std::span<const std::uint32_t> exempt_from(ColliderId collider) const;

  /// Call when its data changes.
  void forget_clusters() {
    own_graph.reset();
    self_search.reset();
  }

  void on_start(Actor& actor, const Pose& pose);
  void on_recover(Actor& actor);
  void hash_into(const Actor& actor, Hasher& hasher) const;

  /// A chain makes its own contacts. The usual passes would undo its work, so they take this share of each radius, and
  /// stop only what it has missed.
  static constexpr float guard_share = 0.94F;
  std::vector<float> guard_radii;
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
  /// Of a cloth that collides with itself. See self_watch.h.
  float self_contact_time = 0;
  std::vector<Float4> settled_at;  ///< Where a heap was when it began to be calm.
  bool is_watched = false;
  std::shared_ptr<ClusterSearch> self_search;
  std::uint32_t watched_revision = no_index;
  std::shared_ptr<const ClusterGraph> own_graph;  ///< Made if its data has none, and dropped when that changes.
  bool is_tangled = false;                        ///< Its island was, in the last step. Only the CPU can heal that.
  std::vector<Touching> touches;                  ///< In this step, if it reports them.
  std::vector<float> wetness;                     ///< For cloth: the mass of fluid that lies on each particle.
};

}  // namespace supple
