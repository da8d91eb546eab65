#include "bytes.h"
#include "small_world.h"

namespace {

std::string refusal_of(const Bytes& bytes) {
  const Result<Cooked> cooked = read_cooked(bytes, "hero.cooked");
  REQUIRE(!cooked);
  CHECK(cooked.error().code == ErrorCode::bad_file);
  CHECK(cooked.error().message.starts_with("hero.cooked: "));
  return cooked.error().message;
}

void check_round_trip(const Cooked& source) {
  const Bytes bytes = cooked_bytes(source);
  CHECK(is_cooked(bytes));
  CHECK(!is_snapshot(bytes));
  const Cooked loaded = must(read_cooked(bytes, "a"));
  CHECK((cooked_bytes(loaded) == bytes));
  CHECK(loaded.repairs() == source.repairs());
  CHECK(put_through_its_paces(loaded, 4) == put_through_its_paces(source, 4));
}

}  // namespace

TEST_CASE("A cooked file gives the same bits as its source") {
  const std::string kind = GENERATE(from_range(small_kinds));
  CAPTURE(kind);
  check_round_trip(must(cook(small_blueprint(kind))));
}

TEST_CASE("Cooked files hold what has many tiles or has torn") {
  Blueprint sheet = irregular_sheet(60, 2);
  sheet.properties = {};
  for (const Blueprint& blueprint : {sheet, bare_rod(11, 1100, 1e7F), jelly(block_mesh({2, 0.2F, 1}), 0.075F), cape()})
    check_round_trip(must(cook(blueprint)));

  Solver solver = must(Solver::create(wakeful()));
  const ActorId actor = must(solver.add_actor(must(cook(sheet))));
  REQUIRE(must(solver.cut(actor, Blade{{{{0.9, -1, -5}, {0.9, 1, -5}, {0.9, 0, 5}}}})) > 10);
  const Cooked torn = *particles_of(solver, actor).torn;
  CHECK(must(read_cooked(cooked_bytes(torn), "a")).particle_count() == torn.particle_count());
}

TEST_CASE("A cooked file that is cut or damaged or newer is refused by name") {
  const Bytes whole = cooked_bytes(must(cook(small_blueprint("rope"))));
  for (std::size_t size = 4; size < whole.size(); size += size < 40 ? 1 : 97)
    CHECK(has(refusal_of({whole.begin(), whole.begin() + static_cast<std::ptrdiff_t>(size)}), "cut short"));
  std::size_t opened = 0;
  for (std::size_t place = 0; place < whole.size(); ++place) {
    Bytes bytes = whole;
    bytes[place] ^= std::byte{1} << place % 8;
    opened += read_cooked(bytes, "a") ? 1U : 0U;
  }
  CHECK(opened == 0);

  Bytes bytes = whole;
  bytes[100] ^= std::byte{1};
  CHECK(has(refusal_of(bytes), "checksum"));
  bytes = whole;
  bytes.erase(bytes.begin() + 4);
  CHECK(has(refusal_of(bytes), "copied as text"));
  bytes = whole;
  bytes[24] = std::byte{99};
  seal(bytes);
  CHECK(has(refusal_of(bytes), "format 99, which is newer"));
  // The name of its first member.
  bytes = whole;
  bytes[FileKind::header_size + 8] ^= std::byte{1};
  seal(bytes);
  CHECK(has(refusal_of(bytes), "newer than this release"));
  CHECK(has(refusal_of({}), "empty"));
  CHECK(has(refusal_of(snapshot_bytes(Snapshot())), "a snapshot, not a cooked blueprint"));
}

TEST_CASE("A cooked file with a right checksum and wrong contents is refused or runs") {
  const std::string kind = GENERATE(from_range(small_kinds));
  const Bytes whole = cooked_bytes(must(cook(small_blueprint(kind))));
  Random random(whole.size());
  int refused = 0;
  for (int round = 0; round < 300; ++round) {
    const Result<Cooked> cooked = read_cooked(forged(whole, random), "a");
    if (cooked) put_through_its_paces(*cooked, 2);
    refused += cooked ? 0 : 1;
  }
  CHECK(refused > 60);
  CHECK(refused < 300);
}
