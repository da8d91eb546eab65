// An empty Jolt world on one thread.
#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

namespace supple::testing {

class JoltWorld {
  class Registration {
   public:
    Registration() {
      JPH::RegisterDefaultAllocator();
      JPH::Factory::sInstance = new JPH::Factory();
      JPH::RegisterTypes();
    }
    Registration(const Registration&) = delete;
    Registration& operator=(const Registration&) = delete;
    ~Registration() {
      JPH::UnregisterTypes();
      delete JPH::Factory::sInstance;
    }
  };

  class OneLayer final : public JPH::BroadPhaseLayerInterface {
   public:
    JPH::uint GetNumBroadPhaseLayers() const override { return 1; }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer /*layer*/) const override {
      return JPH::BroadPhaseLayer(0);
    }
  };

  Registration registration_;
  JPH::TempAllocatorImpl scratch_{std::size_t{256} << 20};
  JPH::JobSystemSingleThreaded jobs_{JPH::cMaxPhysicsJobs};
  OneLayer layers_;
  JPH::ObjectVsBroadPhaseLayerFilter broad_filter_;
  JPH::ObjectLayerPairFilter pair_filter_;

 public:
  explicit JoltWorld(JPH::uint most_bodies = 1024) {
    system.Init(most_bodies, 0, 16 * most_bodies, 12 * most_bodies, layers_, broad_filter_, pair_filter_);
  }

  JPH::BodyInterface& bodies() { return system.GetBodyInterface(); }
  JPH::BodyID add_static(const JPH::Shape* shape, float friction) {
    JPH::BodyCreationSettings settings(shape, JPH::RVec3::sZero(), JPH::Quat::sIdentity(), JPH::EMotionType::Static, 0);
    settings.mFriction = friction;
    return bodies().CreateAndAddBody(settings, JPH::EActivation::DontActivate);
  }
  void step(int collision_steps = 1, float seconds = 1.0F / 60) {
    system.Update(seconds, collision_steps, &scratch_, &jobs_);
  }

  JPH::PhysicsSystem system;
};

}  // namespace supple::testing
