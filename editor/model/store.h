// What the editor keeps for itself between runs: work that was not saved, recent files, and the meshes that paint was
// made for.
#pragma once

#include "document.h"
#include "platform.h"
#include "supple/mesh.h"

namespace supple::editor {

class Store {
 public:
  /// `$XDG_STATE_HOME/supple`, or the same under Windows' local data or the home folder.
  static fs::path usual_folder();
  explicit Store(fs::path folder);
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store();

  /// Keeps a copy of the document until the next call, or drops the copy if all is saved.
  Status autosave(const Document& document);
  void drop_autosave();

  struct Orphan {
    fs::path copy;
    Document document;
  };
  /// The copies of editors that are no longer running.
  std::vector<Orphan> orphans() const;
  static void discard(const Orphan& orphan);

  /// The latest first.
  std::vector<fs::path> recent_files() const;
  void add_recent(const fs::path& file);

  /// `key` is any text that stands for the groups and paint that were made for the mesh.
  void remember_mesh(std::string_view key, const Mesh& mesh);
  std::optional<Mesh> recall_mesh(std::string_view key) const;

 private:
  fs::path mesh_file(std::string_view key) const;

  fs::path folder_;
  fs::path copy_;
  platform::FileLock lock_;
};

}  // namespace supple::editor
