// What `supple run` writes while it runs.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>

#include "interrupts.h"
#include "outputs.h"
#include "simulation.h"
#include "supple/io.h"
#include "supple/surface.h"

namespace supple::cli {

/// The frames that are recorded.
struct FrameChoice {
  bool takes(int frame) const {
    return frame >= first && frame <= last && (frame % every == 0 || frame == first || frame == last);
  }

  int first;
  int last;
  int every;
};

/// One line of JSON for each sample. An old file stays whole until `finish`.
class Trace {
 public:
  Status open(const std::filesystem::path& file);
  Status sample(const Simulation& simulation, int frame);
  Status finish();

 private:
  Status stream_status(bool succeeded) const;

  std::filesystem::path file_;
  std::optional<RemovalOnInterrupt> removal_;
  std::optional<DraftFile> draft_;
  std::shared_ptr<std::FILE> stream_;  // In place of a draft.
  ParticlePositions positions_;
};

/// One OBJ file for each actor and sample.
class Export {
 public:
  Export(std::filesystem::path folder, const Scene& scene, FrameChoice frames);

  /// Of the files that it will write, the first and those that may be something else too: each that exists, or that
  /// is among `others`.
  std::vector<Output> outputs(std::span<const Output> others) const;
  Status sample(const Simulation& simulation, int frame);

 private:
  std::filesystem::path file_for(std::size_t actor, int frame) const;
  bool will_write(const std::filesystem::path& name) const;

  std::filesystem::path folder_;
  FrameChoice frames_;
  std::vector<std::string> stems_;
  std::vector<Surface> surfaces_;
  ParticlePositions positions_;
};

}  // namespace supple::cli
