// The passes that any actor may have, whatever its constraints.
#pragma once

#include "actor.h"

namespace supple {

inline void run_pass(const StepContext& context, const Pass& pass, Actor& actor, std::uint32_t tile) {
  const CookedData& data = actor.data();
  pass.on_actor(
      {context, pass, actor, tile, data.tile(tile), tile + static_cast<std::uint32_t>(pass.scope) * data.tile_count()});
}

namespace actor_pass {

void begin(const PassJob& job);
void clear_normals(const PassJob& job);
void sum_normals(const PassJob& job);
void integrate(const PassJob& job);
void update_rest_lengths(const PassJob& job);
void pin(const PassJob& job);
void contact(const PassJob& job);
void contact_again(const PassJob& job);
void kick(const PassJob& job);
void correct(const PassJob& job);
void measure(const PassJob& job);

}  // namespace actor_pass
}  // namespace supple
