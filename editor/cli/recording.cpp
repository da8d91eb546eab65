#include "recording.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstring>
#include <set>

#include "supple/io.h"

namespace supple::cli {
namespace {

namespace fs = std::filesystem;

std::string json_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    const bool special = c == '"' || c == '\\' || static_cast<unsigned char>(c) < ' ';
    quoted += special ? fmt::format("\\u{:04x}", int{c}) : std::string(1, c);
  }
  return quoted + "\"";
}

// A name that is safe in any file system, and that stays inside the folder.
std::string file_stem(std::string name) {
  constexpr std::size_t longest = 200;
  std::size_t kept = std::min(name.size(), longest);
  while (kept > 0 && kept < name.size() && (name[kept] & 0xc0) == 0x80) --kept;
  name.resize(kept);
  for (char& c : name) {
    if (static_cast<unsigned char>(c) < ' ' || std::string_view(R"(/\:*?"<>|)").find(c) != std::string_view::npos)
      c = '_';
  }
  return name;
}

Error cannot_write(const fs::path& file, std::string_view why) {
  return {ErrorCode::cannot_write, fmt::format("{}: cannot write: {}", file.string(), why), {}};
}

}  // namespace

Trace::Trace(const fs::path& file) : file_(file) {
  std::error_code failure;
  const fs::file_status old = fs::status(file, failure);
  if (fs::is_regular_file(old)) file_ = fs::canonical(file, failure);
  if (fs::is_regular_file(old) || !fs::exists(old))
    draft_ = file_.parent_path() / fmt::format(".supple-{}.tmp", getpid());
  out_.open(draft_.empty() ? file_ : draft_, std::ios::binary);
}

Trace::~Trace() {
  std::error_code ignored;
  if (!draft_.empty()) fs::remove(draft_, ignored);
}

Status Trace::state() const { return out_ ? Status() : cannot_write(file_, std::strerror(errno)); }

Status Trace::sample(const Simulation& simulation, int frame) {
  std::string line = fmt::format(R"({{"frame": {}, "actors": {{)", frame);
  const auto out = std::back_inserter(line);
  for (std::size_t i = 0; i < simulation.handles.actors.size(); ++i) {
    if (Status read = simulation.solver.read_positions(simulation.handles.actors[i], positions_); !read) return read;
    fmt::format_to(out, R"({}{}: {{"positions": [)", i == 0 ? "" : ", ", json_string(simulation.scene.actors[i].name));
    for (std::size_t particle = 0; particle < positions_.size(); ++particle) {
      const DVec3 p = positions_[particle];
      fmt::format_to(out, "{}[{}, {}, {}]", particle == 0 ? "" : ", ", p.x, p.y, p.z);
    }
    line += "]}";
  }
  line += R"(}, "bodies": {)";
  for (std::size_t i = 0; i < simulation.scene.bodies.size(); ++i) {
    if (!simulation.scene.bodies[i].moves()) continue;
    const auto [p, q] = *simulation.solver.collider_pose(simulation.handles.bodies[i]);
    fmt::format_to(out, R"({}{}: {{"position": [{}, {}, {}], "rotation": [{}, {}, {}, {}]}})",
                   line.ends_with('{') ? "" : ", ", json_string(simulation.scene.bodies[i].name), p.x, p.y, p.z, q.x,
                   q.y, q.z, q.w);
  }
  out_ << line << "}}\n";
  return state();
}

Status Trace::finish() {
  out_.close();
  if (!out_ || draft_.empty()) return state();
  std::error_code failure;
  fs::rename(draft_, file_, failure);
  return failure ? cannot_write(file_, failure.message()) : Status();
}

Export::Export(fs::path folder, const Scene& scene) : folder_(std::move(folder)) {
  std::set<std::string> taken;
  const auto folded = [](std::string text) {  // Some file systems ignore case.
    for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return text;
  };
  for (const Scene::Actor& actor : scene.actors) {
    std::string stem = file_stem(actor.name);
    while (!taken.insert(folded(stem)).second) stem += fmt::format("-{}", stems_.size() + 1);
    stems_.push_back(stem);
    surfaces_.emplace_back(actor.cooked);
  }
}

Status Export::sample(const Simulation& simulation, int frame) {
  std::error_code failure;
  fs::create_directories(folder_, failure);
  if (failure) return cannot_write(folder_, failure.message());
  for (std::size_t i = 0; i < surfaces_.size(); ++i) {
    const Scene::Actor& actor = simulation.scene.actors[i];
    Status status = simulation.solver.read_positions(simulation.handles.actors[i], positions_);
    if (status) status = surfaces_[i].update(positions_);
    if (status) {
      status = save_file(folder_ / fmt::format("{}_{:04}.obj", stems_[i], frame),
                         actor.mesh ? surface_obj(*actor.mesh, actor.cooked, surfaces_[i], actor.definition.pose)
                                    : surface_obj(surfaces_[i]));
    }
    if (!status) return status;
  }
  return {};
}

}  // namespace supple::cli
