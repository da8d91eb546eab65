#include "island_passes.h"

#include "attachment.h"
#include "surface_contact.h"

namespace supple::island_pass {

void move_bodies(const IslandJob& job) {
  job.island.group.advance(job.context, job.pass.substep, job.workers);
  if (job.island.is_coupled()) job.island.coupling.show_bodies(job.island);
}

void stitch(const IslandJob& job) {
  for (StitchBatch* batch : job.island.stitch_batches)
    batch->project(job.context, job.pass.substep, job.pass.iteration);
}

void pin_bodies(const IslandJob& job) {
  Island& island = job.island;
  for (Attachment* pin : island.is_chained ? island.chain->other_pins() : island.pins)
    pin->pull_body(job.context, island.group.slots, job.pass.iteration);
}

void push_bodies(const IslandJob& job) { job.island.coupling.answer(job.context, job.island, false); }

void surface_contact(const IslandJob& job) {
  std::shared_ptr<SurfaceContact>& contact = job.island.actors[0]->surface_contact;
  if (!contact) contact = std::make_shared<SurfaceContact>();
  contact->run(job.context, job.island, job.pass.substep, job.workers);
}

void flow(const IslandJob& job) {
  job.island.fluid_coupling.run(job.context, job.island, job.pass.substep, job.workers);
}

void settle_bodies(const IslandJob& job) {
  job.island.coupling.answer(job.context, job.island, true);
  job.island.group.settle(job.context, job.workers);
}

}  // namespace supple::island_pass
