#include "damping.h"

#include "attachment.h"
#include "sewing.h"

namespace supple {
namespace {

struct MeanVelocity {
  void add(const StepContext& context, const Actor& actor) {
    for (const Attachment* attachment : actor.attachments) {
      if (attachment->body != nullptr || attachment->state.broken) continue;
      sum += attachment->velocity(context);
      ++count;
    }
  }

  Vec3 sum;
  int count = 0;
};

}  // namespace

Vec3 bearer_velocity_of(const StepContext& context, const Actor& actor) {
  if (actor.frame || actor.properties.material.damping == 0) return {};
  if (follows_skin(actor)) {
    const Skin& skin = *actor.skin;
    return narrow(skin.to.root.position - skin.from.root.position) / context.step - skin.drift.velocity;
  }
  MeanVelocity mean;
  mean.add(context, actor);
  for (std::size_t i = 0; i < actor.sewings.size() && mean.count == 0; ++i) {
    for (const Actor* end : actor.sewings[i]->actors) mean.add(context, *end);
  }
  return mean.count != 0 ? mean.sum / static_cast<float>(mean.count)
                         : context.settings.wind.velocity * actor.wind_scale;
}

}  // namespace supple
