#include <BulletSoftBody/btSoftBodyHelpers.h>
#include <BulletSoftBody/btSoftBodyRigidBodyCollisionConfiguration.h>
#include <BulletSoftBody/btSoftRigidDynamicsWorld.h>
#include <btBulletDynamicsCommon.h>

#include "engine.h"

namespace supple::bench {
namespace {

btVector3 to_bullet(Vec3 v) { return {v.x, v.y, v.z}; }

// In this kind of world, Bullet's self-collision is between convex clusters.
void collide_with_itself(btSoftBody& body, const Blueprint& blueprint) {
  const std::vector<Mesh::Corner>& corners = blueprint.mesh.corners;
  const auto at = [&](std::size_t corner) { return static_cast<int>(corners[corner].position); };
  for (std::size_t i = 0; i < corners.size(); i += 3) body.appendFace(at(i), at(i + 1), at(i + 2));
  body.getCollisionShape()->setMargin(blueprint.properties.material.radius);
  body.m_cfg.kDF = blueprint.properties.material.contact.friction;
  body.m_cfg.collisions =
      btSoftBody::fCollision::SDF_RS | btSoftBody::fCollision::CL_SS | btSoftBody::fCollision::CL_SELF;
  body.generateClusters(256);
}

class BulletEngine final : public Engine {
 public:
  explicit BulletEngine(const ClothScene& scene) {
    world_.setGravity({0, -9.81F, 0});
    world_.getWorldInfo().m_gravity = world_.getGravity();
    std::vector<float> masses = inverse_masses(scene);
    for (float& mass : masses) mass = mass > 0 ? 1 / mass : 0;
    const testing::Edges edges = testing::edges_of(scene.blueprint.mesh);
    for (int copy = 0; copy < scene.copies; ++copy) {
      std::vector<btVector3> points;
      for (const Vec3 p : scene.blueprint.mesh.positions)
        points.push_back(to_bullet(p + narrow(ClothScene::place(copy))));
      btSoftBody& body = *bodies_.emplace_back(std::make_unique<btSoftBody>(
          &world_.getWorldInfo(), static_cast<int>(points.size()), points.data(), masses.data()));
      for (const auto [a, b] : edges) body.appendLink(static_cast<int>(a), static_cast<int>(b));
      if (scene.blueprint.properties.material.self_collision) collide_with_itself(body, scene.blueprint);
      btSoftBodyHelpers::ReoptimizeLinkOrder(&body);
      body.m_cfg.piterations = substeps;
      body.setActivationState(DISABLE_DEACTIVATION);
      world_.addSoftBody(&body);
    }
    if (scene.floor) world_.addRigidBody(&floor_);
  }

  BulletEngine(const BulletEngine&) = delete;
  BulletEngine& operator=(const BulletEngine&) = delete;
  ~BulletEngine() override {
    if (floor_.isInWorld()) world_.removeRigidBody(&floor_);
    for (const auto& body : bodies_) world_.removeSoftBody(body.get());
  }

  void step() override { world_.stepSimulation(frame_time, 0); }

  testing::Points points() const override {
    testing::Points points;
    const auto& nodes = bodies_[0]->m_nodes;
    for (int i = 0; i < nodes.size(); ++i) points.push_back({nodes[i].m_x.x(), nodes[i].m_x.y(), nodes[i].m_x.z()});
    return points;
  }

 private:
  btStaticPlaneShape plane_{{0, 1, 0}, 0};
  btRigidBody floor_{0, nullptr, &plane_};
  btSoftBodyRigidBodyCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broad_phase_;
  btSequentialImpulseConstraintSolver solver_;
  btSoftRigidDynamicsWorld world_{&dispatcher_, &broad_phase_, &solver_, &configuration_};
  std::vector<std::unique_ptr<btSoftBody>> bodies_;
};

}  // namespace

std::unique_ptr<Engine> make_bullet(const ClothScene& scene) { return std::make_unique<BulletEngine>(scene); }

}  // namespace supple::bench
