#include "game.h"

#include <algorithm>

#include "supple/io.h"

using namespace supple;
using namespace supple::plugin;

namespace {

constexpr float running_speed = 4;
constexpr DVec3 feet_to_hands = {0, 1.6, 0};

constexpr Filter limbs_filter = {2, 1};
constexpr Filter rope_filter = {4, 0};

bool is_over_a_ledge(double x) {
  return std::ranges::any_of(
      Game::ledges, [&](const Box& ledge) { return x > double{ledge.min.x} - 0.15 && x < double{ledge.max.x} + 0.15; });
}

WorldDefinition world_definition() {
  WorldDefinition definition;
  definition.settings.wind = {{-1, 0, 0.5F}, 1.5F};
  definition.objects.read = [](void* user, ObjectState& state) { state = static_cast<Game::Player*>(user)->object; };
  return definition;
}

}  // namespace

Game::Game(Module module, const std::string& data, const std::string& props_folder)
    : world(*checked(World::create(module, world_definition()))),
      character(*checked(load_character(data + "/assets/figure.glb"))) {
  const auto load = [&](const std::string& name) { return *checked(module.load(data + "/blueprints/" + name)); };
  for (const auto& [min, max] : ledges)
    require(world.add_collider({*checked(Shape::box(max - min))}, {{widen(min + max) / 2}}));

  player.object.transform.rotation = Quat::about({0, 1, 0}, player.heading);
  figure_ = *checked(
      world.add_figure({*checked(fit_capsules(character.mesh)), {}, limbs_filter}, {player.object.transform, &player}));
  cape = *checked(world.add_actor({load("cape.yaml"), figure_}));
  const auto place = [&](const std::string& name, const Binding& binding) {
    const Prefab prefab = *checked(module.load_prefab(props_folder + "/" + name));
    return props.emplace_back(Prop{prefab, *checked(world.add_prefab(prefab, binding))}).placed;
  };
  rope = *checked(world.find(place("swing.yaml", {{hook}}), "rope"));
  place("lantern.yaml", {{{-3, 0, -0.3}}});
  place("lantern.yaml", {.transform = {{7.6, 0, -0.3}}, .scale = 1.2F, .mirrored = true});
  jelly = *checked(world.add_actor({load("rabbit.yaml")}, {{{8.8, 0.01, 0}, Quat::about({0, 1, 0}, -60)}}));
  update({}, 0);
  world.save(start_);
}

void Game::restart() {
  require(world.restore(start_));
  player = {};
  won_ = false;
}

void Game::run_and_fall(Input input, float dt) {
  Vec3& velocity = player.object.velocity;
  DVec3& position = player.object.transform.position;
  const float grip = (player.grounded ? 14.0F : 3.0F) * dt;
  velocity.x += std::clamp(input.run * running_speed - velocity.x, -grip, grip);
  if (player.grounded && input.jump && !player.jump_held) velocity.y = 3.8F;
  if (position.y < 0 && is_over_a_ledge(position.x + double{velocity.x * dt})) velocity.x = 0;
  const bool above = position.y >= 0;
  position += widen(velocity * dt - Vec3{0, 9.81F * dt * dt / 2, 0});
  velocity.y -= 9.81F * dt;
  player.grounded = above && position.y <= 0 && is_over_a_ledge(position.x);
  if (player.grounded) position.y = velocity.y = 0;
}

// A body of the player's mass takes over, pinned to the rope's end.
void Game::reach_for_rope() {
  const ActorId actor = checked(world.parts(rope))->actor;
  const DVec3 end = checked(world.solver().sample(actor, 1e3F, Moment::latest))->pose.position;
  if (length(player.object.transform.position + feet_to_hands - end) > 0.5) return;
  player.weight = *checked(world.add_collider(
      {.shape = *Shape::sphere(0.2F), .filter = rope_filter, .body = BodyProperties{.mass = 70}}, {{end}}));
  player.grip = *checked(world.add_attachment({.actor = rope, .group = "end", .collider = player.weight}));
  require(world.solver().set_collider_velocity(world.parts(player.weight)->collider, player.object.velocity));
}

void Game::swing(Input input, float dt) {
  const ColliderId body = world.parts(player.weight)->collider;
  const BodyState state = *checked(world.solver().body_state(body));
  DVec3& position = player.object.transform.position;
  position += widen(state.velocity * dt);
  position +=
      (state.pose.position + widen(state.velocity * dt) - feet_to_hands - position) * std::min(12.0 * double{dt}, 1.0);
  position.z = 0;
  player.object.velocity = {state.velocity.x, state.velocity.y, 0};
  require(world.solver().add_force(body, {input.run * 120, 0, 0}));
  if (input.jump) return;
  require(world.remove(std::exchange(player.grip, {})));
  require(world.remove(std::exchange(player.weight, {})));
}

void Game::pose_figure(float dt) {
  const float speed = player.object.velocity.x;
  if (player.grounded && std::abs(speed) > 0.2F)
    player.heading += std::clamp(std::copysign(90.0F, speed) - player.heading, -720 * dt, 720 * dt);
  player.object.transform.rotation = Quat::about({0, 1, 0}, player.heading);
  const auto run = std::ranges::find(character.animations, "run", &Animation::name);
  const double lap = run->end - run->start;
  // At rest it finishes its stride, so that its limbs never jump.
  const bool standing = std::abs(speed) < 0.2F && std::fmod(player.stride, lap / 2) < 0.04;
  if (!standing) player.stride += double{dt} * (player.grounded ? std::max(std::abs(double{speed}) / 3.5, 0.6) : 0.2);
  require(animate(character.skeleton, &*run, player.stride, joints));
  require(world.pose(figure_, joints));
}

void Game::update(Input input, double seconds) {
  const auto dt = static_cast<float>(seconds);
  if (player.object.transform.position.y < -6) restart();
  if (player.grip) {
    swing(input, dt);
  } else {
    run_and_fall(input, dt);
    if (input.jump && !player.grounded) reach_for_rope();
  }
  player.jump_held = input.jump;
  pose_figure(dt);
  require(world.before_physics(seconds));
  world.after_physics();
  won_ = won_ || checked(world.solver().particle(world.parts(jelly)->actor, 0))->position.y < -2;
}

Input Game::hint() const {
  const double x = player.object.transform.position.x;
  return {x < 9.4 ? 1.0F : 0.0F, x > -0.1 && x < 3.7};
}
