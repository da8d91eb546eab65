#include "jolt_points.h"

#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>

#include <numbers>

#include "strand_engine.h"

namespace supple::bench {
namespace {

JPH::Ref<JPH::SoftBodySharedSettings> share_strand(const StrandScene& scene) {
  const Blueprint& blueprint = scene.blueprint;
  const std::uint32_t segments = *blueprint.path.segments;
  const Vec3 edge = blueprint.path.points.back().position / static_cast<float>(segments);
  const float mass = blueprint.properties.material.density * length(edge);
  JPH::Ref<JPH::SoftBodySharedSettings> shared = new JPH::SoftBodySharedSettings;
  for (std::uint32_t i = 0; i <= segments; ++i) {
    const Vec3 p = edge * static_cast<float>(i);
    shared->mVertices.emplace_back(JPH::Float3(p.x, p.y, p.z), JPH::Float3(0, 0, 0),
                                   i == 0 ? 0 : 1 / (i < segments ? mass : mass / 2 + scene.load));
  }
  if (blueprint.type == ActorType::rope) {
    for (std::uint32_t i = 0; i < segments; ++i) shared->mEdgeConstraints.emplace_back(i, i + 1, 0.0F);
    shared->CalculateEdgeLengths();
  } else {
    // Its bend and twist error is half the angle. Its stretch is left rigid.
    const float radius = blueprint.properties.material.radius;
    const float rigidity = blueprint.properties.elasticity->youngs_modulus * std::numbers::pi_v<float> * radius *
                           radius * radius * radius / 4;
    for (std::uint32_t i = 0; i < segments; ++i) shared->mRodStretchShearConstraints.emplace_back(i, i + 1, 0.0F);
    for (std::uint32_t i = 1; i < segments; ++i)
      shared->mRodBendTwistConstraints.emplace_back(i - 1, i, length(edge) / (4 * rigidity));
    shared->CalculateRodProperties();
  }
  shared->Optimize();
  return shared;
}

class JoltStrands final : public Engine {
 public:
  explicit JoltStrands(const StrandScene& scene) {
    const JPH::Ref<JPH::SoftBodySharedSettings> shared = share_strand(scene);
    for (int copy = 0; copy < scene.copies; ++copy) {
      const Vec3 place = narrow(StrandScene::place(copy));
      JPH::SoftBodyCreationSettings settings(shared, {place.x, place.y, place.z}, JPH::Quat::sIdentity(), 0);
      settings.mNumIterations = static_cast<JPH::uint32>(scene.substeps);
      settings.mLinearDamping = scene.blueprint.properties.material.damping;
      settings.mAllowSleeping = false;
      settings.mUpdatePosition = false;
      JPH::Body* const body = world_.bodies().CreateSoftBody(settings);
      world_.bodies().AddBody(body->GetID(), JPH::EActivation::Activate);
      if (copy == 0) first_ = body;
    }
    world_.system.OptimizeBroadPhase();
  }

  void step() override { world_.step(); }
  testing::Points points() const override { return soft_body_points(*first_); }

 private:
  testing::JoltWorld world_;
  JPH::Body* first_ = nullptr;
};

}  // namespace

std::unique_ptr<Engine> make_jolt(const StrandScene& scene) { return std::make_unique<JoltStrands>(scene); }

}  // namespace supple::bench
