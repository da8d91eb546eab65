#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <random>

#include "supple/files/problems.h"
#include "supple/io.h"

namespace supple {

namespace fs = std::filesystem;

struct DraftFile::State {
  State() = default;
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() {
    out.close();
    std::error_code ignored;
    if (!draft.empty()) fs::remove(draft, ignored);
  }

  Error cannot(std::string_view why) const {
    return {ErrorCode::cannot_write, fmt::format("{}: cannot write: {}", path_text(named), why), {}};
  }
  Status stream_status() const {
    return out ? Status() : cannot(std::generic_category().message(errno != 0 ? errno : EIO));
  }

  fs::path named;
  fs::path target;
  fs::path draft;
  std::ofstream out;
};

Result<DraftFile> DraftFile::create(const fs::path& file) {
  auto state = std::make_unique<State>();
  state->named = state->target = file;
  std::error_code failure;
  // Through a link, not over it, even if it leads to nothing yet.
  for (int links = 0; links < 40 && fs::is_symlink(state->target, failure); ++links)
    state->target = state->target.parent_path() / fs::read_symlink(state->target, failure);
  const fs::file_status old = fs::status(file, failure);
  if (fs::exists(old)) {
    if (!fs::is_regular_file(old))
      return state->cannot(fs::is_directory(old) ? "it is a folder" : "it is not an ordinary file");
    // Renaming would replace it all the same. Version control locks files this way, even against an administrator.
    constexpr fs::perms writing = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    if ((old.permissions() & writing) == fs::perms::none || !std::ofstream(file, std::ios::app))
      return state->cannot("it is read-only; check it out or make it writable, or choose another name");
  } else if (old.type() != fs::file_type::not_found) {
    return state->cannot(failure.message());
  } else if (!file.has_filename() || (file.has_parent_path() && !fs::is_directory(file.parent_path(), failure))) {
    return state->cannot("there is no such folder");
  }
  const fs::path draft = state->target.parent_path() / fmt::format(".supple-{:08x}.tmp", std::random_device()());
  state->out.open(draft, std::ios::binary);
  if (Status opened = state->stream_status(); !opened) return opened.error();
  state->draft = draft;
  // Some file systems have none to set.
  if (fs::exists(old)) fs::permissions(draft, old.permissions(), failure);
  return DraftFile(std::move(state));
}

DraftFile::DraftFile(std::unique_ptr<State> state) : state_(std::move(state)) {}
DraftFile::DraftFile(DraftFile&& other) noexcept = default;
DraftFile& DraftFile::operator=(DraftFile&& other) noexcept = default;
DraftFile::~DraftFile() = default;

const fs::path& DraftFile::target() const { return state_->target; }
const fs::path& DraftFile::path() const { return state_->draft; }

Status DraftFile::append(std::string_view bytes) {
  state_->out.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  return state_->stream_status();
}

Status DraftFile::commit() {
  state_->out.close();
  if (Status closed = state_->stream_status(); !closed) return closed;
  std::error_code failure;
  fs::rename(state_->draft, state_->target, failure);
  if (failure) return state_->cannot(failure.message());
  state_->draft.clear();
  return {};
}

Status save_file(const fs::path& file, std::string_view content) {
  Result<DraftFile> draft = DraftFile::create(file);
  if (!draft) return draft.error();
  const Status written = draft->append(content);
  return written ? draft->commit() : written;
}

}  // namespace supple
