// Capsules for a skinned mesh.
#include "float_mode.h"
#include "influences.h"
#include "matrix.h"
#include "supple/character.h"
#include "supple/geometry/welding.h"
#include "surface_cells.h"
#include "validation.h"

namespace supple {
namespace {

struct SkinPatch {
  DVec3 point;
  double area;
};

// Along the axis in which the skin spreads most.
JointCapsule fit_capsule(std::uint32_t joint, std::span<const SkinPatch> patches, double area) {
  DVec3 centre;
  for (const SkinPatch& patch : patches) centre += patch.point * (patch.area / area);
  DMat3 spread{};
  for (const auto& [point, own] : patches)
    spread = spread + DMat3::outer((point - centre) * (own / area), point - centre);
  const auto [values, axes] = principal_axes(spread);
  const DVec3 axis = axes.columns[values.x >= values.y && values.x >= values.z ? 0 : values.y >= values.z ? 1 : 2];
  double low = 0;
  double high = 0;
  for (const SkinPatch& patch : patches) {
    low = std::min(low, dot(patch.point - centre, axis));
    high = std::max(high, dot(patch.point - centre, axis));
  }
  // The radius and the ends depend on each other. A limb is open at its ends, so the caps reach a little past them.
  double radius = 0;
  std::array<DVec3, 2> ends;
  for (int round = 0; round < 8; ++round) {
    const double inset = std::min(radius * 0.75, (high - low) / 2);
    ends = {centre + axis * (low + inset), centre + axis * (high - inset)};
    radius = 0;
    for (const auto& [point, own] : patches)
      radius += length(point - closest_on_segment(point, ends[0], ends[1])) * (own / area);
  }
  return {joint, narrow(ends[0]), narrow(ends[1]), static_cast<float>(radius)};
}

}  // namespace

Result<std::vector<JointCapsule>> fit_capsules(const Mesh& mesh, std::uint32_t most) {
  const FloatMode mode;
  SUPPLE_TRY(check_influences(mesh));
  const Result<WeldedMesh> welded = weld(mesh);
  SUPPLE_TRY(welded);
  // Each corner stands for a third of its triangle, and goes to the joint that moves it most.
  std::vector<std::vector<SkinPatch>> patches(mesh.joints.size());
  std::vector<std::pair<double, std::uint32_t>> areas(mesh.joints.size());
  InfluenceMixer mixer;
  for (const Triangle& corners : welded->drawn) {
    const Triangle vertices = {mesh.corners[corners[0]].position, mesh.corners[corners[1]].position,
                               mesh.corners[corners[2]].position};
    const double area = area_of(mesh.positions, {&vertices, 1}) / 3;
    for (const std::uint32_t vertex : vertices) {
      mixer.add(mesh.influences[vertex], 1);
      const std::uint32_t joint = mixer.take().indices[0];
      patches[joint].push_back({widen(mesh.positions[vertex]), area});
      areas[joint] = {areas[joint].first + area, joint};
    }
  }
  std::ranges::sort(areas, std::greater<>());
  std::vector<JointCapsule> capsules;
  for (const auto& [area, joint] : areas) {
    if (capsules.size() == most || !(area > 0)) break;
    if (const JointCapsule capsule = fit_capsule(joint, patches[joint], area); capsule.radius > 1e-4F)
      capsules.push_back(capsule);
  }
  std::ranges::sort(capsules, {}, &JointCapsule::joint);
  return capsules;
}

}  // namespace supple
