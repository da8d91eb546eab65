// What files say, in a form that does not depend on how they were typed.
#pragma once

#include "supple/io.h"
#include "yaml_tree.h"

namespace supple {

void list_values(const YamlNode& root, const std::filesystem::path& file, std::vector<SourceValue>& values);

/// A short text that stands for the bytes, whichever line ends they have. Snapshots store it, so it must not change.
std::string digest_of(std::string_view bytes);

}  // namespace supple
