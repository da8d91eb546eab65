#include "damping.h"

#include "attachment.h"
#include "stitch_batch.h"

namespace supple {
namespace {

struct MeanVelocity {
  void add(const StepContext& context, const Actor& actor) {
    for (const Attachment* attachment : actor.attachments) {
      if (attachment->body != nullptr || attachment->state.broken || attachment->slots.empty()) continue;
      sum += attachment->velocity(context);
      if (wants_places) places += actor.world_position(attachment->slots[0]);
      ++count;
    }
  }

  bool wants_places;
  Vec3 sum;
  DVec3 places;
  int count = 0;
};

}  // namespace

std::optional<Vec3> bearer_velocity_of(const StepContext& context, const Actor& actor) {
  const auto in_vehicle = [&](Vec3 velocity, DVec3 place) {
    return actor.frame ? velocity - actor.frame->drift.leaving(narrow(place - actor.frame->from.position)) : velocity;
  };
  if (follows_skin(actor)) {
    const Skin& skin = *actor.skin;
    const DVec3 root = skin.from.root.position;
    return in_vehicle(narrow(skin.to.root.position - root) / context.step, root) - skin.drift.velocity;
  }
  MeanVelocity mean = {actor.frame != nullptr};
  mean.add(context, actor);
  for (std::size_t i = 0; i < actor.stitch_batches.size() && mean.count == 0; ++i) {
    for (const Actor* end : actor.stitch_batches[i]->actors) mean.add(context, *end);
  }
  if (mean.count == 0) return std::nullopt;
  return in_vehicle(mean.sum / static_cast<float>(mean.count), mean.places / static_cast<double>(mean.count));
}

}  // namespace supple
