// supple cook
#include <fmt/format.h>

#include "commands.h"
#include "outputs.h"
#include "supple/io.h"
#include "supple/saving.h"

namespace supple::cli {

Status cook_to_file(const std::string& file, const std::string& output) {
  const std::filesystem::path target =
      output.empty() ? std::filesystem::path(file).replace_extension(".cooked") : std::filesystem::path(output);
  Workspace workspace;
  const Result<Cooked> cooked = load_cooked(file, &workspace);
  if (!cooked) return cooked.error();
  if (Status safe = check_output("-o", target, workspace.files); !safe) return safe;
  for (const std::string& repair : cooked->repairs()) fmt::print(stderr, "{}:1:1: note: {}\n", file, repair);
  const std::vector<std::byte> bytes = cooked_bytes(*cooked);
  if (Status saved = write_output(target, bytes); !saved) return saved;
  fmt::print("Wrote {}: {} particles in {} bytes.\n", target.string(), cooked->particle_count(), bytes.size());
  return {};
}

}  // namespace supple::cli
