// What a game does: load a blueprint, hang it from something that moves, step, and take the mesh to draw.
#include <cmath>
#include <cstdio>

#include "supple/io.h"

int main(int argc, char** argv) {
  using namespace supple;
  const Result<Cooked> flag = load_cooked(argc > 1 ? argv[1] : "blueprints/flag.yaml");
  if (!flag) {
    std::fprintf(stderr, "%s\n", flag.error().message.c_str());
    return 2;
  }
  Solver solver = *Solver::create();
  const ActorId actor = *solver.add_actor(*flag);
  const Result<AttachmentId> pole = solver.attach({{actor, "hoist"}});
  if (!pole) {
    std::fprintf(stderr, "%s\n", pole.error().message.c_str());
    return 2;
  }

  Surface surface(*flag);
  ParticlePositions positions;
  constexpr double frame_time = 1.0 / 144;
  for (int frame = 1; frame <= 432; ++frame) {
    const double seconds = frame * frame_time;
    const Pose bearer = {{-seconds * seconds, 0.1 * std::sin(6 * seconds), 0}};
    if (!solver.move_attachment(*pole, bearer)) return 1;
    solver.advance(frame_time);
    if (!solver.read_positions(actor, positions) || !surface.update(positions)) return 1;
    // Here a game uploads surface.vertices(), and draws surface.indices() at surface.origin().
  }
  const DVec3 corner = surface.origin() + widen(surface.vertices().front().position);
  std::printf("After 3 s the flag has %zu vertices to draw, and its foot is at x = %.3f m.\n",
              surface.vertices().size(), corner.x);
  return 0;
}
