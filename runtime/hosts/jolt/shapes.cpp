#include "conversions.h"

#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>

#include <array>

namespace supple {
namespace {

Mesh triangles_of(const JPH::TransformedShape& leaf) {
  constexpr int batch = 256;
  JPH::TransformedShape::GetTrianglesContext context;
  leaf.GetTrianglesStart(context, JPH::AABox::sBiggest(), JPH::RVec3::sZero());
  std::array<JPH::Float3, std::size_t{3} * batch> corners;
  Mesh mesh;
  while (const int count = leaf.GetTrianglesNext(context, batch, corners.data())) {
    for (const JPH::Float3& corner : std::span(corners).first(3 * static_cast<std::size_t>(count))) {
      const auto index = static_cast<std::uint32_t>(mesh.positions.size());
      mesh.positions.push_back({corner.x, corner.y, corner.z});
      if (index % 3 == 2) mesh.add_face({index - 2, index - 1, index});
    }
  }
  return mesh;
}

std::optional<Result<Shape>> primitive_of(const JPH::TransformedShape& leaf) {
  const Vec3 half = from_jolt(leaf.mShape->GetLocalBounds().GetExtent() * leaf.GetShapeScale().Abs());
  switch (leaf.mShape->GetSubType()) {
    case JPH::EShapeSubType::Sphere: return Shape::sphere(half.x);
    case JPH::EShapeSubType::Box: return Shape::box(half * 2);
    case JPH::EShapeSubType::Capsule: return Shape::capsule(half.x, 2 * std::max(half.y - half.x, 0.0F));
    case JPH::EShapeSubType::Cylinder: return Shape::cylinder(half.x, 2 * half.y);
    default: return std::nullopt;
  }
}

}  // namespace

Result<Shape> shape_from_jolt(const JPH::Shape& shape) {
  JPH::AllHitCollisionCollector<JPH::TransformedShapeCollector> leaves;
  shape.CollectTransformedShapes(JPH::AABox::sBiggest(), shape.GetCenterOfMass(), JPH::Quat::sIdentity(),
                                 JPH::Vec3::sReplicate(1), {}, leaves, {});
  std::vector<PlacedShape> parts;
  for (const JPH::TransformedShape& leaf : leaves.mHits) {
    if (leaf.mShape->GetSubType() == JPH::EShapeSubType::Empty) continue;
    std::optional<Result<Shape>> part = primitive_of(leaf);
    const Pose pose = part ? from_jolt(leaf.mShapePositionCOM, leaf.mShapeRotation) : Pose{};
    if (!part) {
      const Mesh mesh = triangles_of(leaf);
      part = leaf.mShape->GetType() == JPH::EShapeType::Convex ? Shape::hull(mesh.positions) : Shape::mesh(mesh);
    }
    if (!*part) return part->error();
    parts.push_back({**part, pose});
  }
  return Shape::compound(parts);
}

}  // namespace supple
