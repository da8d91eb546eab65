#include "driven_mesh.h"

#include <algorithm>

#include "cooked_data.h"
#include "kernels.h"

namespace supple {

DrivenMesh::DrivenMesh(Cooked cooked) : cooked_(std::move(cooked)), kernels_(supported_kernels()[0].soft) {}

bool DrivenMesh::follows(const ParticlePositions& particles) const {
  return std::ranges::equal(particles.strand, cooked_.data().links, {}, &StrandPoint::from, &Link::from);
}

void DrivenMesh::measure(const ParticlePositions& particles, std::vector<Transform>& transforms) const {
  const Drive& drive = cooked_.data().drive;
  transforms.resize(drive.drivers.size());
  for (std::size_t i = 0; i < transforms.size(); ++i) {
    const auto& [particle, to_frame] = drive.drivers[i];
    if (!drive.spokes[i].empty()) {
      transforms[i] = frame_of(particle, drive.spokes[i], particles.offsets) * to_frame;
      continue;
    }
    const Quat turn = !particles.strand.empty()         ? particles.strand[particle].frame
                      : !particles.orientations.empty() ? particles.orientations[particle]
                                                        : Quat{};
    transforms[i] = Transform::of(particles.offsets[particle], turn) * to_frame;
  }
}

void DrivenMesh::blend(std::span<const Transform> transforms, Float4* rows, std::span<Surface::Vertex> vertices) const {
  for (std::size_t i = 0; i < transforms.size(); ++i) put_rows(transforms[i], rows + 3 * i);
  kernels_.blend(cooked_.data().drive.blends, {rows, vertices.size(), vertices.data()});
}

}  // namespace supple
