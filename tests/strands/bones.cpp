#include "strands.h"

namespace {

// A stem of two bones along X, which forks. Each joint has axes of its own.
Blueprint forked_tail(float youngs_modulus) {
  Blueprint tail = {.type = ActorType::bones, .properties = usual_properties(ActorType::bones)};
  tail.properties.elasticity = {youngs_modulus};
  tail.properties.material.damping = 10;
  tail.bones = {{"base"},
                {"middle", 0, {0.1F, 0, 0}},
                {"fork", 1, {0.2F, 0, 0}},
                {"left", 2, {0.3F, 0, -0.05F}},
                {"right", 2, {0.3F, 0, 0.05F}}};
  Random random(4);
  for (Bone& bone : tail.bones) bone.rotation = Quat::from_degrees(random.in_cube(180));
  return tail;
}

// Each joint turns by `bend` more than its parent.
std::vector<Pose> posed(const Blueprint& tail, const Pose& root, Quat bend) {
  std::vector<Pose> frames;
  std::vector<Pose> joints;
  for (const Bone& bone : tail.bones) {
    const Pose parent = bone.parent == no_index ? root : frames[bone.parent];
    const Vec3 offset = bone.parent == no_index ? bone.position : bone.position - tail.bones[bone.parent].position;
    frames.push_back({parent.to_world(offset), parent.rotation * bend});
    joints.push_back({frames.back().position, frames.back().rotation * bone.rotation});
  }
  return joints;
}

}  // namespace

TEST_CASE("Bones settle on an animated pose and give it back") {
  const Blueprint tail = forked_tail(1e7F);
  Solver solver = weightless({.threads = 1});
  const ActorId actor = must(solver.add_actor(must(cook(tail))));
  std::vector<Pose> pose;
  std::vector<Pose> joints;
  for (int frame = 1; frame <= 150; ++frame) {
    const float share = std::min(static_cast<float>(frame) / 30, 1.0F);
    pose = posed(tail, {{share, 0, 0}, Quat::about({0, 1, 0}, 400 * share)}, Quat::about({1, 0, 2}, 35 * share));
    must(solver.pose_bones(actor, pose));
    solver.step();
    must(solver.read_bones(actor, joints));
    CHECK(length(joints[0].position - pose[0].position) < 1e-5);
    if (frame == 15) CHECK(length(joints[4].position - pose[4].position) > 0.01);
  }
  for (std::size_t i = 0; i < pose.size(); ++i) {
    CHECK(length(joints[i].position - pose[i].position) < 1e-3);
    CHECK(std::abs((joints[i].rotation * pose[i].rotation.inverse()).w) > std::cos(0.5 * degree));
  }
  CHECK(must(solver.actor_state(actor)).asleep);
}

TEST_CASE("Soft bones droop and each joint still points at its child") {
  const Blueprint tail = forked_tail(1e6F);
  Solver solver = must(Solver::create(wakeful()));
  const ActorId actor = hang(solver, must(cook(tail)), "roots");
  run(solver, 60);
  std::vector<Pose> joints;
  must(solver.read_bones(actor, joints));
  CHECK(joints[3].position.y < -0.1);
  CHECK(joints[3].position.y == Approx(joints[4].position.y).margin(1e-4));
  for (std::size_t i = 0; i < 2; ++i)
    CHECK(length(joints[i].to_world(tail.bones[i].rotation.inverse() * Vec3{0.1F, 0, 0}) - joints[i + 1].position) <
          2e-3);
  CHECK(!solver.pose_bones(actor, std::span(joints).first(2)));
  CHECK(!solver.cut(actor, Blade{}));
  CHECK(!solver.winch(actor, {}));
}

TEST_CASE("A skeleton that makes no tree is refused") {
  const auto fault = [](std::vector<Bone> bones) {
    Blueprint tail = forked_tail(1e6F);
    tail.bones = std::move(bones);
    return cook(tail).error().key;
  };
  CHECK(fault({{}}) == "bones");
  CHECK(fault({{"", 1}, {"", no_index, {1, 0, 0}}}) == "bones.0.parent");
  CHECK(fault({{}, {"", 0}}) == "bones.1.position");
  CHECK(fault({{}, {"", 0, {1, 0, 0}}, {}}) == "bones.2.");
}
