#include "recording.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstring>
#include <set>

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

// Some file systems ignore case.
std::string folded(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

Error cannot_write(const fs::path& file, std::string_view why) {
  return {ErrorCode::cannot_write, fmt::format("{}: cannot write: {}", file.string(), why), {}};
}

}  // namespace

Status Trace::open(const fs::path& file) {
  file_ = file;
  if (std::FILE* standard = standard_stream(file)) {
    stream_.reset(standard, std::fflush);
    return {};
  }
  if (is_stream(file)) {
    if (std::FILE* opened = std::fopen(file.string().c_str(), "wb")) stream_.reset(opened, std::fclose);
    return stream_status(stream_ != nullptr);
  }
  const InterruptDelay delay;
  Result<DraftFile> draft = DraftFile::create(file);
  if (!draft) return draft.error();
  removal_.emplace(draft_.emplace(*std::move(draft)).path());
  return {};
}

Status Trace::stream_status(bool succeeded) const {
  return succeeded ? Status() : cannot_write(file_, std::strerror(errno));
}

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
  line += "}}\n";
  if (draft_) return draft_->append(line);
  return stream_status(std::fwrite(line.data(), 1, line.size(), stream_.get()) == line.size());
}

Status Trace::finish() {
  if (draft_) return draft_->commit();
  return stream_status(std::fflush(stream_.get()) == 0);
}

Export::Export(fs::path folder, const Scene& scene, FrameChoice frames) : folder_(std::move(folder)), frames_(frames) {
  std::set<std::string> taken;
  for (const Scene::Actor& actor : scene.actors) {
    std::string stem = file_stem(actor.name);
    while (!taken.insert(folded(stem)).second) stem += fmt::format("-{}", stems_.size() + 1);
    stems_.push_back(stem);
    surfaces_.emplace_back(actor.cooked);
  }
}

fs::path Export::file_for(std::size_t actor, int frame) const {
  return folder_ / fmt::format("{}_{:04}.obj", stems_[actor], frame);
}

bool Export::will_write(const fs::path& name) const {
  const std::string text = name.string();
  const std::size_t mark = text.rfind('_');
  int frame = -1;
  if (mark != std::string::npos) std::from_chars(text.data() + mark + 1, text.data() + text.size(), frame);
  for (std::size_t actor = 0; frames_.takes(frame) && actor < stems_.size(); ++actor) {
    if (stems_[actor].size() != mark || folded(stems_[actor]) != folded(text.substr(0, mark))) continue;
    return is_same_file(file_for(actor, frame), folder_ / name);
  }
  return false;
}

std::vector<Output> Export::outputs(std::span<const Output> others) const {
  std::set<fs::path> names;
  std::error_code failure;
  for (fs::directory_iterator at(folder_, failure); at != fs::directory_iterator(); at.increment(failure))
    names.insert(at->path().filename());
  if (!stems_.empty()) names.insert(file_for(0, frames_.first).filename());
  for (const Output& other : others) names.insert(other.file.filename());
  std::vector<Output> files;
  for (const fs::path& name : names) {
    if (will_write(name)) files.push_back({"--export", folder_ / name});
  }
  return files;
}

Status Export::sample(const Simulation& simulation, int frame) {
  for (std::size_t i = 0; i < surfaces_.size(); ++i) {
    const Scene::Actor& actor = simulation.scene.actors[i];
    Status status = simulation.solver.read_positions(simulation.handles.actors[i], positions_);
    if (status) status = surfaces_[i].update(positions_);
    if (status) {
      status = write_output(file_for(i, frame),
                            actor.mesh ? surface_obj(*actor.mesh, actor.cooked, surfaces_[i], actor.definition.pose)
                                       : surface_obj(surfaces_[i]));
    }
    if (!status) return status;
  }
  return {};
}

}  // namespace supple::cli
