// The shaders that let surfaces which cross already slide apart, and keep others from crossing when solving has failed.
#include "elements.h"

namespace supple::gpu {
namespace {

// Two planes part the pair at the start of the substep, and share the room between in proportion to how far each side
// wants to come. Each corner notes the share of its move that would take it past its own. If every particle gives up
// the most that it has noted, all stay behind all their planes, and nothing can have crossed.
template <class Type>
void note_limits(Shader& s, const PairCorners& corners, const Mask& within_one) {
  const TracedGap<Type> start(corners, within_one);
  const auto side_of = [](std::size_t i) { return i < Type::first_count ? 0U : 1U; };
  // Towards the other side.
  std::array<Real, 4> places;
  std::array<Real, 4> moves;
  std::array<Real, 2> fronts = {-3e38F, -3e38F};
  std::array<Real, 2> aims = fronts;
  for (std::size_t i = 0; i < 4; ++i) {
    const Real3 forwards = start.normal * Real(side_of(i) == 0 ? -1.0F : 1.0F);
    places[i] = dot(corners[i].before - corners[0].before, forwards);
    moves[i] = dot(corners[i].move, forwards);
    fronts[side_of(i)] = max(fronts[side_of(i)], places[i]);
    aims[side_of(i)] = max(aims[side_of(i)], places[i] + max(moves[i], 0));
  }
  const Real room = max(-(fronts[0] + fronts[1]) - start.least(), 0);
  const Real wanted = aims[0] - fronts[0] + aims[1] - fronts[1];
  s.when(start.counts() & (wanted > room), [&] {
    for (std::size_t i = 0; i < 4; ++i) {
      const std::size_t side = side_of(i);
      const Real allowed = fronts[side] - places[i] + (aims[side] - fronts[side]) * (room / wanted);
      s.when(moves[i] > allowed, [&] {
        atomic("Max", sums_of({{&s, Space::table, corners[i].row}}, corners[i].slot) + 3,
               to_index((1 - allowed / moves[i]) * units_in_a_share) + 1);
      });
    }
  });
}

}  // namespace

void programs::mark_tangles(Shader& s) {
  const Task task(s);
  for_each_meeting(task, [&](const TracedElement& a, const TracedElement& b, const Mask& /*a_is_first*/) {
    const std::array<Corner, 3>& face = b.corners;
    const auto is_sewn = [](const Corner& corner) { return corner.traits.xyz.z > 0; };
    a.for_each_edge([&](const Corner& from, const Corner& to) {
      s.skip_if(
          b.holds(from) | b.holds(to) |
          !cpu::pierces(std::array{from.before, to.before, face[0].before, face[1].before, face[2].before}.data()));
      s.skip_if((is_sewn(from) | is_sewn(to)) & (is_sewn(face[0]) | is_sewn(face[1]) | is_sewn(face[2])));
      for (const Corner& corner : {from, to, face[0], face[1], face[2]})
        store(Real(1), tangle_mark({{&s, Space::table, corner.row}}, corner.slot));
    });
  });
}

void programs::limit_moves(Shader& s) {
  const Task task(s);
  for_each_meeting(task, [&](const TracedElement& a, const TracedElement& b, const Mask& a_is_first) {
    for_each_pair(a, b, a_is_first, [&]<class Type>(Type /*type*/, const PairCorners& corners, const Mask& within_one) {
      note_limits<Type>(s, corners, within_one);
    });
  });
}

void programs::cut_moves(Shader& s) {
  const Task task(s);
  task.each([&](const Index& slot) {
    const Pointer<Word> noted = sums_of(task.row, slot) + 3;
    s.when(is_set(load(noted)), [&] {
      const Real4 position = task.positions()[slot];
      const Real3 before = task[&ActorRow::previous][slot].xyz;
      const Real kept = max(1 - to_real(load(noted)) / units_in_a_share, 0);
      s.when(position.w > 0, [&] {
        store({before + (position.xyz - before) * kept, position.w}, task.positions() + slot);
      });
      store(Index(), noted);
    });
  });
}

}  // namespace supple::gpu
