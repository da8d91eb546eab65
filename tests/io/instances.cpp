#include "instances.h"

#include <filesystem>

#include "supple/io.h"

TEST_CASE("Each instance of a shipped blueprint gets the bits that it gets alone") {
  int bundled = 0;
  for (const auto& entry : std::filesystem::directory_iterator(SUPPLE_ROOT "/blueprints")) {
    CAPTURE(entry.path());
    bundled += Instances{must(load_cooked(entry.path()))}.check_each_is_as_if_alone() ? 1 : 0;
  }
  CHECK((bundled >= 5 || supported_isas().size() == 1));
}
