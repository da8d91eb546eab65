// Prints what must be the same on every platform: the states of busy worlds, and the bytes of their snapshots.
// Exits with 1 if instruction sets, threads or a replay from those bytes disagree here.
#include <cinttypes>

#include "busy_world.h"
#include "fluids.h"
#include "soft_world.h"
#include "supple/saving.h"

using namespace supple;
using namespace supple::testing;

namespace {

std::array<std::uint64_t, 3> finish(Solver& solver, const SolverDefinition& definition) {
  const std::uint64_t midway = solver.hash();
  Snapshot snapshot;
  solver.save(snapshot);
  const std::vector<std::byte> bytes = snapshot_bytes(snapshot);
  std::uint64_t sum = 0;
  for (const std::byte byte : bytes) sum = sum * 1099511628211ULL + std::to_integer<std::uint64_t>(byte);
  Solver replay = must(Solver::create(definition));
  must(replay.restore(must(read_snapshot(bytes, "the snapshot"))));
  run(solver, 2);
  run(replay, 2);
  if (replay.hash() != solver.hash()) must(Error{{}, "the replay differs"});
  return {midway, solver.hash(), sum};
}

std::array<std::uint64_t, 3> hashes_of(int world, const SolverDefinition& definition) {
  constexpr int frames = 8;
  if (world == 2) {
    SoftWorld soft(definition);
    for (int frame = 0; frame < frames; ++frame) soft.step();
    return finish(soft.solver, definition);
  }
  Solver solver = must(Solver::create(definition));
  (world == 0 ? fill_with_everything : add_every_fluid)(solver);
  run(solver, frames);
  return finish(solver, definition);
}

}  // namespace

int main() {
  const std::string fastest(supported_isas()[0]);
  std::fprintf(stderr, "Comparing %s on two threads with scalar code on one.\n", fastest.c_str());
  for (const bool parallel : {false, true}) {
    for (int world = 0; world < 3; ++world) {
      const auto hashes = hashes_of(world, {busy_settings(parallel), 2, {}, fastest});
      std::printf(
          "%s, %s: states %016" PRIx64 " and %016" PRIx64 ", snapshot %016" PRIx64 "\n",
          std::array{"cloth, strands and bodies", "fluids", "softbodies and skins"}[static_cast<std::size_t>(world)],
          parallel ? "parallel" : "sequential", hashes[0], hashes[1], hashes[2]);
      if (!parallel && hashes_of(world, {busy_settings(parallel), 1, {}, "scalar"})[1] != hashes[1]) return 1;
    }
  }
  return 0;
}
