// The C API: the module and its hooks.
#include "files.h"
#include "values.h"

using namespace supple;
using namespace supple::c;

namespace {

Result<std::string> read_through(const supple_hooks& hooks, const std::string& path) {
  struct Sink {
    std::string bytes;
    bool full = false;
  } sink;
  // Nothing may be thrown through the host's own frames.
  const auto take = [](void* into, const void* bytes, std::size_t size) {
    Sink& its_sink = *static_cast<Sink*>(into);
    its_sink.full |= pure(plugin::Allocator{}, {list(bytes, size)}, [&] {
                       its_sink.bytes.append(static_cast<const char*>(list(bytes, size)), size);
                       return Outcome();
                     }) != SUPPLE_OK;
  };
  if (hooks.read_file(path.c_str(), take, &sink, hooks.user) == 0)
    return Error{ErrorCode::bad_file, "the game has no such file"};
  if (sink.full) return Error{ErrorCode::bad_file, "its bytes were null, or too many to hold"};
  return std::move(sink.bytes);
}

plugin::Hooks hooks_of(const supple_hooks& h) {
  plugin::Hooks hooks = {{h.allocate, h.release, h.user}, {h.start_job, h.wait_for_job, h.user}};
  hooks.cook = blueprint_cook();
  hooks.cook_scene = scene_cook();
  if (h.read_file != nullptr) hooks.read_file = [h](const std::string& path) { return read_through(h, path); };
  if (h.file_stamp != nullptr)
    hooks.file_stamp = [h](const std::string& path) { return h.file_stamp(path.c_str(), h.user); };
  if (h.log != nullptr)
    hooks.log = [h](plugin::LogLevel level, std::string_view text) {
      h.log(static_cast<int>(level), std::string(text).c_str(), h.user);
    };
  if (h.begin_zone != nullptr) hooks.begin_zone = [h](const char* name) { h.begin_zone(name, h.user); };
  if (h.end_zone != nullptr) hooks.end_zone = [h](const char* name) { h.end_zone(name, h.user); };
  if (h.counter != nullptr) hooks.counter = [h](const char* name, double time) { h.counter(name, time, h.user); };
  return hooks;
}

}  // namespace

const char* supple_version(void) { return SUPPLE_VERSION; }

const char* supple_supported_isa(size_t index) {
  const char* name = nullptr;
  pure(plugin::Allocator{}, {}, [&] {
    const std::vector<std::string_view> names = supported_isas();
    if (index < names.size()) name = names[index].data();
    return Outcome();
  });
  return name;
}

supple_status supple_module_create(const supple_hooks* hooks, supple_module** module) {
  const supple_hooks given = hooks != nullptr ? *hooks : supple_hooks{};
  const bool whole = given.allocate != nullptr && given.release != nullptr;
  return pure(whole ? plugin::Allocator{given.allocate, given.release, given.user} : plugin::Allocator{}, {module},
              [&]() -> Outcome {
                Result<plugin::Module> made = plugin::Module::create(hooks_of(given));
                SUPPLE_TRY(made);
                *module = new supple_module(*std::move(made));
                return {};
              });
}

void supple_module_destroy(supple_module* module) { delete module; }

supple_status supple_release(supple_object object) {
  if (object.module != nullptr && object.module->release(object.id)) return SUPPLE_OK;
  return refuse(SUPPLE_STALE_HANDLE, "this object was released already, or never made");
}
