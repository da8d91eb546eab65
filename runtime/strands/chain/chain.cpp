#include "chain.h"

#include "island.h"
#include "knots.h"

namespace supple {
namespace {

// A step that turns a segment by θ leaves it longer than it meant to by θ² / 2.
constexpr double settled_turn_squared = 2e-4;
// A step that turns a body further was taken with too low a guess at the force on its arm, rad.
constexpr double settled_body_turn = 0.03;
constexpr double widest_turn = 0.4;  // rad
// Bodies that only touch those of the chain join it up to about this many, nearest first.
constexpr std::size_t most_bystanders = 32;

}  // namespace

void Chain::begin(const StepContext& context, const Island& island) {
  strands_.clear();
  most_iterations_ = island.overloaded ? ChainSettings{}.most_iterations : 0;
  for (Actor* actor : island.actors) {
    if (!actor->is_chained()) continue;
    strands_.push_back(actor);
    most_iterations_ = std::max(most_iterations_, actor->constraints().chain.value_or(ChainSettings{}).most_iterations);
  }
  nodes_.origin = strands_.empty() ? island.bodies[0]->frame.position : strands_[0]->origin;
  segments_.is_first_order =
      std::ranges::any_of(island.bodies, [](const Body* body) { return body->mirror != nullptr; });
  machines_.find(context, island, strands_);
  nodes_.number(strands_, island.stitch_batches, machines_.pins);
  joints_.begin(context, machines_.joints);
  burdens_.begin(context, island.bodies);
  contacts_.begin();
}

void Chain::run(const StepContext& context, Island& island, int substep) {
  for (Actor* strand : strands_) unbend_knots(context, *strand);
  nodes_.load(island.group.slots);
  segments_.load(context, strands_, substep, nodes_);
  winches_.load(context, strands_, segments_);
  ties_.load(context, island, machines_.pins, substep, nodes_);
  contacts_.find(context, strands_, island.actors, substep, nodes_);
  burdens_.load(island.group, nodes_);
  // Contacts between bodies cost as the cube of a heap's size, so only those nearest to the strands bring theirs.
  const std::size_t most_in_contact = nodes_.bodies().size() + most_bystanders;
  joints_.load(context, substep, nodes_);
  if (nodes_.nodes.empty()) return;
  const std::size_t most_bodies = nodes_.bodies().size() + most_bystanders;
  for (std::size_t i = 0; i < nodes_.bodies().size(); ++i) {
    Body& body = *nodes_.bodies()[i];
    using enum ChainContacts::Partners;
    const auto partners = i >= most_in_contact ? fixed : nodes_.bodies().size() < most_bodies ? any : in_the_chain;
    contacts_.find_for_body(context, island.group, burdens_, body, partners, strands_.empty() ? nullptr : strands_[0],
                            nodes_);
  }
  contacts_.recall(context);
  const int fewest = context.settings[ConstraintType::chain].iterations;
  const int most = std::max(most_iterations_, fewest);
  double turn = 0;
  for (int iteration = 1; iteration <= 2 * most; ++iteration) {
    nodes_.begin_system();
    segments_.add_to(nodes_);
    ties_.add_to(nodes_);
    joints_.add_to(nodes_);
    contacts_.add_to(nodes_);
    nodes_.system.solve(context.kernels);
    Verdict verdict = {.letting_go = iteration >= most};
    segments_.review(nodes_, verdict);
    ties_.review(nodes_, verdict);
    joints_.review(nodes_, verdict);
    contacts_.review(nodes_, verdict);
    const double body_turn = nodes_.greatest_body_turn();
    turn = std::max(std::sqrt(verdict.turn_squared), body_turn);
    nodes_.advance(turn > widest_turn ? widest_turn / turn : 1);
    const bool settled =
        verdict.letting_go || (verdict.turn_squared < settled_turn_squared && body_turn < settled_body_turn);
    if (iteration < fewest || verdict.mistaken || !settled || !(turn <= widest_turn)) continue;
    if (iteration == 2 * most || !winches_.review(segments_)) break;
  }
  if (turn > widest_turn) nodes_.hold_back(context.substep);
  nodes_.store(context, island.group.slots);
  segments_.store(context, strands_);
  winches_.store(context);
  ties_.store();
  joints_.store(context, nodes_);
  contacts_.store(context, strands_, nodes_.origin);
  contacts_.note_burdens(context, island.group, burdens_);
}

void Chain::finish(const StepContext& context, const Island& island) const {
  joints_.finish(context);
  Burdens::finish(context, island.bodies);
}

}  // namespace supple
