#include "shipped.h"

#include <algorithm>
#include <fstream>

#include "platform.h"

namespace supple::editor {
namespace {

std::string opening_comment(const fs::path& file) {
  std::ifstream in(file);
  std::string comment;
  for (std::string line; std::getline(in, line) && line.starts_with("# ");) {
    if (line.ends_with('\r')) line.pop_back();
    comment += line.substr(comment.empty() ? 2 : 1);
  }
  return comment;
}

}  // namespace

const fs::path& shipped_folder() {
  static const fs::path folder = [] {
    std::error_code failure;
    const fs::path program = platform::program_path();
    const fs::path installed = program.parent_path().parent_path() / "share" / "supple";
    return !program.empty() && fs::is_directory(installed / "samples", failure) ? installed : fs::path(SUPPLE_SOURCE);
  }();
  return folder;
}

std::vector<Sample> samples_in(const fs::path& folder) {
  std::vector<Sample> samples;
  std::error_code failure;
  for (fs::directory_iterator at(folder, failure); at != fs::directory_iterator(); at.increment(failure)) {
    if (at->path().extension() == ".yaml") samples.push_back({at->path(), opening_comment(at->path())});
  }
  std::ranges::sort(samples, {}, &Sample::file);
  return samples;
}

}  // namespace supple::editor
