// The shaders that find, in each substep, the pairs of points, edges and triangles that may touch.
#include "elements.h"
#include "walls.h"

namespace supple::gpu {
namespace {

// A pair is listed within this many thicknesses, since other contacts may yet push it together.
constexpr float foresight = 1.5F;

struct Frictions {
  Real at_rest;
  Real sliding;
  const Map* carry = nullptr;  // A collider's, whose turning rubs on what is near.
};

// For a pair that its normal does not prove clear.
template <class Type>
Mask breaches(Shader& s, const PairCorners& corners, const TracedGap<Type>& start) {
  const Real least = start.least();
  std::array<Real3, 4> moves;
  std::array<Real3, 4> ends;
  for (std::size_t i = 0; i < 4; ++i) ends[i] = corners[i].before + (moves[i] = corners[i].move) - corners[0].move;
  Mask fails = variable(s, cpu::clearance<Type>(ends.data(), start.normal) < least);
  s.when(fails, [&] {
    const Real speed = cpu::closing_speed<Type>(moves.data());
    const Real time = variable(s, Real());
    s.loop(0, most_strides, [&](const Index& /*stride*/) {
      const auto stride = cpu::stride_from<Type>(start.points.data(), moves.data(), time, least / 2, speed);
      assign(fails, (stride.distance < least) | (time < 1));
      s.stop_if((stride.distance < least) | !fails);
      assign(time, stride.until);
    });
  });
  return fails;
}

// Lists the pair if it comes close in this substep, and asks for the next search if this one cannot be the last.
template <class Type>
void consider(const Task<>& task, const PairCorners& corners, const Mask& within_one, const Frictions& frictions) {
  Shader& s = task.s;
  TracedGap<Type> start(corners, within_one);
  const auto& gap = start.gap;
  const Real& distance = start.distance;
  const Real3& normal = start.normal;
  Real3 move;
  for (std::size_t i = 0; i < 4; ++i) move = move + corners[i].move * gap.weights[i];
  const Real closest = distance + min(dot(move, normal), 0);
  const Real thickness = start.thickness = variable(s, start.thickness);
  const auto is_near = [&] { return closest < thickness * foresight; };
  s.when(within_one & is_near(), [&] {
    const Pointer<Vec3> rest = task[&ActorRow::contact][&ContactRow::rest];
    std::array<Real3, 4> points;
    for (std::size_t i = 0; i < 4; ++i) points[i] = rest[corners[i].slot];
    assign(thickness,
           cpu::clamp(length(gap_of(Type(), points.data()).apart) * neighbour_clearance, thickness * 0.02F, thickness));
  });
  const Index search = task[&Arguments::option];
  const Mask counts = start.counts();
  s.when(counts, [&] {
    const Mask will_push = ((search == Word{first_search}) & (closest < thickness)) |
                           ((search == Word{second_search}) & (closest < min(distance, thickness) * rescue_share));
    const Mask alarms = variable(s, will_push);
    if (start.is_all_cloth) s.when(!will_push, [&] { assign(alarms, breaches(s, corners, start)); });
    s.when(alarms & (load(alarm_of(task)) == search), [&] { atomic("Max", alarm_of(task), search + 1); });
  });
  s.when(counts & is_near() & (search < Word{last_search}), [&] {
    const Pointer<ContactGrid> grid = task[&Arguments::grid];
    const Index number = atomic("Add", grid[&ContactGrid::counts], 1);
    s.when(number < grid[&ContactGrid::capacity], [&] {
      const Pointer<Pair> pair = grid[&ContactGrid::pairs] + number;
      std::array<Real, 4> weights;
      Real3 carried = frictions.carry != nullptr ? frictions.carry->direction(gap.apart) * Real(-1) : Real3{};
      for (std::size_t i = 0; i < 4; ++i) {
        store(corners[i].row, pair[&Pair::rows] + i);
        store(corners[i].slot, pair[&Pair::slots] + i);
        if (corners[i].is_particle) weights[i] = gap.weights[i];
        if (!corners[i].is_particle) carried = carried + corners[i].move * gap.weights[i];
      }
      store({normal, thickness - distance}, pair.at(&Pair::normal));
      store({{weights[0], weights[1], weights[2]}, weights[3]}, pair.at(&Pair::weights));
      store({carried, thickness}, pair.at(&Pair::carried));
      store(frictions.at_rest, pair.at(&Pair::static_friction));
      store(frictions.sliding, pair.at(&Pair::dynamic_friction));
    });
  });
}

void pair_with_wall(const Task<>& task, const TracedElement& own, const TracedWall& wall, const Pointer<Entry>& entry) {
  Shader& s = task.s;
  const Real3 shift = own.contact[&ContactRow::shift];
  const Real3 middle = middle_of(entry) - shift;
  const Real3 seen = wall.to_shape.point(middle);
  const Real radius = select(wall.row[&WallRow::kind] == Word{WallRow::box}, wall.row[&WallRow::radius], Real(0));
  const Real reach = length(entry[&Entry::high].xyz - entry[&Entry::low].xyz) / 2 + length(wall.carry.point(middle));
  s.skip_if(wall.nearest(seen, {}, 0).distance > reach);
  const std::array<Corner, 3>& corners = own.corners;
  // A crease would keep in what is buried, or exempt.
  for (const Corner& corner : corners)
    s.skip_if((wall.radii[corner.slot] < 0) |
              (wall.nearest(wall.to_shape.point(corner.before - shift), {}, 0).distance < 0));
  const auto placed = [&](const Real3& local) {
    const Real3 from = local - wall.to_shape.origin;
    const Real3 point = {dot(wall.to_shape.axes[0], from), dot(wall.to_shape.axes[1], from),
                         dot(wall.to_shape.axes[2], from)};
    return Corner{corners[0].row,          corners[0].slot,          point + shift,
                  wall.carry.point(point), {{radius, radius, 0}, 0}, false};
  };
  const Frictions frictions = {wall.row[&WallRow::static_friction], wall.row[&WallRow::dynamic_friction], &wall.carry};
  const Mask never(Term{nullptr, "false"});
  const Index count = wall.row[&WallRow::feature_count];
  const Index next = variable(s, Index());
  s.loop_while([&] { return next < count; },
               [&] {
                 const Pointer<Feature> feature = wall.row[&WallRow::features] + next;
                 const Real3 from = feature[&Feature::from];
                 const Real3 along = feature[&Feature::to] - from;
                 const Mask is_far =
                     length(seen - from - along * cpu::unit_share(dot(seen - from, along), dot(along, along))) >
                     reach + radius * foresight + feature[&Feature::spread];
                 const Index members = feature[&Feature::members];
                 add_to(next, select(is_far, members + 1, Index(1)));
                 s.skip_if(is_far | is_set(members));
                 const Mask is_corner = is_set(feature[&Feature::is_corner]);
                 const Corner start = placed(from);
                 s.when(is_corner & ((count == 1) | !(corners[1].slot == corners[2].slot)), [&] {
                   consider<PointTriangle>(task, {start, corners[0], corners[1], corners[2]}, never, frictions);
                 });
                 s.skip_if(is_corner);
                 own.for_each_edge([&](const Corner& own_start, const Corner& own_end) {
                   consider<EdgeEdge>(task, {own_start, own_end, start, placed(from + along)}, never, frictions);
                 });
               });
}

}  // namespace

void programs::clear_contacts(Shader& s) {
  const Task<ContactGrid> task(s);
  task.each([&](const Index& cell) {
    const Index cells = task[&ContactGrid::cells];
    s.loop(
        cell, cells * cell_colours,
        [&](const Index& bucket) { store(Index(no_index), task[&ContactGrid::heads] + bucket); }, cells);
    s.loop(
        cell, task[&ContactGrid::island_count],
        [&](const Index& island) {
          store(Index(), task[&ContactGrid::sizes] + island);
          s.when(task[&Arguments::option] == Word{first_search},
                 [&] { store(Index(), task[&ContactGrid::alarms] + island); });
        },
        cells);
    s.when(cell == 0, [&] { store(Index(), task[&ContactGrid::counts]); });
  });
}

void programs::box_elements(Shader& s) {
  const Task task(s);
  task.each([&](const Index& element) {
    const TracedElement own = own_element(task, element);
    Real3 low = {3e38F, 3e38F, 3e38F};
    Real3 high = low * Real(-1);
    for (const Corner& corner : own.corners) {
      const Real3 halo = Real3{foresight, foresight, foresight} * corner.traits.xyz.x;
      low = min(low, min(corner.before, corner.before + corner.move) - halo);
      high = max(high, max(corner.before, corner.before + corner.move) + halo);
    }
    const Real3 sides = high - low;
    const Real size = max(sides.x, max(sides.y, sides.z));
    // What has blown up would meet everything, so it is left out.
    const Mask tame = is_finite(sum_of(sides)) & (size < 1e4F) & needs_this_search(task);
    const Pointer<Entry> entry = entry_of(task, element);
    const Index island = own.contact[&ContactRow::island];
    store({low, 0}, entry.at(&Entry::low));
    store({high, 0}, entry.at(&Entry::high));
    store(task.row.word, entry.at(&Entry::row));
    store(own.address, entry.at(&Entry::element));
    store(select(tame, island, Index(no_index)), entry.at(&Entry::island));
    s.when((task[&Arguments::option] == Word{first_search}) & (task[&Arguments::substep] == 0), [&] {
      own.for_each_corner([&](const Corner& corner) { store(Real(), tangle_mark(own.row, corner.slot)); });
    });
    const Pointer<Word> largest = task[&Arguments::grid][&ContactGrid::sizes] + island;
    s.when(tame, [&] { atomic("Max", largest, express<Index>("floatBitsToUint($)", size)); });
  });
}

void programs::bin_elements(Shader& s) {
  const Task task(s);
  task.each([&](const Index& element) {
    const Pointer<Entry> entry = entry_of(task, element);
    const TracedGrid grid = grid_of(task);
    const Pointer<Word> head =
        task[&Arguments::grid][&ContactGrid::heads] + grid.bucket_of(grid.cell_at(middle_of(entry)));
    s.when(!(entry[&Entry::island] == no_index),
           [&] { store(atomic("Exchange", head, entry.word), entry.at(&Entry::next)); });
  });
}

void programs::pair_elements(Shader& s) {
  const Task task(s);
  for_each_meeting(task, [&](const TracedElement& a, const TracedElement& b, const Mask& a_is_first) {
    const auto joined = [&](float ContactRow::*friction) { return sqrt(a.contact[friction] * b.contact[friction]); };
    const Frictions frictions = {joined(&ContactRow::static_friction), joined(&ContactRow::dynamic_friction)};
    for_each_pair(a, b, a_is_first, [&]<class Type>(Type /*type*/, const PairCorners& corners, const Mask& within_one) {
      consider<Type>(task, corners, within_one, frictions);
    });
  });
}

void programs::pair_with_features(Shader& s) {
  const Task task(s);
  task.each([&](const Index& element) {
    const Pointer<Entry> entry = entry_of(task, element);
    const TracedElement own = own_element(task, element);
    for_each(task[&ActorRow::walls], [&](const Pointer<WallRow>& wall) {
      s.skip_if((wall[&WallRow::feature_count] == 0) | (entry[&Entry::island] == no_index));
      pair_with_wall(task, own, {task, wall}, entry);
    });
  });
}

}  // namespace supple::gpu
