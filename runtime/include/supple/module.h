// What a game sets up once: the hooks into its engine, and the blueprint assets that its worlds share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "supple/cooking.h"
#include "supple/jobs.h"
#include "supple/scene.h"

namespace supple::plugin {

/// Any thread may call these. They must outlive the module and all that came from it.
struct Allocator {
  /// Null refuses; see `AllocationScope`. `alignment` is a power of two.
  void* (*allocate)(std::size_t size, std::size_t alignment, void* user) = nullptr;
  void (*release)(void* block, std::size_t size, void* user) = nullptr;
  void* user = nullptr;
};

enum class LogLevel { info, warning, error };

/// Gives a file's bytes. An error's message completes "cannot read FILE: ". Paths are UTF-8.
using FileReader = std::function<Result<std::string>(const std::string& path)>;

/// Each may be left empty. A hook must not call the world that called it.
struct Hooks {
  /// Needs the program to link `supple::allocator`.
  Allocator allocator;
  /// A world that ticks in the background starts one more job for that, which itself starts jobs and waits for them.
  JobSystem jobs;
  /// Left empty, files come from the disk.
  FileReader read_file;
  /// A number that changes whenever the file does. Left empty, it comes from the disk unless `read_file` is set.
  std::function<std::uint64_t(const std::string& path)> file_stamp;
  /// Turns a file that is not cooked into a blueprint. Give it `cook_file`, from supple/io.h, to load YAML.
  std::function<Result<Cooked>(const std::string& path, const FileReader& read)> cook;
  /// For what no call returns, such as a reload that failed or an actor that was reset.
  std::function<void(LogLevel level, std::string_view message)> log;
  /// Zones nest, and end on the thread that began them. Names last as long as the program.
  std::function<void(const char* name)> begin_zone;
  std::function<void(const char* name)> end_zone;
  /// After each tick, for each `StepPart`: its milliseconds over every thread. Measuring those costs a little.
  std::function<void(const char* name, double milliseconds)> counter;
  /// As `cook`, for a scene that is loaded as a prefab. Give it `cook_scene_file`, from supple/io.h.
  std::function<Result<Scene>(const std::string& path, const FileReader& read)> cook_scene;
  /// Seconds since any moment, by which a world keeps to its budget. Left empty, it is the system's steady clock.
  std::function<double()> clock;
};

/// While one lives, what this thread allocates comes from an allocator. The calls of a module and a world make their
/// own; make one round direct calls to a solver. Memory may be freed anywhere, and goes back to where it came from.
class AllocationScope {
 public:
  enum class OnRefusal {
    borrow,  ///< The process's heap stands in, so that a solver is never left half changed.
    unwind,  ///< `std::bad_alloc`, for work that changes nothing, such as cooking. Without exceptions it borrows.
  };

  /// An empty allocator is the process's heap. Inside a scope of the same allocator, that one's rule holds.
  explicit AllocationScope(const Allocator& allocator, OnRefusal rule = OnRefusal::borrow);
  AllocationScope(const AllocationScope&) = delete;
  AllocationScope& operator=(const AllocationScope&) = delete;
  ~AllocationScope();

  /// Whether the allocator has refused anything in it, or in the jobs of a tick that ended in it.
  bool refused() const { return refused_; }

 private:
  friend class HostHeap;
  Allocator allocator_;
  OnRefusal rule_;
  AllocationScope* outer_;
  bool refused_ = false;
};

struct AssetData;
class AssetVersion;
struct ModuleData;

/// A blueprint under a name. Copies share it, as do the components made from it, and it goes with the last of them.
/// Any thread may use one.
class Asset {
 public:
  Asset() = default;
  explicit operator bool() const { return data_ != nullptr; }

  // Only for one that is not empty.

  const std::string& name() const;
  /// As it is now.
  Cooked cooked() const;
  /// Rises each time that it is reloaded or replaced.
  std::uint32_t revision() const;
  std::uint32_t references() const { return static_cast<std::uint32_t>(data_.use_count()); }

  /// For the runtime's own use.
  std::shared_ptr<const AssetVersion> version() const;

 private:
  friend class Module;
  explicit Asset(std::shared_ptr<AssetData> data) : data_(std::move(data)) {}
  std::shared_ptr<AssetData> data_;
};

/// A scene under a name, which `World::add_prefab` places. It is shared and reloaded as an `Asset` is.
class Prefab {
 public:
  Prefab() = default;
  explicit operator bool() const { return static_cast<bool>(asset_); }

  // Only for one that is not empty.

  const std::string& name() const { return asset_.name(); }
  /// As it is now.
  std::shared_ptr<const Scene> scene() const;
  std::uint32_t revision() const { return asset_.revision(); }

  /// For the runtime's own use.
  explicit Prefab(Asset asset) : asset_(std::move(asset)) {}
  const Asset& asset() const { return asset_; }

 private:
  Asset asset_;
};

/// Copies are the same module. Any thread may call it, so loading and reloading can stay off the game's own.
class Module {
 public:
  static Result<Module> create(Hooks hooks = {});

  const Hooks& hooks() const;

  /// Reads a cooked file or, with `Hooks::cook`, a blueprint, unless an asset of that path is in use already.
  Result<Asset> load(std::string_view path);
  /// Makes an asset of what the game has loaded or cooked itself. If the name is in use, that asset is replaced.
  Asset adopt(std::string_view name, const Cooked& cooked);
  /// Empty if none of that name is in use.
  Asset find(std::string_view name) const;
  /// The same three for scenes: cooked ones, or with `Hooks::cook_scene` YAML. Their names are apart from blueprints'.
  Result<Prefab> load_prefab(std::string_view path);
  Prefab adopt_prefab(std::string_view name, const Scene& scene);
  Prefab find_prefab(std::string_view name) const;
  /// Reloads each asset of which a file has changed, and returns how many. One that fails is logged, and stays as it
  /// was. Worlds take up the change in their next tick.
  std::uint32_t reload_changed();
  std::uint32_t asset_count() const;

 private:
  Asset find(std::string_view name, bool is_prefab) const;
  Result<Asset> load(std::string_view path, bool is_prefab);
  Asset adopt(std::string_view name, std::shared_ptr<const AssetVersion> version);
  explicit Module(std::shared_ptr<ModuleData> data) : data_(std::move(data)) {}
  std::shared_ptr<ModuleData> data_;
};

}  // namespace supple::plugin
