// Frames of any length give the motion that even ones do.
#include "frames.h"
#include "supple/saving.h"

namespace {

// Starts from rest, and sways and turns as it goes.
Pose wandering(double time) {
  return {{0.4 * (1 - std::cos(2 * time)), 0.1 * (1 - std::cos(3 * time)), 0.5 * time * time},
          Quat::about({0, 1, 0}, static_cast<float>(20 * (1 - std::cos(2 * time))))};
}

// Something that the game moves, in a solver of its own.
struct Moved {
  std::function<void(double time)> aim;
  std::function<Points()> drawn;
  std::function<void(double seconds)> follow_up = [](double /*seconds*/) {};
};

using Path = Pose (*)(double);
const std::array<std::string, 10> target_kinds = {"attachment", "soft attachment", "attachment to a collider", "skin",
                                                  "bones",      "jointed body",    "crate on a platform",      "winch",
                                                  "mirror",     "vehicle"};

Moved moved_bones(Solver& solver, Path path) {
  Blueprint tail = {.type = ActorType::bones, .properties = usual_properties(ActorType::bones)};
  for (std::uint32_t i = 0; i < 5; ++i)
    tail.bones.push_back({"", i == 0 ? no_index : i - 1, {0, -0.1F * static_cast<float>(i), 0}});
  const ActorId actor = must(solver.add_actor(must(cook(damped(tail, 4)))));
  return {[=, &solver](double time) {
            std::vector<Pose> joints;
            for (const Bone& bone : tail.bones)
              joints.push_back({path(time).to_world(bone.position), path(time).rotation});
            must(solver.pose_bones(actor, joints));
          },
          [=, &solver] { return drawn_points(solver, actor); }};
}

Moved moved_body(Solver& solver, Path path, bool jointed) {
  const ColliderId carrier = must(solver.add_collider({{}, {.friction = 4}, box_of({4, 0.2F, 4})}));
  const ColliderId body =
      must(solver.add_body({{{{0, jointed ? -1 : 0.2, 0}}, {.friction = 4}, box_of({0.6F, 0.2F, 0.6F})},
                            {.mass = 5, .damping = jointed ? 3.0F : 0}}));
  if (jointed)
    must(solver.add_joint({.a = body, .b = carrier, .anchor = {0, -0.1, 0}, .settings = {.angular_damping = 1}}));
  return {[=, &solver](double time) { must(solver.move_collider(carrier, path(time))); },
          [=, &solver] { return Points{must(solver.collider_pose(body)).position}; }};
}

Moved moved_rope(Solver& solver, Path path, bool mirrored) {
  const ActorId rope = must(solver.add_actor(must(cook(damped(bare_rope({}, {0, -1, 0}, 10), 2)))));
  const AttachmentId hook = must(solver.attach({{rope, "start"}}));
  const auto aim = [=, &solver](double time) { must(solver.move_attachment(hook, path(time))); };
  if (!mirrored) {
    hang_weight(solver, rope, "end", 2);
    must(solver.winch(rope, {.speed = 0.1F}));
    return {aim, [=, &solver] { return Points{drawn_points(solver, rope).back()}; }};
  }
  const auto host = std::make_shared<HostBody>(solver, DVec3{0, -1, 0}, 20.0F);
  must(solver.attach({.selection = {rope, "end"}, .collider = host->mirror}));
  return {[=, &solver](double time) {
            aim(time);
            host->tell(solver);
          },
          [=, &solver] {
            return Points{host->position, drawn_points(solver, rope).back()};
          },
          [=, &solver](double seconds) { host->step(solver, seconds); }};
}

Moved moved(Solver& solver, const std::string& kind, Path path) {
  if (kind == "bones") return moved_bones(solver, path);
  if (kind == "jointed body" || kind == "crate on a platform") return moved_body(solver, path, kind == "jointed body");
  if (kind == "winch" || kind == "mirror") return moved_rope(solver, path, kind == "mirror");
  if (kind == "skin") {
    const auto hero = std::make_shared<Caped>(solver);
    hero->pose(solver, {});
    return {[=, &solver](double time) { hero->pose(solver, path(time)); },
            [=, &solver] { return drawn_points(solver, hero->actor); }};
  }
  const ActorId actor = must(solver.add_actor(pennant(), {upright()}));
  const auto drawn = [=, &solver] { return drawn_points(solver, actor); };
  if (kind == "attachment to a collider") {
    const ColliderId pole = must(solver.add_collider({{}, {}, ball_of(0.01F), {0, 0}}));
    must(solver.attach({.selection = {actor, "near"}, .collider = pole}));
    return {[=, &solver](double time) { must(solver.move_collider(pole, path(time))); }, drawn};
  }
  const AttachmentId pole = must(solver.attach({{actor, "near"}, {}, kind == "soft attachment" ? 0.01F : 0}));
  if (kind == "vehicle") {
    must(solver.set_vehicle(actor, Vehicle{}));
    solver.step();
  }
  return {[=, &solver](double time) {
            if (kind == "vehicle") must(solver.set_vehicle(actor, Vehicle{path(time)}));
            must(solver.move_attachment(pole, path(time)));
          },
          drawn};
}

void play(Solver& solver, const Moved& thing, double& time, std::span<const double> frames) {
  for (const double seconds : frames) {
    thing.aim(time += seconds);
    solver.advance(seconds);
    thing.follow_up(seconds);
  }
}

// Gets up to 5 m/s in its first second, and then keeps to that.
Pose cruising(double time) { return {{0, 0, time < 1 ? 2.5 * time * time : 5 * time - 2.5}}; }

}  // namespace

TEST_CASE("Every kind of moving target, on random frame times, agrees with the even run") {
  const std::string kind = GENERATE(from_range(target_kinds));
  const auto [shortest, longest] =
      GENERATE(table<float, float>({{0.0157F, 0.0177F}, {0.004F, 0.01F}, {0.0005F, 0.04F}}));
  CAPTURE(kind, longest);
  Random random(static_cast<std::uint64_t>(longest * 1e4F) + kind.size());
  std::array solvers = {must(Solver::create(wakeful())), must(Solver::create(wakeful()))};
  const std::array things = {moved(solvers[0], kind, wandering), moved(solvers[1], kind, wandering)};
  std::array times = {0.0, 0.0};
  for (int leg = 0; leg < 4; ++leg) {
    play(solvers[0], things[0], times[0], even_frames(0.5));
    play(solvers[1], things[1], times[1], uneven_frames(random, 0.5, shortest, longest));
    CHECK(farthest_move(things[0].drawn(), things[1].drawn()) < 0.02);
  }
}

TEST_CASE("What moves steadily is drawn steady, through uneven frames and a hitch") {
  const std::string kind = GENERATE(from_range(target_kinds));
  const double hitch = GENERATE(0.2, 0.9);
  // These two are pendulums that nothing damps.
  if (kind == "winch" || kind == "mirror") return;
  CAPTURE(kind, hitch);
  Solver solver = must(Solver::create([] {
    SolverDefinition definition = wakeful();
    definition.settings.air_density = 0;
    return definition;
  }()));
  const Moved thing = moved(solver, kind, cruising);
  Random random(kind.size());
  double time = 0;
  play(solver, thing, time, even_frames(6));
  const Points settled = seen_from(cruising(time), thing.drawn());
  std::vector<double> frames = uneven_frames(random, 1, 0.003F, 0.03F);
  frames.insert(frames.begin() + 20, hitch);
  double furthest = 0;
  for (const double seconds : frames) {
    play(solver, thing, time, {&seconds, 1});
    furthest = std::max(furthest, farthest_move(settled, seen_from(cruising(time), thing.drawn())));
  }
  CHECK(furthest < 0.005);
}

TEST_CASE("A tow rope's tension is its load's drag, on frames of 8 to 33 ms and through a hitch") {
  Solver solver = weightless();
  const ActorId rope = must(solver.add_actor(must(cook(bare_rope({0, 0, 0}, {0, 0, -4}, 20)))));
  const AttachmentId car = must(solver.attach({{rope, "start"}, {}, 1e-7F}));
  HostBody load(solver, {0, 0, -4}, 100);
  must(solver.attach({.selection = {rope, "end"}, .collider = load.mirror}));
  Random random(3);
  std::vector<double> frames = uneven_frames(random, 6, 0.008F, 0.033F);
  frames.insert(frames.end() - 40, 0.2);
  double time = 0;
  for (const double seconds : frames) {
    time += seconds;
    must(solver.move_attachment(car, cruising(time)));
    load.tell(solver);
    solver.advance(seconds);
    const Vec3 pull = load.step(solver, seconds, {0, 0, -5});
    if (time < 3) continue;
    CAPTURE(time, seconds);
    REQUIRE(pull.z == within(500, 0.1));
    REQUIRE(must(solver.attachment_state(car)).force.z == within(-500, 0.1));
    REQUIRE(load.velocity.z == within(5, 0.02));
  }
}

TEST_CASE("A host's body that hangs on a rope stays still whatever the frames are, and one that falls gets nothing") {
  Solver solver = must(Solver::create(wakeful()));
  const ActorId rope = hang_strand(solver, damped(bare_rope({}, {0, -2, 0}, 10), 2));
  HostBody hanging(solver, {0, -2, 0}, 80);
  HostBody falling(solver, {50, 0, 0}, 3, {1, 20, 0});
  must(solver.attach({.selection = {rope, "end"}, .collider = hanging.mirror}));
  Random random(5);
  std::vector<double> frames = uneven_frames(random, 2, 0.0005F, 0.04F);
  frames.insert(frames.end() - 30, {0.2, 0.01, 3});
  double time = 0;
  for (const double seconds : frames) {
    for (const HostBody* body : {&hanging, &falling}) body->tell(solver);
    solver.advance(seconds);
    hanging.step(solver, seconds);
    CAPTURE(time, seconds);
    REQUIRE(falling.step(solver, seconds) == Vec3{});
    if ((time += seconds) > 0.5) REQUIRE(length(hanging.position - DVec3{0, -2, 0}) < 0.003);
  }
}

TEST_CASE("The time of every frame is simulated, dropped or carried over") {
  Solver solver = must(Solver::create(wakeful()));
  Random random(8);
  double given = 0;
  double dropped = 0;
  for (const double seconds : uneven_frames(random, 5, 0.0001F, 0.12F)) {
    solver.advance(seconds);
    given += seconds;
    dropped += solver.last_frame().dropped;
    REQUIRE(solver.last_frame().simulated <= 4.0 / 60 + 1e-9);
    REQUIRE((solver.last_frame().dropped == 0 || seconds > 0.065));
    REQUIRE(given - dropped - solver.time() == Approx(0.5 / 600).margin(0.501 / 600));
  }
  CHECK(dropped > 0.5);
}

TEST_CASE("The same frame times give the same bits, on any number of threads and after a rollback", "[threads]") {
  if (backend_under_test != nullptr) return;
  const std::string kind = GENERATE(as<std::string>(), "attachment", "bones", "jointed body", "winch", "vehicle");
  CAPTURE(kind);
  Random random(2);
  const std::vector<double> frames = uneven_frames(random, 1, 0.0005F, 0.09F);
  const std::span<const double> first = std::span(frames).first(10);
  const std::span<const double> rest = std::span(frames).subspan(10);
  SolverDefinition threaded = wakeful();
  threaded.threads = 3;
  threaded.isa = "scalar";
  std::array solvers = {must(Solver::create(wakeful())), must(Solver::create(threaded))};
  const std::array things = {moved(solvers[0], kind, wandering), moved(solvers[1], kind, wandering)};
  double time = 0;
  play(solvers[0], things[0], time, frames);
  play(solvers[1], things[1], time = 0, first);
  Snapshot snapshot;
  solvers[1].save(snapshot);
  double astray = time;
  play(solvers[1], things[1], astray, even_frames(0.1));
  must(solvers[1].restore(must(read_snapshot(snapshot_bytes(snapshot), "saved"))));
  play(solvers[1], things[1], time, rest);
  CHECK(solvers[0].hash() == solvers[1].hash());
}

TEST_CASE("Frames of exactly one step give the bits that step does") {
  const std::string kind = GENERATE(from_range(target_kinds));
  CAPTURE(kind);
  std::array solvers = {must(Solver::create(wakeful())), must(Solver::create(wakeful()))};
  for (Solver& solver : solvers) {
    const Moved thing = moved(solver, kind, wandering);
    for (int frame = 1; frame <= 20; ++frame) {
      thing.aim(frame / 60.0);
      &solver == solvers.data() ? solver.step() : static_cast<void>(solver.advance(1 / 60.0F));
      thing.follow_up(1 / 60.0);
    }
  }
  if (backend_under_test == nullptr) CHECK(solvers[0].hash() == solvers[1].hash());
  CHECK(solvers[0].time() == solvers[1].time());
}

TEST_CASE("What stops being moved arrives exactly, and falls asleep on uneven frames") {
  const std::string kind = GENERATE(as<std::string>(), "attachment", "attachment to a collider", "skin", "bones");
  CAPTURE(kind);
  Solver solver = must(Solver::create({.threads = 1}));
  const Moved thing = moved(solver, kind, [](double time) { return cruising(std::min(time, 0.3)); });
  Random random(4);
  double time = 0;
  play(solver, thing, time, uneven_frames(random, 8, 0.005F, 0.02F));
  const Points before = thing.drawn();
  play(solver, thing, time, uneven_frames(random, 0.2, 0.005F, 0.02F));
  CHECK(farthest_move(before, thing.drawn()) == 0);
}
