// Jolt, with what its soft bodies need.
#pragma once

#include "jolt_world.h"

#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>

#include "scenes.h"

namespace supple::bench {

inline testing::Points soft_body_points(const JPH::Body& body) {
  testing::Points points;
  for (const auto& vertex :
       static_cast<const JPH::SoftBodyMotionProperties*>(body.GetMotionProperties())->GetVertices()) {
    const JPH::RVec3 p = body.GetCenterOfMassTransform() * vertex.mPosition;
    points.push_back({p.GetX(), p.GetY(), p.GetZ()});
  }
  return points;
}

}  // namespace supple::bench
