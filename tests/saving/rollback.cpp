#include "busy_world.h"
#include "bytes.h"
#include "meddler.h"
#include "soft_world.h"

namespace {

Snapshot through_bytes(const Snapshot& snapshot) {
  const Bytes bytes = snapshot_bytes(snapshot);
  Result<Snapshot> read = read_snapshot(bytes, "a");
  INFO(read.error().message);
  REQUIRE(read);
  CHECK((snapshot_bytes(*read) == bytes));
  return *std::move(read);
}

// Plays `frames` frames, and saves at every `interval`. Each stretch is then played again three times: in the same
// solver, in one that has just held a later frame, and from bytes in a new one with other kernels.
void check_replays(Solver& solver, std::uint64_t seed, std::size_t frames, std::size_t interval, int changes) {
  Meddler meddler;
  std::vector<Snapshot> snapshots;
  std::vector<std::uint64_t> sights;
  std::vector<std::uint64_t> hashes;
  for (std::size_t frame = 0; frame < frames; ++frame) {
    if (frame % interval == 0) {
      solver.save(snapshots.emplace_back());
      sights.push_back(Meddler::look_at(solver));
    }
    hashes.push_back(meddler.play(solver, seed * 1000 + frame, changes));
  }
  Solver used = must(Solver::create({{}, 2}));
  Snapshot reused;
  for (std::size_t i = snapshots.size(); i-- > 0;) {
    Solver fresh = must(Solver::create({{}, 1, {}, std::string(supported_isas()[supported_isas().size() / 2])}));
    must(solver.restore(snapshots[i]));
    solver.save(reused);
    must(used.restore(reused));
    must(fresh.restore(through_bytes(snapshots[i])));
    int which = 0;
    for (Solver* replay : {&solver, &used, &fresh}) {
      CAPTURE(seed, i, which++);
      REQUIRE(Meddler::look_at(*replay) == sights[i]);
      for (std::size_t frame = i * interval; frame < std::min((i + 1) * interval + 2, frames); ++frame) {
        CAPTURE(frame);
        REQUIRE(meddler.play(*replay, seed * 1000 + frame, changes) == hashes[frame]);
      }
    }
  }
}

std::uint64_t seed_count(std::uint64_t usual) {
  const char* factor = std::getenv("SUPPLE_MORE_SEEDS");
  return factor == nullptr ? usual : usual * std::strtoull(factor, nullptr, 10);
}

}  // namespace

TEST_CASE("A replay among random changes gives the same bits") {
  for (std::uint64_t seed = 1; seed <= seed_count(3); ++seed) {
    SolverSettings settings = busy_settings(seed % 3 == 0);
    if (seed % 2 == 0) settings = {.substeps = 4, .sleep_speed = 0.3F, .sleep_time = 0.05F};
    Solver solver = must(Solver::create({.settings = settings, .threads = 1, .handle_tag = 0}));
    fill_small_world(solver);
    check_replays(solver, seed, 40, 4 + seed % 5, 3);
  }
}

TEST_CASE("A replay of a busy world gives the same bits") {
  const auto fill =
      GENERATE(&add_every_constraint, &add_every_contact, &add_every_body, &add_changing_strands, &add_every_fluid);
  for (std::uint64_t seed = 1; seed <= seed_count(1); ++seed) {
    Solver solver = must(Solver::create({.settings = busy_settings(seed % 2 == 0), .threads = 1, .handle_tag = 0}));
    must(solver.add_collider({{{0, -0.4, 0}}}));
    fill(solver);
    run(solver, static_cast<int>(1 + seed % 7));
    check_replays(solver, seed, 8, 4, 1);
  }
}

TEST_CASE("A replay of softbodies and skins gives the same bits") {
  SoftWorld world({{.substeps = 4}, 1});
  for (int frame = 0; frame < 5; ++frame) world.step();
  check_replays(world.solver, 1, 4, 4, 2);
}

TEST_CASE("Handles come back as they were") {
  Solver solver = must(Solver::create(wakeful()));
  const Cooked sheet = must(cook(bare_sheet(3, 1)));
  const ActorId first = must(solver.add_actor(sheet));
  const ActorId gone = must(solver.add_actor(sheet));
  must(solver.remove_actor(gone));
  Snapshot snapshot;
  solver.save(snapshot);
  must(solver.remove_actor(first));
  const ActorId later = must(solver.add_actor(sheet));
  const ColliderId floor = must(solver.add_collider({}));
  run(solver, 2);
  must(solver.restore(snapshot));
  CHECK(solver.time() == 0);
  CHECK(&must(solver.cooked(first)).data() == &sheet.data());
  CHECK(!solver.actor_state(gone));
  CHECK(!solver.actor_state(later));
  CHECK(!solver.collider_pose(floor));
  CHECK(must(solver.add_actor(sheet)) == ActorId{gone.index, gone.generation + 1});
}

TEST_CASE("A snapshot outlives its solver and keeps the game's bytes and holds each blueprint once") {
  const Cooked sheet = must(cook(bare_sheet(30, 1)));
  Snapshot snapshot;
  snapshot.user = {std::byte{7}, std::byte{0}};
  Solver solver = must(Solver::create(wakeful()));
  CHECK(!solver.restore(snapshot));
  CHECK(through_bytes(snapshot).empty());
  {
    Solver other = must(Solver::create(wakeful()));
    for (int i = 0; i < 5; ++i) must(other.add_actor(sheet, {{{2.0 * i, 0, 0}}}));
    other.save(snapshot);
  }
  CHECK(snapshot_bytes(snapshot).size() < 3 * cooked_bytes(sheet).size());
  const Snapshot read = through_bytes(snapshot);
  CHECK(read.user == Bytes{std::byte{7}, std::byte{0}});
  must(solver.restore(read));
  CHECK(&must(solver.cooked({0, 1})).data() == &must(solver.cooked({4, 1})).data());
  run(solver, 6);
  CHECK(lowest(points_of(solver, {4, 1})) == within(-gravity * 0.1 * 0.1 / 2, 0.03));
}

TEST_CASE("A surface follows a cloth back to before it tore") {
  const Cooked sheet = must(cook(bare_sheet(4, 1)));
  Solver solver = must(Solver::create(wakeful()));
  const ActorId actor = must(solver.add_actor(sheet));
  Surface surface(sheet);
  Snapshot whole;
  solver.save(whole);
  must(solver.cut(actor, Blade{{{{0.4, -1, -5}, {0.4, 1, -5}, {0.4, 0, 5}}}}));
  must(surface.update(particles_of(solver, actor)));
  CHECK(surface.vertices().size() > 16);
  must(solver.restore(whole));
  must(surface.update(particles_of(solver, actor)));
  CHECK(surface.vertices().size() == 16);
}

TEST_CASE("A snapshot with a right checksum and wrong contents is refused or runs") {
  Solver solver = must(Solver::create(wakeful(2)));
  fill_small_world(solver);
  run(solver, 5);
  Snapshot snapshot;
  solver.save(snapshot);
  const Bytes whole = snapshot_bytes(snapshot);
  CHECK(
      has(read_snapshot(std::span(whole).first(5000), "slot 1").error().message, "slot 1: this snapshot is cut short"));
  Random random(1);
  Meddler meddler;
  std::uint64_t refused = 0;
  for (std::uint64_t round = 0; round < seed_count(300); ++round) {
    const Result<Snapshot> read = read_snapshot(forged(whole, random), "a");
    refused += read ? 0U : 1U;
    if (!read) continue;
    must(solver.restore(*read));
    meddler.play(solver, round, 2);
  }
  CHECK(refused > seed_count(60));
  CHECK(refused < seed_count(300));
}
