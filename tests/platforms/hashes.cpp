// supple-hashes FOLDER: prints the states of busy worlds, which must be the same on every platform. Each is also
// replayed from a snapshot in the folder, which the first to run there writes. It stops if a replay or scalar code
// disagrees.
#include <cinttypes>
#include <filesystem>
#include <fstream>

#include "busy_world.h"
#include "fluids.h"
#include "soft_world.h"
#include "supple/saving.h"

using namespace supple;
using namespace supple::testing;

namespace {

std::array<std::uint64_t, 2> finish(Solver& solver, const SolverDefinition& definition,
                                    const std::filesystem::path& file) {
  const std::uint64_t midway = solver.hash();
  if (!exists(file)) {
    Snapshot snapshot;
    solver.save(snapshot);
    const std::vector<std::byte> bytes = snapshot_bytes(snapshot);
    std::ofstream(file, std::ios::binary).write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
  }
  std::vector<char> bytes(file_size(file));
  std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes));
  Solver replay = must(Solver::create(definition));
  must(replay.restore(must(read_snapshot(std::as_bytes(std::span(bytes)), file.string()))));
  run(solver, 2);
  run(replay, 2);
  if (replay.hash() != solver.hash()) must(Error{{}, "the replay of " + file.string() + " differs"});
  return {midway, solver.hash()};
}

std::array<std::uint64_t, 2> hashes_of(std::string_view world, const SolverDefinition& definition,
                                       const std::filesystem::path& file) {
  constexpr int frames = 8;
  if (world == "softbodies") {
    SoftWorld soft(definition);
    for (int frame = 0; frame < frames; ++frame) soft.step();
    return finish(soft.solver, definition, file);
  }
  Solver solver = must(Solver::create(definition));
  (world == "fluids" ? add_every_fluid : fill_with_everything)(solver);
  run(solver, frames);
  return finish(solver, definition, file);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) must(Error{{}, "usage: supple-hashes FOLDER"});
  std::filesystem::create_directories(argv[1]);
  const std::string fastest(supported_isas()[0]);
  std::fprintf(stderr, "Comparing %s on two threads with scalar code on one.\n", fastest.c_str());
  for (const bool parallel : {false, true}) {
    for (const std::string_view world : {"solids", "fluids", "softbodies"}) {
      const std::string name = std::string(world).append(parallel ? "-parallel" : "-sequential");
      const std::filesystem::path file = std::filesystem::path(argv[1]) / name;
      const auto hashes = hashes_of(world, {busy_settings(parallel), 2, {}, fastest}, file);
      std::printf("%s: %016" PRIx64 " %016" PRIx64 "\n", name.c_str(), hashes[0], hashes[1]);
      if (!parallel && hashes_of(world, {busy_settings(parallel), 1, {}, "scalar"}, file) != hashes) return 1;
    }
  }
  return 0;
}
