// Inputs that once made a reader crash, hang or break a promise.
#include "small_project.h"
#include "supple/io.h"
#include "targets.h"
#include "test.h"

TEST_CASE("Each input that once failed under the fuzzer is read or refused") {
  std::size_t replayed = 0;
  for (const fuzz::Target& target : fuzz::targets()) {
    for (const std::string& input : fuzz::project_files("tests/fuzz/failed", "." + std::string(target.name))) {
      INFO(target.name << (target.is_text ? ":\n" + input : ""));
      CHECK_NOTHROW(target.run(input));
      ++replayed;
    }
  }
  const std::filesystem::directory_iterator files(SUPPLE_ROOT "/tests/fuzz/failed");
  CHECK(replayed == static_cast<std::size_t>(std::distance(begin(files), end(files))));
}

TEST_CASE("Each fuzz target accepts its last seed, and refuses nothing at all") {
  for (const fuzz::Target& target : fuzz::targets()) {
    INFO(target.name);
    CHECK(target.run(target.seeds().back()));
    CHECK(!target.run(""));
  }
}

TEST_CASE("With a host's file reader, loads find its files and not those on the disk") {
  const std::string on_disk = SUPPLE_ROOT "/assets/flag.obj";
  {
    const fuzz::SmallProject project("a/b.yaml", "format: 1\ntype: cloth\nmesh: ..\\c/../assets/./flag.obj\n");
    CHECK(must(load_cooked("a/b.yaml")).particle_count() == 15);
    CHECK(has(load_mesh(on_disk).error().message, "there is no such file"));
  }
  CHECK(load_mesh(on_disk));
}
