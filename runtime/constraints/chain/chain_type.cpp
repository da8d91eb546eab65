#include "chain_type.h"

#include "island.h"
#include "rest_length_update.h"
#include "schedule.h"

namespace supple {
namespace {

void solve_chain(const IslandJob& job) { job.island.chain->run(job.context, job.island, job.pass.substep); }

}  // namespace

void ChainType::schedule(Schedule& schedule) { schedule.add(Operation::project, solve_chain); }

// Only a chain can give the rope on both sides of an eyelet one tension.
bool ChainType::select(const StepContext& /*context*/, Actor& actor, TypeMask types) {
  return actor.constraints().chain || ((types & rest_length_mask) != 0 && has_eyelet(actor));
}

void ChainType::prepare(const StepContext& /*context*/, Actor& /*actor*/) {}

void ChainType::resize(ChainSettings& /*own*/, const Rescaling& /*by*/) {}

}  // namespace supple
