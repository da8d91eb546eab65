#include <btBulletDynamicsCommon.h>

#include "body_engine.h"

namespace supple::bench {
namespace {

class BulletBodies final : public Engine {
 public:
  BulletBodies(const BodyScene& scene, Effort effort) : steps_(effort.steps) {
    world_.setGravity({0, -9.81F, 0});
    world_.getSolverInfo().m_numIterations = effort.iterations;
    if (scene.cubes) {
      shape_ = std::make_unique<btBoxShape>(btVector3(scene.size, scene.size, scene.size));
    } else {
      shape_ = std::make_unique<btSphereShape>(scene.size);
    }
    btVector3 inertia;
    shape_->calculateLocalInertia(1, inertia);
    add(floor_);
    for (const Vec3 place : scene.places) {
      btRigidBody& body = *bodies_.emplace_back(std::make_unique<btRigidBody>(1, nullptr, shape_.get(), inertia));
      body.setCenterOfMassTransform(btTransform(btQuaternion::getIdentity(), {place.x, place.y, place.z}));
      body.setActivationState(DISABLE_DEACTIVATION);
      add(body);
    }
  }

  BulletBodies(const BulletBodies&) = delete;
  BulletBodies& operator=(const BulletBodies&) = delete;
  ~BulletBodies() override {
    for (const auto& body : bodies_) world_.removeRigidBody(body.get());
    world_.removeRigidBody(&floor_);
  }

  void step() override {
    for (int i = 0; i < steps_; ++i) world_.stepSimulation(frame_time / static_cast<float>(steps_), 0);
  }

  testing::Points points() const override {
    testing::Points points;
    for (const auto& body : bodies_) {
      const btVector3& p = body->getCenterOfMassPosition();
      points.push_back({p.x(), p.y(), p.z()});
    }
    return points;
  }

 private:
  void add(btRigidBody& body) {
    body.setFriction(std::sqrt(0.5F));  // Bullet multiplies the two.
    world_.addRigidBody(&body);
  }

  int steps_;
  btStaticPlaneShape plane_{{0, 1, 0}, 0};
  btRigidBody floor_{0, nullptr, &plane_};
  std::unique_ptr<btCollisionShape> shape_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broad_phase_;
  btSequentialImpulseConstraintSolver solver_;
  btDiscreteDynamicsWorld world_{&dispatcher_, &broad_phase_, &solver_, &configuration_};
  std::vector<std::unique_ptr<btRigidBody>> bodies_;
};

}  // namespace

std::unique_ptr<Engine> make_bullet(const BodyScene& scene, Effort effort) {
  return std::make_unique<BulletBodies>(scene, effort);
}

}  // namespace supple::bench
