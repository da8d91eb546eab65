#include "jolt_points.h"

#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>

#include "engine.h"

namespace supple::bench {
namespace {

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
    const JPH::Ref<JPH::SoftBodySharedSettings> shared = share(scene);
    const Material& material = scene.blueprint.properties.material;
    for (int copy = 0; copy < scene.copies; ++copy) {
      const Vec3 place = narrow(ClothScene::place(copy));
      JPH::SoftBodyCreationSettings settings(shared, {place.x, place.y, place.z}, JPH::Quat::sIdentity(), 0);
      settings.mNumIterations = static_cast<JPH::uint32>(scene.substeps);  // Each of Jolt's iterations is a substep.
      settings.mLinearDamping = material.damping;
      settings.mFriction = material.contact.friction;
      settings.mVertexRadius = material.radius;
      settings.mAllowSleeping = false;
      settings.mUpdatePosition = scene.held == nullptr;
      bodies_.push_back(world_.bodies().CreateSoftBody(settings));
      world_.bodies().AddBody(bodies_.back()->GetID(), JPH::EActivation::Activate);
    }
    const auto add_static = [&](const JPH::Shape* shape) { world_.add_static(shape, material.contact.friction); };
    if (scene.floor) add_static(new JPH::PlaneShape(JPH::Plane(JPH::Vec3::sAxisY(), 0)));
    if (scene.ball_radius > 0) add_static(new JPH::SphereShape(scene.ball_radius));
    if (scene.statue) add_static(shape_of(*scene.statue));
    world_.system.OptimizeBroadPhase();
  }

  void step() override { world_.step(); }

  testing::Points points() const override { return soft_body_points(*bodies_[0]); }

 private:
  testing::JoltWorld world_;
  std::vector<JPH::Body*> bodies_;
};

}  // namespace

std::unique_ptr<Engine> make_jolt(const ClothScene& scene) { return std::make_unique<JoltEngine>(scene); }

}  // namespace supple::bench
