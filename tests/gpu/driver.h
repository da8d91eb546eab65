// The OpenGL driver as the tests see it. It fails the test that is running on any message of error, and on what the
// specification forbids but a software driver forgives. It can also play a GPU that is behind.
#pragma once

#include "supple/gpu.h"
#include "test.h"

namespace supple::testing {

/// Each is made at the first call.
const Gpu& gpu_with(Readback readback);
GpuDefinition watched(Readback readback);

struct DriverLog {
  /// This many of the newest fences have not been passed, until they are waited for.
  std::uint64_t lag = 0;
  /// Waits for such a fence, and reads of a buffer that is being written ahead of one.
  int stalls = 0;
};
DriverLog& driver_log();

std::vector<std::byte> bytes_in_buffer(std::uint32_t buffer, std::size_t first, std::size_t count);

inline Solver on_cpu(const SolverSettings& settings) {
  Solver solver = must(Solver::create({.settings = settings, .threads = 1, .handle_tag = 0}));
  solver.set_backend(nullptr);
  return solver;
}
inline Solver on_gpu(const SolverSettings& settings, Readback readback = Readback::wait) {
  Solver solver = on_cpu(settings);
  solver.set_backend(gpu_with(readback).backend());
  return solver;
}

}  // namespace supple::testing
