// What a rope, a rod or bones has besides its particles. Arrays are by slot, and a segment's slot is that of its end.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "constraint_type.h"
#include "float4.h"
#include "hasher.h"
#include "link.h"
#include "supple/handle.h"

namespace supple {

struct RunningWinch {
  std::uint32_t slot = 0;
  float wanted_speed = 0;
  std::optional<float> length;
  float acceleration = 0;
  float max_force = 0;
  float speed = 0;
  /// How much more it can reel in and pay out, m.
  float room_in = 0;
  float room_out = 0;
  std::pair<std::uint32_t, float> last_fed;  ///< A segment, and the metres that it gained in this substep.
};

/// What the chain last knew of a contact.
struct WarmContact {
  struct Key {
    std::uint32_t slot;
    std::uint32_t feature;  ///< The other segment's slot. Against a collider, 1 for a segment and 0 for a particle.
    std::uint32_t other;    ///< The index of its handle.
    std::uint32_t member;
    std::uint32_t part;                            ///< `no_index` against a strand.
    auto operator<=>(const Key&) const = default;  // NOLINT(modernize-use-nullptr): a fault of clang-tidy 14.
  };

  Key key;
  float load;  ///< N
  float slip;  ///< In a substep, m.
};

/// The part that a step changes, and that taking it again must start from.
struct StrandMotion {
  bool empty() const { return orientations.empty() && tensions.empty() && winches.empty(); }

  /// Of a rod: the turn from the blueprint's space to the world, and radians a second.
  std::vector<Float4> orientations;
  std::vector<Float4> spins;
  /// With a chain: as they were in the last substep, N. Warm-start contacts are in the order of their keys.
  std::vector<float> tensions;
  std::vector<WarmContact> warm_contacts;
  std::vector<RunningWinch> winches;
  /// With a chain: as they were predicted for the last substep, and how far each segment's length then lagged, m.
  std::vector<Float4> last_velocities;
  std::vector<Float4> last_spins;
  std::vector<float> stretch_lags;
};

struct Strand : StrandMotion {
  /// A rope has no frames of its own, so each piece keeps one for its first particle, and drawn ones follow from that.
  struct Head {
    std::uint32_t slot;
    Quat frame;
  };

  void add_to(Hasher& hasher) const {
    for (const auto* array : {&orientations, &spins}) {
      for (const Float4& item : *array) hasher.add(item);
    }
    for (const float tension : tensions) hasher.add(tension);
    for (const WarmContact& warm : warm_contacts) hasher.add(Vec3{warm.load, warm.slip, 0});
    for (const RunningWinch& winch : winches) hasher.add(winch.speed);
    for (const Head& head : heads) hasher.add(as_float4(head.frame));
  }

  std::vector<Head> heads;
  StrandMotion start;
  /// Whether its links are on their way to a wanted rest shape.
  bool reshaping = false;
  bool late = false;  ///< That shape was wanted by the end of an earlier frame.
  std::vector<Link> start_links;
  std::vector<AttachmentId> root_holds;  ///< Of bones, by slot, once they are posed.

  std::vector<float> mean_tensions;  ///< With a chain: over the last step, N. A rod's count its shear.
  std::uint32_t first_node = 0;      ///< In its island's chain.
  std::vector<Float4> predicted;
  std::vector<Float4> frozen;
  std::array<std::vector<float>, 2> multipliers;
};

struct StrandFeature : Feature<StrandFeature> {
  void on_start(Actor& actor, const Pose& pose);
  void on_rewind(Actor& actor);
  void on_recover(Actor& actor);
  void on_sleep();
  void on_turn(Quat turn);
  void hash_into(const Actor& actor, Hasher& hasher) const;

  std::unique_ptr<Strand> strand;  ///< Null for any other type of actor.
};

}  // namespace supple
