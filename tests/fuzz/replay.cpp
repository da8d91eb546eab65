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
  // All but the README, so that none is passed over for a wrong extension.
  CHECK(replayed + 1 == static_cast<std::size_t>(std::distance(begin(files), end(files))));
}

TEST_CASE("Each fuzz target accepts its last seed, and refuses nothing at all") {
  for (const fuzz::Target& target : fuzz::targets()) {
    INFO(target.name);
    CHECK(target.run(target.seeds().back()));
    CHECK(!target.run(""));
  }
}

TEST_CASE("Paths to a host's files owe nothing to the disk") {
  Workspace project = fuzz::small_project("a/b.yaml", "format: 1\ntype: cloth\nmesh: ..\\c/../assets/./flag.obj\n");
  CHECK(must(load_cooked("a/b.yaml", &project)).particle_count() == 15);
  project = fuzz::small_project(SUPPLE_ROOT "/b.yaml", "format: 1\ntype: cloth\nmesh: Assets/Flag.obj\n");
  CHECK(!load_cooked(SUPPLE_ROOT "/b.yaml", &project));
  CHECK(project.files.contains(SUPPLE_ROOT "/Assets/Flag.obj"));
}
