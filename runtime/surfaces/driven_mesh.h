// A mesh that follows particles which are not its vertices.
#pragma once

#include "soft_kernels.h"
#include "supple/surface.h"

namespace supple {

class DrivenMesh {
 public:
  explicit DrivenMesh(Cooked cooked);

  /// False for a strand that has been cut or winched.
  bool follows(const ParticlePositions& particles) const;
  void measure(const ParticlePositions& particles, std::vector<Transform>& transforms) const;
  /// `rows` is working memory, three for each transform.
  void blend(std::span<const Transform> transforms, Float4* rows, std::span<Surface::Vertex> vertices) const;

 private:
  Cooked cooked_;
  SoftKernels kernels_;
};

}  // namespace supple
