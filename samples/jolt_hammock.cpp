// A game that already has Jolt: one of its crates lands in a Supple hammock, and comes to rest.
#include "supple/jolt.h"

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/RegisterTypes.h>

#include <cstdio>

#include "supple/io.h"

namespace {

class OneLayer final : public JPH::BroadPhaseLayerInterface {
 public:
  JPH::uint GetNumBroadPhaseLayers() const override { return 1; }
  JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer /*layer*/) const override { return JPH::BroadPhaseLayer(0); }
};

int fail(const supple::Error& error) {
  std::fprintf(stderr, "%s\n", error.message.c_str());
  return 2;
}

int play() {
  // The game's own world.
  const OneLayer layers;
  const JPH::ObjectVsBroadPhaseLayerFilter broad_filter;
  const JPH::ObjectLayerPairFilter pair_filter;
  JPH::TempAllocatorMalloc scratch;
  JPH::JobSystemSingleThreaded jobs(JPH::cMaxPhysicsJobs);
  JPH::PhysicsSystem physics;
  physics.Init(64, 0, 64, 64, layers, broad_filter, pair_filter);
  JPH::BodyCreationSettings settings(new JPH::BoxShape({0.25F, 0.2F, 0.25F}), {0.1F, 1.6F, 0}, JPH::Quat::sIdentity(),
                                     JPH::EMotionType::Dynamic, 0);
  settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
  settings.mMassPropertiesOverride.mMass = 15;
  settings.mFriction = 0.6F;
  settings.mLinearDamping = settings.mAngularDamping = 0.5F;
  const JPH::BodyID crate = physics.GetBodyInterface().CreateAndAddBody(settings, JPH::EActivation::Activate);

  const supple::Result<supple::Scene> scene = supple::load_scene("samples/hammock.yaml");
  if (!scene) return fail(scene.error());
  supple::Solver solver = *supple::Solver::create({scene->settings});
  if (const auto added = add_scene(solver, *scene); !added) return fail(added.error());
  supple::JoltLink link(solver, physics);
  if (const auto added = link.add(crate); !added) return fail(added.error());

  while (physics.GetBodyInterface().IsActive(crate) && solver.time() < 60) {
    if (const supple::Status pulled = link.pull(); !pulled) return fail(pulled.error());
    solver.step();
    link.push();
    physics.Update(1 / solver.settings().rate, 1, &scratch, &jobs);
  }
  std::printf("After %.1f s the crate is %s, %.2f m above the ground.\n", solver.time(),
              physics.GetBodyInterface().IsActive(crate) ? "still moving" : "at rest",
              physics.GetBodyInterface().GetPosition(crate).GetY());
  return 0;
}

}  // namespace

int main() {
  JPH::RegisterDefaultAllocator();
  JPH::Factory factory;
  JPH::Factory::sInstance = &factory;
  JPH::RegisterTypes();
  const int status = play();
  JPH::UnregisterTypes();
  JPH::Factory::sInstance = nullptr;
  return status;
}
