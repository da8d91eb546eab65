// The contacts in a chain: of its strands with colliders and bodies, of those bodies, and of the strands with each
// other and with softbodies where they are under load.
#pragma once

#include "body_group.h"
#include "burdens.h"
#include "chain_segments.h"
#include "supple/geometry/box_tree.h"

namespace supple {

/// Each is a stiff spring while it is pressed. Friction is a second, whose stiffness is the most force that it can give
/// over the slip that it last had.
class ChainContacts {
 public:
  struct Contact {
    /// How the strand moves over the other in the substep.
    Tie tie;
    DVec3 normal;
    double first_gap;
    double stiffness;
    ContactMaterial material;
    Actor* actor;
    WarmContact::Key key;
    Thing other;
    Actor* other_actor;
    Body* body;
    DVec3 point;  ///< About the chain's origin.
    /// If set, this takes the place of the strand, and `actor`, if there is one, only keeps the warm start.
    Body* owner = nullptr;
    Manifold* manifold = nullptr;

    bool pressed = false;
    double load = 0;
    double slip = 0;
    double drag = 0;
    DVec3 force;
  };

  /// Once a step.
  void begin() { own_warm_contacts_.clear(); }
  /// In chain_search.cpp.
  void find(const StepContext& context, std::span<Actor* const> strands, std::span<Actor* const> actors, int substep,
            ChainNodes& nodes);
  /// Whose contacts with a body count. With `any`, the bodies that it touches join the chain.
  enum class Partners { fixed, in_the_chain, any };
  /// In chain_bodies.cpp.
  void find_for_body(const StepContext& context, BodyGroup& group, Burdens& burdens, Body& body, Partners partners,
                     Actor* keeper, ChainNodes& nodes);
  void note_burdens(const StepContext& context, BodyGroup& group, Burdens& burdens) const;
  /// Starts each from what it carried in the last substep.
  void recall(const StepContext& context);
  void add_to(ChainNodes& nodes);
  void review(const ChainNodes& nodes, Verdict& verdict);
  void store(const StepContext& context, std::span<Actor* const> strands, DVec3 origin);

 private:
  struct Segment {
    Actor* actor;
    std::array<std::uint32_t, 2> slots;
    float radius;
    bool loaded;
    bool sewn;
    bool searches;  // It is loaded, or may be pressed.
  };

  // Resists the rolling of a burden, as friction does its sliding.
  struct Roll {
    Tie tie;
    double drag;
  };

  void add_manifold(const StepContext& context, Body& owner, Body* partner, Manifold& manifold,
                    const ContactPoints& points, Actor* keeper, ChainNodes& nodes);
  void list_segments(const StepContext& context, std::span<Actor* const> strands, int substep, DVec3 origin);
  void meet_segments(const StepContext& context, const Segment& a, const Segment& b, ChainNodes& nodes);
  void meet_softbody(const StepContext& context, Actor& softbody, const Box& loaded, std::size_t most,
                     ChainNodes& nodes);
  void find_crossings(const StepContext& context, std::span<Actor* const> strands, std::span<Actor* const> actors,
                      int substep, ChainNodes& nodes);

  std::vector<WarmContact>& warm_contacts_of(Actor* keeper) {
    return keeper != nullptr ? keeper->strand->warm_contacts : own_warm_contacts_;
  }

  std::vector<WarmContact> own_warm_contacts_;  // For a chain with no strand. They last for a step.
  std::vector<Contact> contacts_;
  std::vector<Roll> rolls_;
  std::vector<Segment> segments_;
  std::vector<std::uint8_t> sewn_;
  std::vector<Box> boxes_;
  std::vector<Vec3> centres_;
  BoxTree tree_;
};

}  // namespace supple
