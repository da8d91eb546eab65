// The files that come with the editor.
#pragma once

#include "document.h"

namespace supple::editor {

/// `PREFIX/share/supple` for a program in `PREFIX/bin`, wherever that has been moved. Failing that, the source folder.
const fs::path& shipped_folder();

struct Sample {
  fs::path file;
  std::string about;  ///< The comment that it starts with.
};

/// In the order of their names.
std::vector<Sample> samples_in(const fs::path& folder);

}  // namespace supple::editor
