#include "strand_state.h"

#include <algorithm>

#include "actor.h"
#include "pose.h"
#include "strand_layout.h"

namespace supple {

void StrandFeature::on_start(Actor& actor, const Pose& pose) {
  const CookedData& data = actor.data();
  if (!data.is_strand()) return;
  strand = std::make_unique<Strand>();
  if (data.is_oriented()) {
    strand->orientations.assign(data.size(), as_float4(pose.rotation));
    strand->spins.resize(data.size());
    strand->start = *strand;
  } else {
    strand->heads = {{0, pose.rotation * upright_frame(data.links[1].direction)}};
  }
}

void StrandFeature::on_rewind(Actor& actor) {
  if (!strand) return;
  static_cast<StrandMotion&>(*strand) = strand->start;
  std::ranges::fill(strand->mean_tensions, 0.0F);
  if ((actor.types & rest_length_mask) == 0) return;
  actor.own_data().links = strand->start_links;
  refit_strand(actor.own_data());
}

void StrandFeature::on_recover(Actor& actor) {
  if (!strand) return;
  std::ranges::fill(strand->spins, Float4{});
  std::ranges::fill(strand->tensions, 0.0F);
  strand->last_velocities.clear();
  strand->last_spins.clear();
  strand->stretch_lags.clear();
  actor.weigh();
}

void StrandFeature::on_sleep() {
  if (!strand) return;
  std::ranges::fill(strand->spins, Float4{});
  strand->start = *strand;
}

void StrandFeature::on_turn(Quat turn) {
  if (!strand) return;
  for (auto* array : {&strand->orientations, &strand->start.orientations}) {
    for (Float4& item : *array) item = as_float4(turn * as_quat(item));
  }
  for (Float4& spin : strand->spins) spin.set_xyz(turn * spin.xyz());
  for (Strand::Head& head : strand->heads) head.frame = normalized(turn * head.frame);
}

void StrandFeature::hash_into(const Actor& actor, Hasher& hasher) const {
  if (!strand) return;
  strand->add_to(hasher);
  if (!actor.own_copy) return;
  for (const Link& link : actor.data().links)
    hasher.add(with_w(link.steered + link.yielded, link.length + link.kept_bend));
}

}  // namespace supple
