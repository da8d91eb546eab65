#include "supple/module.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <vector>

#include "calls.h"
#include "disk.h"
#include "supple/saving.h"
#include "validation.h"

namespace supple::plugin {

struct ModuleData {
  Hooks hooks;
  std::mutex mutex;  // No asset may be dropped while it is held.
  std::map<std::string, std::weak_ptr<AssetData>, std::less<>> assets;
  std::mutex reloading;
};

struct WatchedFile {
  std::string path;
  std::uint64_t stamp = 0;
};

struct AssetData {
  AssetData(std::shared_ptr<ModuleData> owner, std::string_view its_name, Cooked first)
      : module(std::move(owner)), name(its_name), cooked(std::move(first)) {}
  AssetData(const AssetData&) = delete;
  AssetData& operator=(const AssetData&) = delete;

  ~AssetData() {
    const std::lock_guard lock(module->mutex);
    const auto entry = module->assets.find(name);
    if (entry != module->assets.end() && entry->second.expired()) module->assets.erase(entry);
  }

  void replace(const Cooked& next) {
    const std::lock_guard lock(mutex);
    cooked = next;
    ++revision;
  }

  const std::shared_ptr<ModuleData> module;
  const std::string name;
  std::mutex mutex;
  Cooked cooked;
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

// `files` gains each that is asked for, with its stamp from before it was read.
Result<Cooked> read_asset(const Hooks& hooks, const std::string& path, std::vector<WatchedFile>& files) {
  const ProfileZone zone(hooks, "Supple load");
  const FileReader read = [&](const std::string& file) {
    const ProcessHeapScope scope;
    files.push_back({file, stamp_of(hooks, file)});
    return hooks.read_file ? hooks.read_file(file) : read_from_disk(file);
  };
  const Result<std::string> content = read(path);
  if (!content) return Error{ErrorCode::bad_file, path + ": cannot read this file: " + content.error().message};
  const std::span<const std::byte> bytes = std::as_bytes(std::span(*content));
  if (is_cooked(bytes)) return read_cooked(bytes, path);
  if (!hooks.cook) {
    return Error{ErrorCode::bad_file, path +
                                          ": this is not a cooked file; make one with `supple cook`, or link "
                                          "supple::io and set Hooks::cook to cook_file"};
  }
  const Result<Cooked> cooked = [&] {
    const ProcessHeapScope scope;
    return hooks.cook(path, [&](const std::string& file) { return file == path ? content : read(file); });
  }();
  // What is kept belongs in the host's memory.
  return cooked && hooks.allocator.allocate != nullptr ? read_cooked(cooked_bytes(*cooked), path) : cooked;
}

// The one that holds the name afterwards.
std::shared_ptr<AssetData> enter(ModuleData& module, const std::shared_ptr<AssetData>& asset) {
  const std::lock_guard lock(module.mutex);
  std::weak_ptr<AssetData>& entry = module.assets[asset->name];
  if (std::shared_ptr<AssetData> other = entry.lock()) return other;
  entry = asset;
  return asset;
}

}  // namespace

const std::string& Asset::name() const { return data_->name; }
std::uint32_t Asset::revision() const { return data_->revision; }

Cooked Asset::cooked() const {
  const std::lock_guard lock(data_->mutex);
  return data_->cooked;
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

Asset Module::find(std::string_view name) const {
  const AllocationScope scope(hooks().allocator);
  const std::string plain = plain_path(name);
  const std::lock_guard lock(data_->mutex);
  const auto entry = data_->assets.find(plain);
  return entry == data_->assets.end() ? Asset() : Asset(entry->second.lock());
}

Result<Asset> Module::load(std::string_view path) {
  const AllocationScope scope(hooks().allocator);
  if (Asset known = find(path)) return known;
  const std::string name = plain_path(path);
  std::vector<WatchedFile> files;
  const Result<Cooked> cooked = read_asset(hooks(), name, files);
  SUPPLE_TRY(cooked);
  const auto asset = std::make_shared<AssetData>(data_, name, *cooked);
  asset->files = files;
  return Asset(enter(*data_, asset));
}

Asset Module::adopt(std::string_view name, const Cooked& cooked) {
  const AllocationScope scope(hooks().allocator);
  const auto asset = std::make_shared<AssetData>(data_, plain_path(name), cooked);
  const std::shared_ptr<AssetData> holder = enter(*data_, asset);
  if (holder != asset) holder->replace(cooked);
  return Asset(holder);
}

std::uint32_t Module::reload_changed() {
  const AllocationScope scope(hooks().allocator);
  std::vector<std::shared_ptr<AssetData>> assets;
  {
    const std::lock_guard lock(data_->mutex);
    assets.reserve(data_->assets.size());
    for (const auto& [name, entry] : data_->assets) assets.push_back(entry.lock());
  }
  const std::lock_guard lock(data_->reloading);
  const auto changed = [&](const WatchedFile& file) { return stamp_of(hooks(), file.path) != file.stamp; };
  std::uint32_t reloaded = 0;
  for (const std::shared_ptr<AssetData>& asset : assets) {
    if (!asset || std::ranges::none_of(asset->files, changed)) continue;
    std::vector<WatchedFile> files;
    const Result<Cooked> cooked = read_asset(hooks(), asset->name, files);
    const std::string message = cooked ? "Reloaded " + asset->name : cooked.error().message;
    asset->files = std::vector(files);
    if (cooked) asset->replace(*cooked);
    reloaded += cooked ? 1 : 0;
    call_hook(hooks().log, cooked ? LogLevel::info : LogLevel::error, message);
  }
  return reloaded;
}

std::uint32_t Module::asset_count() const {
  const std::lock_guard lock(data_->mutex);
  return static_cast<std::uint32_t>(data_->assets.size());
}

}  // namespace supple::plugin
