// Writing a document's files, under their own names or new ones.
#include <fmt/format.h>

#include <algorithm>

#include "document.h"
#include "supple/files/problems.h"
#include "supple/files/text_file.h"
#include "supple/io.h"
#include "yaml_words.h"

namespace supple::editor {
namespace {

Error name_is_taken(const fs::path& file, std::string_view why) {
  return {ErrorCode::cannot_write, fmt::format("{}: {}; choose another name", path_text(file), why), {}};
}

}  // namespace

// The scene goes last, so that it never names a blueprint that is not there.
std::vector<fs::path> Document::files_to_write() const {
  std::vector<fs::path> files;
  for (const auto& [name, file] : files_) {
    if (name != scene_file_ && is_modified(name)) files.push_back(name);
  }
  const bool is_gone = scene_file_ == main_file_ && Stamp::of(scene_file_) == Stamp{};
  if (is_modified(scene_file_) || is_gone) files.push_back(scene_file_);
  return files;
}

std::vector<fs::path> Document::shared_edits() const {
  std::vector<fs::path> files = files_to_write();
  std::erase_if(files, [&](const fs::path& file) {
    return file == scene_file_ || file == main_file_ || Stamp::of(file) == Stamp{};
  });
  return files;
}

std::vector<fs::path> Document::unwritable_edits() const {
  std::vector<fs::path> files = files_to_write();
  std::erase_if(files, [](const fs::path& file) { return static_cast<bool>(DraftFile::create(file)); });
  return files;
}

// Every file is drafted before any is replaced, so a refusal leaves them all as they were.
Status Document::write(const std::vector<fs::path>& files) {
  std::vector<DraftFile> drafts;
  for (const fs::path& file : files) {
    Result<DraftFile> draft = DraftFile::create(file);
    if (!draft) return draft.error();
    const File& found = entry(file);
    std::string bytes;
    for (const char c : found.now.text())
      bytes += c == '\n' && found.crlf ? std::string_view("\r\n") : std::string_view(&c, 1);
    if (Status status = drafts.emplace_back(*std::move(draft)).append(bytes); !status) return status;
  }
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (Status status = drafts[i].commit(); !status) return status;
    File& found = entry(files[i]);
    found.saved = found.now;
    found.stamp = Stamp::of(files[i]);
  }
  return {};
}

Status Document::save() {
  if (untitled_) return Error{ErrorCode::cannot_write, "this scene has no file yet; give it a name", {}};
  return write(files_to_write());
}

void Document::move(const fs::path& from, const fs::path& to) {
  if (from == to) return;
  rewrite(from, [&](YamlText& text) { text = moved_text(text, from, to); });
  files_[to] = {entry(from).now, {}, Stamp::of(to), entry(from).crlf};
  files_.erase(from);
  for (Edit& edit : history_) {
    if (auto change = edit.changes.extract(from)) edit.changes[to] = change.mapped();
  }
}

void Document::retarget(const fs::path& from, const fs::path& to) {
  rewrite(scene_file_, [&](YamlText& scene) {
    for (std::size_t i = 0; i < count_in(scene.find({"actors"})); ++i) {
      const Route route = {"actors", i, "blueprint"};
      if (identity_of(resolve_path(scene_file_, word_in(scene.find(route)))) == from)
        scene.set(route, yaml_word(path_from(scene_file_, to)));
    }
  });
}

bool Document::uses(const fs::path& file) const {
  const YamlText& scene = text(scene_file_);
  for (std::size_t i = 0; i < count_in(scene.find({"actors"})); ++i) {
    if (identity_of(resolve_path(scene_file_, word_in(scene.find({"actors", i, "blueprint"})))) == file) return true;
  }
  return file == scene_file_;
}

// SCENE.BLUEPRINT.yaml, beside the scene.
fs::path Document::name_for_copy(const fs::path& blueprint, const fs::path& main_file) const {
  const std::string stem = path_text(main_file.stem()) + "." + path_text(blueprint.stem());
  for (int number = 1;; ++number) {
    fs::path name =
        main_file.parent_path() / utf8_path(stem + (number == 1 ? "" : fmt::format("-{}", number)) + ".yaml");
    if (Stamp::of(name) == Stamp{} && !uses(name)) return name;
  }
}

Status Document::save_as(const fs::path& file, SharedEdits shared) {
  Document next = *this;
  next.untitled_ = false;
  next.main_file_ = next.scene_file_ = identity_of(file);
  if (main_file_ != next.main_file_ && uses(next.main_file_)) return name_is_taken(file, "the scene uses this file");
  next.move(main_file_, next.main_file_);
  if (main_file_ != scene_file_) {
    // The stage follows its blueprint.
    next.scene_file_.replace_extension(".scene.yaml");
    if (next.scene_file_ != scene_file_ && Stamp::of(next.scene_file_) != Stamp{})
      return name_is_taken(next.scene_file_, "it would be overwritten");
    next.move(scene_file_, next.scene_file_);
    next.retarget(main_file_, next.main_file_);
    if (File& stage = next.entry(next.scene_file_); is_bare_stage()) stage.saved = stage.now;
  }
  for (const fs::path& blueprint : shared == SharedEdits::copy ? shared_edits() : std::vector<fs::path>()) {
    const fs::path copy = next.name_for_copy(blueprint, next.main_file_);
    next.move(blueprint, copy);
    next.retarget(blueprint, copy);
  }
  Status status = next.save();
  ++next.revision_;
  if (status) *this = std::move(next);
  return status;
}

Status Document::save_copy(const fs::path& blueprint, const fs::path& file) {
  const fs::path copy = identity_of(file);
  if (uses(copy)) return name_is_taken(file, "the scene uses this file");
  Document next = *this;
  next.move(blueprint, copy);
  next.retarget(blueprint, copy);
  Status status = next.write({copy});
  if (status) *this = std::move(next);
  return status;
}

}  // namespace supple::editor
