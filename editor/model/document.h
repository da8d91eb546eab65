// What is open: a scene and the blueprint files that it names, as text, with the history of their edits.
#pragma once

#include <chrono>
#include <deque>
#include <filesystem>
#include <functional>
#include <map>

#include "supple/result.h"
#include "yaml_text.h"

namespace supple::editor {

namespace fs = std::filesystem;

/// A place in one of a document's files.
struct Spot {
  fs::path file;
  Route route;

  Spot operator/(Step step) const { return {file, route / std::move(step)}; }
  Spot operator/(const char* key) const { return *this / Step(std::string(key)); }
  Spot operator/(std::size_t index) const { return *this / Step(index); }
  Spot parent() const { return {file, {route.begin(), route.end() - 1}}; }
  bool operator==(const Spot&) const = default;
};

/// The name by which a document knows a file.
fs::path identity_of(const fs::path& file);
/// `file` as `holder` should name it: relative, with forward slashes.
std::string path_from(const fs::path& holder, const fs::path& file);
/// `text` as it must read once it has moved from one file to another, for its paths to name the same files.
YamlText moved_text(YamlText text, const fs::path& from, const fs::path& to);

/// Changes when a file is written.
struct Stamp {
  fs::file_time_type time;
  std::uintmax_t size = 0;

  static Stamp of(const fs::path& file);
  bool operator==(const Stamp&) const = default;
};

/// Where the edits to a blueprint in a file of its own go, when its scene gets another name.
enum class SharedEdits {
  copy,      ///< Into a new file beside the scene, which then uses that.
  original,  ///< Into the blueprint, and so into every scene that uses it.
};

class Document {
 public:
  /// A scene that has no file yet. Its paths are relative to `folder`.
  static Document untitled(const fs::path& folder, std::string text);
  /// A blueprint opens in a scene beside it, NAME.scene.yaml, which is written only once it has been edited. A file
  /// that is broken opens too; only one that cannot be read fails.
  static Result<Document> open(const fs::path& file);

  const fs::path& scene_file() const { return scene_file_; }
  /// The one that was opened.
  const fs::path& main_file() const { return main_file_; }
  bool is_untitled() const { return untitled_; }
  Spot scene() const { return {scene_file_, {}}; }
  /// Rises with each change.
  std::uint64_t revision() const { return revision_; }

  /// Reads the file if this is its first use.
  const YamlText& text(const fs::path& file) const;
  const Node* find(const Spot& spot) const { return text(spot.file).find(spot.route); }
  std::vector<float> numbers(const Spot& spot) const { return text(spot.file).numbers(find(spot)); }
  /// Every file that has been read or made.
  std::map<fs::path, YamlText> texts() const;

  /// Makes one step of history of the changes that `change` makes. Edits in a row with the same `gesture`, unless that
  /// is zero, are one step.
  void edit(std::string label, const std::function<void()>& change, std::uint64_t gesture = 0);
  // Each of these is a step of its own, unless it is inside `edit`.
  void set(const Spot& spot, std::string_view value);
  void insert(const Spot& spot, std::size_t index, std::string_view value);
  void append(const Spot& spot, std::string_view value) { insert(spot, std::string::npos, value); }
  void remove(const Spot& spot);
  void rename(const Spot& spot, std::string_view key);
  void put(const fs::path& file, YamlText text);

  /// Changes a file as it is and as it was at every step, for a cause outside the document that undo cannot take back.
  void rewrite(const fs::path& file, const std::function<void(YamlText&)>& change);
  /// Whether the scene is only there to show a blueprint, and has never been edited or written.
  bool is_bare_stage() const;
  /// Takes the edits so far as the way that a bare stage starts.
  void accept_stage();

  /// Empty if there is nothing to undo, or to redo.
  std::string undo_label() const { return done_ == 0 ? "" : history_[done_ - 1].label; }
  std::string redo_label() const { return done_ == history_.size() ? "" : history_[done_].label; }
  void undo();
  void redo();

  bool is_modified() const;
  bool is_modified(const fs::path& file) const;
  /// The edited blueprints that the main file only names. Other scenes may use them too.
  std::vector<fs::path> shared_edits() const;
  /// The edited files that `save` would fail on, such as those that are read-only.
  std::vector<fs::path> unwritable_edits() const;
  /// Writes each file that differs from the disk, or if one cannot be written none. A failure loses nothing.
  Status save();
  /// Gives the main file another name, and keeps its paths right.
  Status save_as(const fs::path& file, SharedEdits shared);
  /// Writes one of `shared_edits` to another file, which the scene uses from now on.
  Status save_copy(const fs::path& blueprint, const fs::path& file);
  /// One that no file has, for the copy that goes with `main_file`.
  fs::path name_for_copy(const fs::path& blueprint, const fs::path& main_file) const;

  /// The files that something else has written since they were read or saved.
  std::vector<fs::path> changed_on_disk() const;
  /// Takes what is on the disk, as a step that can be undone.
  void reload(const fs::path& file);
  /// Keeps the document's own text, which now differs from the disk's.
  void keep(const fs::path& file);

  /// For another thread to read.
  Document without_history() const;
  /// For recovery: a document with these texts, over what is on the disk now.
  static Document restored(fs::path scene_file, fs::path main_file, bool untitled,
                           const std::map<fs::path, std::string>& texts);

 private:
  struct File {
    YamlText now;
    YamlText saved;
    Stamp stamp;
    bool crlf = false;
  };
  struct Change {
    YamlText before;
    YamlText after;
  };
  struct Edit {
    std::string label;
    std::uint64_t gesture = 0;
    std::map<fs::path, Change> changes;
  };

  static File read(const fs::path& file);
  File& entry(const fs::path& file) const;
  void record(Edit edit);
  std::vector<fs::path> files_to_write() const;
  Status write(const std::vector<fs::path>& files);
  void move(const fs::path& from, const fs::path& to);
  /// Makes the actors that name one blueprint name another.
  void retarget(const fs::path& from, const fs::path& to);
  bool uses(const fs::path& file) const;

  fs::path scene_file_;
  fs::path main_file_;
  bool untitled_ = false;
  mutable std::map<fs::path, File> files_;
  std::deque<Edit> history_;
  std::size_t done_ = 0;
  std::optional<Edit> open_;
  std::uint64_t revision_ = 1;
};

}  // namespace supple::editor
