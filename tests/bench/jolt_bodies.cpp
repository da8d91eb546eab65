#include "jolt_world.h"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>

#include "body_engine.h"

namespace supple::bench {
namespace {

class JoltBodies final : public Engine {
 public:
  JoltBodies(const BodyScene& scene, Effort effort)
      : world_(static_cast<JPH::uint>(scene.places.size() + 8)), steps_(effort.steps) {
    JPH::PhysicsSettings settings = world_.system.GetPhysicsSettings();
    settings.mNumVelocitySteps = static_cast<JPH::uint>(effort.iterations);
    if (effort.strict) settings.mPenetrationSlop = 0;
    world_.system.SetPhysicsSettings(settings);
    world_.add_static(new JPH::PlaneShape(JPH::Plane(JPH::Vec3::sAxisY(), 0)), 0.5F);
    for (const JPH::Vec3 normal :
         {JPH::Vec3::sAxisX(), -JPH::Vec3::sAxisX(), JPH::Vec3::sAxisZ(), -JPH::Vec3::sAxisZ()}) {
      if (scene.walls > 0) world_.add_static(new JPH::PlaneShape(JPH::Plane(normal, scene.walls)), 0.5F);
    }
    const JPH::RefConst<JPH::Shape> shape =
        scene.cubes ? static_cast<JPH::Shape*>(new JPH::BoxShape(JPH::Vec3::sReplicate(scene.size)))
                    : new JPH::SphereShape(scene.size);
    for (const Vec3 place : scene.places) {
      JPH::BodyCreationSettings body(shape, {place.x, place.y, place.z}, JPH::Quat::sIdentity(),
                                     JPH::EMotionType::Dynamic, 0);
      body.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
      body.mMassPropertiesOverride.mMass = 1;
      body.mFriction = 0.5F;
      body.mLinearDamping = body.mAngularDamping = 0;
      body.mAllowSleeping = false;
      world_.bodies().AddBody(bodies_.emplace_back(world_.bodies().CreateBody(body))->GetID(),
                              JPH::EActivation::Activate);
    }
    for (const auto joint : scene.joints) {
      const Vec3 anchor = scene.anchor_of(joint);
      JPH::PointConstraintSettings point;
      point.mPoint1 = point.mPoint2 = {anchor.x, anchor.y, anchor.z};
      world_.system.AddConstraint(
          point.Create(joint[1] == no_index ? JPH::Body::sFixedToWorld : *bodies_[joint[1]], *bodies_[joint[0]]));
    }
    world_.system.OptimizeBroadPhase();
  }

  void step() override { world_.step(steps_); }

  testing::Points points() const override {
    testing::Points points;
    for (const JPH::Body* body : bodies_)
      points.push_back({body->GetPosition().GetX(), body->GetPosition().GetY(), body->GetPosition().GetZ()});
    return points;
  }

 private:
  testing::JoltWorld world_;
  int steps_;
  std::vector<JPH::Body*> bodies_;
};

}  // namespace

std::unique_ptr<Engine> make_jolt(const BodyScene& scene, Effort effort) {
  return std::make_unique<JoltBodies>(scene, effort);
}

}  // namespace supple::bench
