#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>
#include <Jolt/RegisterTypes.h>

#include "engine.h"

namespace supple::bench {
namespace {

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
  JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer /*layer*/) const override { return JPH::BroadPhaseLayer(0); }
};

JPH::Ref<JPH::SoftBodySharedSettings> share(const ClothScene& scene) {
  const Mesh& mesh = scene.blueprint.mesh;
  const std::vector<float> weights = inverse_masses(scene);
  JPH::Ref<JPH::SoftBodySharedSettings> shared = new JPH::SoftBodySharedSettings;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const Vec3 p = mesh.positions[i];
    shared->mVertices.emplace_back(JPH::Float3(p.x, p.y, p.z), JPH::Float3(0, 0, 0), weights[i]);
  }
  for (std::size_t i = 0; i < mesh.corners.size(); i += 3) {
    shared->AddFace({mesh.corners[i].position, mesh.corners[i + 1].position, mesh.corners[i + 2].position});
  }
  if (const auto& bend = scene.blueprint.properties.constraints.bend) {
    const JPH::SoftBodySharedSettings::VertexAttributes attributes(0, 0, *bend->compliance);
    shared->CreateConstraints(&attributes, 1, JPH::SoftBodySharedSettings::EBendType::Dihedral);
    shared->mEdgeConstraints.clear();  // It adds the second diagonal of each square, which Supple does not have.
  }
  for (const auto [a, b] : testing::edges_of(mesh)) {
    if (weights[a] + weights[b] > 0) shared->mEdgeConstraints.emplace_back(a, b, 0.0F);
  }
  shared->CalculateEdgeLengths();
  shared->Optimize();
  return shared;
}

JPH::RefConst<JPH::Shape> shape_of(const Mesh& mesh) {
  JPH::VertexList vertices;
  JPH::IndexedTriangleList triangles;
  for (const Vec3 p : mesh.positions) vertices.emplace_back(p.x, p.y, p.z);
  for (std::size_t i = 0; i < mesh.corners.size(); i += 3) {
    triangles.emplace_back(mesh.corners[i].position, mesh.corners[i + 1].position, mesh.corners[i + 2].position, 0U);
  }
  return JPH::MeshShapeSettings(vertices, triangles).Create().Get();
}

class JoltEngine final : public Engine {
 public:
  explicit JoltEngine(const ClothScene& scene) {
    system_.Init(1024, 0, 1024, 1024, layers_, broad_filter_, pair_filter_);
    const JPH::Ref<JPH::SoftBodySharedSettings> shared = share(scene);
    const Material& material = scene.blueprint.properties.material;
    for (int copy = 0; copy < scene.copies; ++copy) {
      const Vec3 place = narrow(ClothScene::place(copy));
      JPH::SoftBodyCreationSettings settings(shared, {place.x, place.y, place.z}, JPH::Quat::sIdentity(), 0);
      settings.mNumIterations = substeps;  // Each of Jolt's iterations is a substep.
      settings.mLinearDamping = material.damping;
      settings.mFriction = material.contact.friction;
      settings.mVertexRadius = material.radius;
      settings.mAllowSleeping = false;
      settings.mUpdatePosition = scene.held == nullptr;
      bodies_.push_back(system_.GetBodyInterface().CreateSoftBody(settings));
      system_.GetBodyInterface().AddBody(bodies_.back()->GetID(), JPH::EActivation::Activate);
    }
    const auto add_static = [&](const JPH::Shape* shape) {
      JPH::BodyCreationSettings settings(shape, JPH::RVec3::sZero(), JPH::Quat::sIdentity(), JPH::EMotionType::Static,
                                         0);
      settings.mFriction = material.contact.friction;
      system_.GetBodyInterface().CreateAndAddBody(settings, JPH::EActivation::DontActivate);
    };
    if (scene.floor) add_static(new JPH::PlaneShape(JPH::Plane(JPH::Vec3::sAxisY(), 0)));
    if (scene.ball_radius > 0) add_static(new JPH::SphereShape(scene.ball_radius));
    if (scene.statue) add_static(shape_of(*scene.statue));
    system_.OptimizeBroadPhase();
  }

  void step() override { system_.Update(frame_time, 1, &scratch_, &jobs_); }

  testing::Points points() const override {
    testing::Points points;
    for (const auto& vertex :
         static_cast<const JPH::SoftBodyMotionProperties*>(bodies_[0]->GetMotionProperties())->GetVertices()) {
      const JPH::RVec3 p = bodies_[0]->GetCenterOfMassTransform() * vertex.mPosition;
      points.push_back({p.GetX(), p.GetY(), p.GetZ()});
    }
    return points;
  }

 private:
  Registration registration_;
  JPH::TempAllocatorImpl scratch_{std::size_t{32} << 20};
  JPH::JobSystemSingleThreaded jobs_{JPH::cMaxPhysicsJobs};
  OneLayer layers_;
  JPH::ObjectVsBroadPhaseLayerFilter broad_filter_;
  JPH::ObjectLayerPairFilter pair_filter_;
  JPH::PhysicsSystem system_;
  std::vector<JPH::Body*> bodies_;
};

}  // namespace

std::unique_ptr<Engine> make_jolt(const ClothScene& scene) { return std::make_unique<JoltEngine>(scene); }

}  // namespace supple::bench
