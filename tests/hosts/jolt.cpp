#include "jolt_world.h"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

#include "bodies.h"
#include "supple/jolt.h"

namespace {

struct Worlds {
  JPH::BodyID add(const JPH::Shape* shape, JPH::RVec3 place, float mass,
                  JPH::EMotionType type = JPH::EMotionType::Dynamic) {
    JPH::BodyCreationSettings settings(shape, place, JPH::Quat::sIdentity(), type, 0);
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    settings.mMassPropertiesOverride.mMass = mass;
    settings.mFriction = 0.5F;
    const JPH::BodyID id = jolt.bodies().CreateAndAddBody(settings, JPH::EActivation::Activate);
    last = must(link.add(id));
    return id;
  }

  void run(int steps) {
    for (int step = 0; step < steps; ++step) {
      must(link.pull());
      solver.step();
      link.push();
      jolt.step();
    }
  }

  DVec3 place(JPH::BodyID id) {
    const JPH::RVec3 p = jolt.bodies().GetPosition(id);
    return {p.GetX(), p.GetY(), p.GetZ()};
  }

  JoltWorld jolt;
  Solver solver = must(Solver::create({.threads = 1}));
  JoltLink link{solver, jolt.system};
  ColliderId last;
};

Cooked canvas(std::uint32_t n, float side, float density) {
  Blueprint blueprint = soft_sheet(n, side);
  blueprint.properties.material = {.density = density, .radius = 0.01F, .damping = 3};
  return must(cook(blueprint));
}

}  // namespace

TEST_CASE("A Jolt crate lands in a hammock and both worlds fall asleep until it is cut down") {
  Worlds worlds;
  const ActorId hammock = hang(worlds.solver, canvas(12, 2, 3));
  const AttachmentId far = must(worlds.solver.attach({{hammock, "far"}}));
  const JPH::BodyID crate = worlds.add(new JPH::BoxShape({0.3F, 0.2F, 0.3F}), {0, 0.6F, 0.1F}, GENERATE(0.5F, 30.0F));
  worlds.run(900);
  const DVec3 rest = worlds.place(crate);
  CHECK(rest.y == Approx(0.1).margin(0.15));
  CHECK(!worlds.jolt.bodies().IsActive(crate));
  CHECK(must(worlds.solver.actor_state(hammock)).asleep);
  CHECK(length(place_of(worlds.solver, worlds.last) - rest) < 0.002);
  must(worlds.solver.detach(far));
  worlds.run(60);
  CHECK(worlds.place(crate).y < -1);
}

TEST_CASE("A tilted plank that may turn only about Y stays tilted on a trampoline, through uneven frames") {
  Worlds worlds;
  const ActorId trampoline = hang(worlds.solver, canvas(12, 2, 3));
  must(worlds.solver.attach({{trampoline, "far"}}));
  JPH::BodyCreationSettings settings(new JPH::BoxShape({0.5F, 0.06F, 0.15F}), {0.1F, 0.8F, 0},
                                     JPH::Quat::sRotation(JPH::Vec3::sAxisZ(), 0.4F), JPH::EMotionType::Dynamic, 0);
  using enum JPH::EAllowedDOFs;
  settings.mAllowedDOFs = TranslationX | TranslationY | TranslationZ | RotationY;
  settings.mRestitution = 1.5F;
  settings.mFriction = 1;
  const JPH::BodyID plank = worlds.jolt.bodies().CreateAndAddBody(settings, JPH::EActivation::Activate);
  const ColliderId copy = must(worlds.link.add(plank));
  Random random(1);
  for (int frame = 0; frame < 300; ++frame) {
    const float seconds = frame == 200 ? 0.2F : random.between(0.005F, 0.03F);
    must(worlds.link.pull(seconds));
    worlds.solver.advance(seconds);
    worlds.link.push();
    worlds.jolt.step(1, seconds);
    // It is never faster than its fall has made it.
    const double speed = worlds.jolt.bodies().GetLinearVelocity(plank).Length();
    REQUIRE(speed * speed / 2 <= gravity * (0.8 - worlds.place(plank).y) + 1e-3);
  }
  CHECK(length(place_of(worlds.solver, copy) - worlds.place(plank)) < 0.005);
  CHECK((state_of(worlds.solver, copy).pose.rotation * Vec3{1, 0, 0}).y == Approx(std::sin(0.4)).margin(0.005));
}

TEST_CASE("A rope winches a Jolt crate of a tonne off Jolt's floor") {
  Worlds worlds;
  must(worlds.link.add(worlds.jolt.add_static(new JPH::PlaneShape(JPH::Plane(JPH::Vec3::sAxisY(), 0)), 0.5F)));
  const JPH::BodyID crate = worlds.add(new JPH::BoxShape({0.5F, 0.5F, 0.5F}), {0, 0.5F, 0}, 1000);
  const ActorId rope = hang(worlds.solver, must(cook(bare_rope({0, 5, 0}, {0, 1, 0}, 40))), "start");
  must(worlds.solver.attach({{rope, "end"}, {}, 0, {}, worlds.last}));
  worlds.run(20);
  must(worlds.solver.winch(rope, {.speed = 1, .length = 2.0F}));
  worlds.run(90);
  CHECK(must(worlds.solver.strand_state(rope)).tension == within(1000 * gravity, 0.02));
  worlds.run(120);
  CHECK(worlds.place(crate).y == Approx(2.5).margin(0.005));
}

TEST_CASE("A blow between a Jolt body and a Supple body keeps their momentum") {
  Worlds worlds;
  worlds.jolt.system.SetGravity(JPH::Vec3::sZero());
  must(worlds.solver.set_settings({.gravity = {}}));
  const JPH::BodyID target = worlds.add(new JPH::BoxShape({0.2F, 0.5F, 0.2F}), {0, 0, 0}, 3);
  const ColliderId ball = drop(worlds.solver, ball_of(0.1F), {{-0.6, 0.3, 0}}, 1, {4, 0, 0}, {0});
  worlds.run(7);
  // The ball and the point that it struck go on together.
  const double impulse = 4 / (1 + 1 / 3.0 + 0.09 / (3 * 1.16 / 12));
  CHECK(state_of(worlds.solver, ball).velocity.x == within(4 - impulse, 0.02));
  CHECK(worlds.jolt.bodies().GetLinearVelocity(target).GetX() == within(impulse / 3, 0.02));
  CHECK(worlds.jolt.bodies().GetAngularVelocity(target).GetZ() == within(-impulse * 0.3 / 0.29, 0.03));
}

TEST_CASE("Cloth lies on Jolt's floor and rides its kinematic bodies and falls when they go") {
  Worlds worlds;
  must(worlds.link.add(worlds.jolt.add_static(new JPH::PlaneShape(JPH::Plane(JPH::Vec3::sAxisY(), 1)), 0.5F)));
  const JPH::BodyID lift = worlds.add(new JPH::BoxShape({1, 0.1F, 1}), {0, 0, 0}, 1, JPH::EMotionType::Kinematic);
  worlds.jolt.bodies().SetLinearVelocity(lift, {0, 1, 0});
  const ActorId cloth = must(worlds.solver.add_actor(canvas(5, 0.5F, 1), {{{0, 0.2, 0}}}));
  worlds.run(60);
  CHECK(lowest(points_of(worlds.solver, cloth)) == Approx(worlds.place(lift).y + 0.11).margin(0.002));
  worlds.jolt.bodies().RemoveBody(lift);
  worlds.run(120);
  CHECK(highest(points_of(worlds.solver, cloth)) == Approx(-0.99).margin(0.002));
  CHECK(worlds.link.add(lift).error().code == ErrorCode::stale_handle);
}

TEST_CASE("A ray meets a copied shape where it meets Jolt's") {
  Worlds worlds;
  const JPH::Quat turn = JPH::Quat::sRotation(JPH::Vec3(1, 2, 3).Normalized(), 1);
  JPH::StaticCompoundShapeSettings parts;
  parts.AddShape({1, 0, 0}, turn, new JPH::BoxShape({0.2F, 0.3F, 0.4F}, 0));
  parts.AddShape({-1, 0, 0}, turn, new JPH::ScaledShape(new JPH::CapsuleShape(0.2F, 0.1F), {2, 2, 2}));
  parts.AddShape({0, 1, 0}, turn, new JPH::CylinderShape(0.3F, 0.2F, 0));
  parts.AddShape({0, -1, 0}, turn, new JPH::SphereShape(0.4F));
  parts.AddShape({0, 0, 1}, turn,
                 new JPH::ConvexHullShapeSettings({{0, 0, 0}, {0.9F, 0, 0}, {0, 0.8F, 0}, {0, 0, 0.7F}}, 0));
  parts.AddShape({0, 0, -1}, turn,
                 new JPH::MeshShapeSettings({JPH::Triangle(JPH::Vec3(0, 0, 0), {1, 0, 0}, {0, 1, 0})}));
  const JPH::RefConst<JPH::Shape> shape = parts.Create().Get();
  must(worlds.solver.add_collider({.shape = must(shape_from_jolt(*shape))}));
  Random random(1);
  int hits = 0;
  for (int i = 0; i < 500; ++i) {
    const Vec3 from = normalized(random.in_cube(1)) * 4;
    const Vec3 way = normalized(random.in_cube(1.2F) - from) * 8;
    JPH::RayCastResult theirs;
    const bool hit = shape->CastRay(
        {JPH::Vec3(from.x, from.y, from.z) - shape->GetCenterOfMass(), {way.x, way.y, way.z}}, {}, theirs);
    const Hit ours = worlds.solver.cast_ray({widen(from), way});
    REQUIRE(static_cast<bool>(ours) == hit);
    if (hit) REQUIRE(ours.distance == Approx(theirs.mFraction * 8).margin(1e-3));
    hits += hit ? 1 : 0;
  }
  CHECK(hits > 80);
}
