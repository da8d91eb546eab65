// What stands behind the public `Gpu`.
#pragma once

#include "gpu_offload.h"

namespace supple {

struct Gpu::State final : Backend {
  std::unique_ptr<Offload> serve(Simulation& world) override {
    return std::make_unique<gpu::GpuOffload>(device, world);
  }

  std::shared_ptr<gpu::Device> device = std::make_shared<gpu::Device>();
};

}  // namespace supple
