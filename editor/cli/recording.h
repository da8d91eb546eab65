// What `supple run` writes while it runs.
#pragma once

#include <filesystem>
#include <fstream>

#include "simulation.h"
#include "supple/surface.h"

namespace supple::cli {

/// One line of JSON for each sample. An old file stays whole until `finish`.
class Trace {
 public:
  explicit Trace(const std::filesystem::path& file);
  Trace(const Trace&) = delete;
  Trace& operator=(const Trace&) = delete;
  ~Trace();

  Status sample(const Simulation& simulation, int frame);
  Status finish();

 private:
  Status state() const;

  std::filesystem::path file_;
  std::filesystem::path draft_;  // Empty when writing straight to a pipe or a device.
  std::ofstream out_;
  ParticlePositions positions_;
};

/// One OBJ file for each actor and sample.
class Export {
 public:
  Export(std::filesystem::path folder, const Scene& scene);

  Status sample(const Simulation& simulation, int frame);

 private:
  std::filesystem::path folder_;
  std::vector<std::string> stems_;
  std::vector<Surface> surfaces_;
  ParticlePositions positions_;
};

}  // namespace supple::cli
