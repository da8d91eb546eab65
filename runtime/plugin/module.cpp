#include "supple/module.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <vector>

#include "asset_version.h"
#include "calls.h"
#include "disk.h"
#include "supple/saving.h"
#include "validation.h"

namespace supple::plugin {

struct ModuleData {
  Hooks hooks;
  std::mutex mutex;                                                         // No asset may be dropped while it is held.
  std::map<std::pair<std::string, bool>, std::weak_ptr<AssetData>> assets;  // By name, and whether it is a prefab.
  std::mutex reloading;
};

using Version = std::shared_ptr<const AssetVersion>;

struct WatchedFile {
  std::string path;
  std::uint64_t stamp = 0;
};

struct AssetData {
  AssetData(std::shared_ptr<ModuleData> owner, std::string_view its_name, Version first)
      : module(std::move(owner)), key(its_name, first->is_scene()), version(std::move(first)) {}
  AssetData(const AssetData&) = delete;
  AssetData& operator=(const AssetData&) = delete;

  ~AssetData() {
    const std::lock_guard lock(module->mutex);
    const auto entry = module->assets.find(key);
    if (entry != module->assets.end() && entry->second.expired()) module->assets.erase(entry);
  }

  void replace(Version next) {
    const std::lock_guard lock(mutex);
    version.swap(next);
    ++revision;
  }

  const std::shared_ptr<ModuleData> module;
  const std::pair<std::string, bool> key;
  std::mutex mutex;
  Version version;
  std::atomic<std::uint32_t> revision = 0;
  std::vector<WatchedFile> files;  // Under the module's `reloading`.
};

namespace {

// With one kind of slash, and without the dots that can be worked out.
std::string plain_path(std::string_view typed) {
  std::string path(typed);
  std::ranges::replace(path, '\\', '/');
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start <= path.size();) {
    const std::size_t end = std::min(path.find('/', start), path.size());
    const std::string_view part = std::string_view(path).substr(start, end - start);
    if (part == ".." && !parts.empty() && !parts.back().empty() && parts.back() != "..") {
      parts.pop_back();
    } else if (part != ".") {
      parts.push_back(part);
    }
    start = end + 1;
  }
  std::string plain;
  for (std::size_t i = 0; i < parts.size(); ++i) plain.append(i == 0 ? "" : "/").append(parts[i]);
  return plain;
}

std::uint64_t stamp_of(const Hooks& hooks, const std::string& path) {
  const ProcessHeapScope scope;
  return hooks.file_stamp ? hooks.file_stamp(path) : hooks.read_file ? 0 : stamp_on_disk(path);
}

// `cook` turns a file that is not cooked into a `Content`. `read_cooked` and `bytes_of` are its cooked form.
template <class Content>
Result<Version> version_of(const Hooks& hooks, const std::string& path, const std::string& content,
                           const FileReader& read,
                           const std::function<Result<Content>(const std::string&, const FileReader&)>& cook,
                           Result<Content> (*read_cooked)(std::span<const std::byte>, std::string_view),
                           std::vector<std::byte> (*bytes_of)(const Content&)) {
  const std::span<const std::byte> bytes = std::as_bytes(std::span(content));
  const bool is_saved = is_cooked(bytes) || is_prefab(bytes);
  if (!is_saved && !cook) {
    const char* const hook = std::is_same_v<Content, Scene> ? "cook_scene to cook_scene_file" : "cook to cook_file";
    return Error{
        ErrorCode::bad_file,
        path + ": this is not a cooked file; make one with `supple cook`, or link supple::io and set Hooks::" + hook};
  }
  Result<Content> made = is_saved ? read_cooked(bytes, path) : [&] {
    const ProcessHeapScope scope;
    return cook(path,
                [&](const std::string& file) { return file == path ? Result<std::string>(content) : read(file); });
  }();
  // What is kept belongs in the host's memory.
  if (made && !is_saved && hooks.allocator.allocate != nullptr) made = read_cooked(bytes_of(*made), path);
  SUPPLE_TRY(made);
  return std::make_shared<const AssetVersion>(*std::move(made));
}

// `files` gains each that is asked for, with its stamp from before it was read.
Result<Version> read_asset(const Hooks& hooks, const std::string& path, bool is_scene,
                           std::vector<WatchedFile>& files) {
  const ProfileZone zone(hooks, "Supple load");
  const FileReader read = [&](const std::string& file) {
    const ProcessHeapScope scope;
    files.push_back({file, stamp_of(hooks, file)});
    return hooks.read_file ? hooks.read_file(file) : read_from_disk(file);
  };
  const Result<std::string> content = read(path);
  if (!content) return Error{ErrorCode::bad_file, path + ": cannot read this file: " + content.error().message};
  return is_scene ? version_of(hooks, path, *content, read, hooks.cook_scene, read_prefab, prefab_bytes)
                  : version_of(hooks, path, *content, read, hooks.cook, read_cooked, cooked_bytes);
}

// The one that holds the name afterwards.
std::shared_ptr<AssetData> enter(ModuleData& module, const std::shared_ptr<AssetData>& asset) {
  const std::lock_guard lock(module.mutex);
  std::weak_ptr<AssetData>& entry = module.assets[asset->key];
  if (std::shared_ptr<AssetData> other = entry.lock()) return other;
  entry = asset;
  return asset;
}

}  // namespace

const std::string& Asset::name() const { return data_->key.first; }
std::uint32_t Asset::revision() const { return data_->revision; }

Cooked Asset::cooked() const { return *version()->cooked(); }
std::shared_ptr<const Scene> Prefab::scene() const { return *asset_.version()->scene(); }

Version Asset::version() const {
  const std::lock_guard lock(data_->mutex);
  return data_->version;
}

Result<Module> Module::create(Hooks hooks) {
  if ((hooks.allocator.allocate == nullptr) != (hooks.allocator.release == nullptr))
    return invalid("an allocator needs both allocate and release", "allocator");
  if ((hooks.jobs.start == nullptr) != (hooks.jobs.wait == nullptr))
    return invalid("a job system needs both start and wait", "jobs");
  if (hooks.allocator.allocate != nullptr && !HostHeap::is_linked())
    return Error{ErrorCode::unsupported, "an allocator needs the program to link supple::allocator", "allocator"};
  const AllocationScope scope(hooks.allocator);
  auto data = std::make_shared<ModuleData>();
  data->hooks = std::move(hooks);
  return Module(std::move(data));
}

const Hooks& Module::hooks() const { return data_->hooks; }

Asset Module::find(std::string_view name) const { return find(name, false); }
Prefab Module::find_prefab(std::string_view name) const { return Prefab(find(name, true)); }
Result<Asset> Module::load(std::string_view path) { return load(path, false); }

Result<Prefab> Module::load_prefab(std::string_view path) {
  const Result<Asset> asset = load(path, true);
  SUPPLE_TRY(asset);
  return Prefab(*asset);
}

Asset Module::adopt(std::string_view name, const Cooked& cooked) {
  const AllocationScope scope(hooks().allocator);
  return adopt(name, std::make_shared<const AssetVersion>(cooked));
}

Prefab Module::adopt_prefab(std::string_view name, const Scene& scene) {
  const AllocationScope scope(hooks().allocator);
  return Prefab(adopt(name, std::make_shared<const AssetVersion>(scene)));
}

Asset Module::find(std::string_view name, bool is_prefab) const {
  const AllocationScope scope(hooks().allocator);
  const std::pair key = {plain_path(name), is_prefab};
  const std::lock_guard lock(data_->mutex);
  const auto entry = data_->assets.find(key);
  return entry == data_->assets.end() ? Asset() : Asset(entry->second.lock());
}

Result<Asset> Module::load(std::string_view path, bool is_prefab) {
  const AllocationScope scope(hooks().allocator);
  if (Asset known = find(path, is_prefab)) return known;
  const std::string name = plain_path(path);
  std::vector<WatchedFile> files;
  const Result<Version> version = read_asset(hooks(), name, is_prefab, files);
  SUPPLE_TRY(version);
  const auto asset = std::make_shared<AssetData>(data_, name, *version);
  asset->files = files;
  return Asset(enter(*data_, asset));
}

Asset Module::adopt(std::string_view name, Version version) {
  const auto asset = std::make_shared<AssetData>(data_, plain_path(name), version);
  const std::shared_ptr<AssetData> holder = enter(*data_, asset);
  if (holder != asset) holder->replace(std::move(version));
  return Asset(holder);
}

std::uint32_t Module::reload_changed() {
  const AllocationScope scope(hooks().allocator);
  std::vector<std::shared_ptr<AssetData>> assets;
  {
    const std::lock_guard lock(data_->mutex);
    assets.reserve(data_->assets.size());
    for (const auto& [key, entry] : data_->assets) assets.push_back(entry.lock());
  }
  const std::lock_guard lock(data_->reloading);
  const auto changed = [&](const WatchedFile& file) { return stamp_of(hooks(), file.path) != file.stamp; };
  std::uint32_t reloaded = 0;
  for (const std::shared_ptr<AssetData>& asset : assets) {
    if (!asset || std::ranges::none_of(asset->files, changed)) continue;
    std::vector<WatchedFile> files;
    const auto& [name, is_prefab] = asset->key;
    const Result<Version> version = read_asset(hooks(), name, is_prefab, files);
    const std::string message = version ? "Reloaded " + name : version.error().message;
    asset->files = std::vector(files);
    if (version) asset->replace(*version);
    reloaded += version ? 1 : 0;
    call_hook(hooks().log, version ? LogLevel::info : LogLevel::error, message);
  }
  return reloaded;
}

std::uint32_t Module::asset_count() const {
  const std::lock_guard lock(data_->mutex);
  return static_cast<std::uint32_t>(data_->assets.size());
}

}  // namespace supple::plugin
