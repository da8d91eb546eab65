#include "outputs.h"

#include <fmt/format.h>

#include <map>

#include "interrupts.h"
#include "supple/io.h"

namespace supple::cli {
namespace {

namespace fs = std::filesystem;

fs::path full_name(const fs::path& file) {
  std::error_code failure;
  fs::path name = fs::weakly_canonical(fs::absolute(file, failure), failure);
  return failure ? file : name;
}

Error clash(const Output& output, std::string_view why) {
  return {ErrorCode::invalid_value,
          fmt::format("{} {} {}; choose another name", output.flag, output.file.string(), why),
          {}};
}

}  // namespace

bool is_same_file(const fs::path& a, const fs::path& b) {
  std::error_code failure;
  return fs::equivalent(a, b, failure) || full_name(a) == full_name(b);
}

std::FILE* standard_stream(const fs::path& file) {
  std::error_code failure;
  return fs::equivalent(file, "/dev/stdout", failure)   ? stdout
         : fs::equivalent(file, "/dev/stderr", failure) ? stderr
                                                        : nullptr;
}

bool is_stream(const fs::path& file) {
  std::error_code failure;
  return fs::is_other(file, failure) || standard_stream(file) != nullptr;
}

Status check_outputs(std::span<const Output> outputs, const std::set<fs::path>& inputs) {
  for (const Output& output : outputs) {
    std::error_code failure;
    for (const fs::path& input : inputs) {
      if (fs::equivalent(output.file, input, failure))
        return clash(output, fmt::format("would overwrite {}, which this command reads", input.filename().string()));
    }
  }
  std::map<fs::path, const Output*> taken;
  for (const Output& output : outputs) {
    if (output.may_be_a_stream && is_stream(output.file)) continue;
    if (standard_stream(output.file) != nullptr) return clash(output, "is where this command prints");
    const InterruptDelay delay;
    const Result<DraftFile> draft = DraftFile::create(output.file);
    if (!draft) return draft.error();
    if (const auto [other, is_new] = taken.emplace(full_name(draft->target()), &output); !is_new)
      return clash(output, fmt::format("is also written by {}", other->second->flag));
  }
  return {};
}

Status write_output(const fs::path& file, std::string_view bytes) {
  const InterruptDelay delay;
  return save_file(file, bytes);
}

Status write_output(const fs::path& file, std::span<const std::byte> bytes) {
  return write_output(file, std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
}

}  // namespace supple::cli
