// How shaders see the points, edges and triangles of actors, and find those that are near each other.
#pragma once

#include "grid.h"

namespace supple::gpu {

using Entry = ContactGrid::Entry;

/// A pair is about to cross if it closes to this share of its thickness, or of its distance if that is less.
inline constexpr float rescue_share = 0.5F;
inline constexpr float units_in_a_share = 1 << 16;

/// A particle, or a point of a collider, about the island's origin.
struct Corner {
  Index row;
  Index slot;
  Real3 before;
  Real3 move;
  Real4 traits;  ///< As `ContactRow` has them.
  bool is_particle = true;
};

void for_each_bit(const Index& bits, const auto& visit) {
  const Index left = variable(*bits.shader, bits);
  bits.shader->loop_while([&] { return is_set(left); },
                          [&] {
                            const auto lowest = express<Index>("uint(findLSB($))", left);
                            assign(left, express<Index>("$ & ($ - 1u)", left, left));
                            visit(lowest);
                          });
}

inline Corner select(const Mask& mask, const Corner& yes, const Corner& no) {
  return {yes.row,
          select(mask, yes.slot, no.slot),
          select(mask, yes.before, no.before),
          select(mask, yes.move, no.move),
          {select(mask, yes.traits.xyz, no.traits.xyz), select(mask, yes.traits.w, no.traits.w)}};
}

struct TracedElement {
  TracedElement(const Pointer<ActorRow>& owner, const Pointer<Element>& element)
      : row(owner), contact(row[&ActorRow::contact]), address(element.word), owned(element[&Element::owned]) {
    const Real3 shift = contact[&ContactRow::shift];
    const Pointer<Float4> previous = row[&ActorRow::previous];
    const Pointer<Float4> positions = row[&ActorRow::positions];
    const Pointer<Float4> traits = contact[&ContactRow::traits];
    for (std::size_t i = 0; i < 3; ++i) {
      const Index slot = element[&Element::corners][i];
      const Real3 before = previous[slot].xyz;
      corners[i] = {row.word, slot, before + shift, positions[slot].xyz - before, traits[slot]};
    }
  }

  Corner corner(const Index& i) const { return select(i == 0, corners[0], select(i == 1, corners[1], corners[2])); }
  Mask has(Word ContactRow::*flag) const { return is_set(contact[flag]); }
  Mask holds(const Corner& corner) const {
    return (corner.row == row.word) &
           ((corner.slot == corners[0].slot) | (corner.slot == corners[1].slot) | (corner.slot == corners[2].slot));
  }
  void for_each_corner(const auto& visit) const {
    for_each_bit(owned % 8, [&](const Index& i) { visit(corner(i)); });
  }
  void for_each_edge(const auto& visit) const {
    for_each_bit(owned / 8, [&](const Index& i) { visit(corner(i), corner(select(i == 2, Index(0), i + 1))); });
  }

  Pointer<ActorRow> row;
  Pointer<ContactRow> contact;
  Index address;
  Index owned;
  std::array<Corner, 3> corners;
};

using PairCorners = std::array<Corner, 4>;

/// A pair at the start of the substep.
template <class Type>
struct TracedGap {
  TracedGap(const PairCorners& corners, const Mask& within_one)
      : points{corners[0].before, corners[1].before, corners[2].before, corners[3].before},
        gap(gap_of(Type(), points.data())) {
    std::array<Real3, 2> widest;
    for (std::size_t i = 0; i < 4; ++i) {
      Real3& side = widest[i < Type::first_count ? 0 : 1];
      side = max(side, corners[i].traits.xyz);
      tangled = max(tangled, corners[i].traits.w);
    }
    distance = length(gap.apart);
    normal = gap.apart * (1 / (distance + cpu::tiny));
    thickness = select(within_one, widest[0].y + widest[1].y, widest[0].x + widest[1].x);
    sewn = widest[0].z * widest[1].z;
    is_all_cloth = corners.front().is_particle && corners.back().is_particle;
    if (!is_all_cloth || !std::is_same_v<Type, EdgeEdge>) return;
    const auto is_sheet = [](const Corner& corner) {
      const Pointer<ActorRow> row = {{corner.row.shader, Space::table, corner.row}};
      return is_set(row[&ActorRow::contact][&ContactRow::is_sheet]);
    };
    thickness = select(is_sheet(corners.front()) & is_sheet(corners.back()), thickness * core_share, thickness);
  }

  /// Whether it has sides to keep to, and is neither sewn together nor tangled.
  Mask counts() const {
    const Mask parted = (distance > coincident) & !(sewn > 0);
    return is_all_cloth ? parted & !(tangled > 0) : parted;
  }
  /// How close it may come.
  Real least() const { return min(thickness * least_clearance, distance * 0.99F); }

  std::array<Real3, 4> points;
  cpu::Gap<Real, 4> gap;
  Real distance;
  Real3 normal;
  Real thickness;
  Real sewn;     ///< One if both sides are.
  Real tangled;  ///< One if any corner is.
  bool is_all_cloth = true;
};

/// Calls `visit(type, corners, within_one)`. The rules are those of the CPU's `takes_part`. A lone point is a triangle
/// too, for other lone points.
void for_each_pair(const TracedElement& a, const TracedElement& b, const Mask& a_is_first, const auto& visit) {
  Shader& s = *a.row.shader;
  const Mask within_one = a.row.word == b.row.word;
  const auto is_in = [&](const Corner& own, const Corner& first, const Corner& second) {
    return within_one & ((own.slot == first.slot) | (own.slot == second.slot));
  };
  const std::array<Corner, 3>& face = b.corners;
  const Mask a_is_lone = !a.has(&ContactRow::has_surface);
  const Mask b_has_surface = b.has(&ContactRow::has_surface);
  const Mask b_is_face = !(face[1].slot == face[2].slot);
  s.when(b_is_face | (a_is_lone & ((b_has_surface & b.has(&ContactRow::is_strand)) | ((!b_has_surface) & a_is_first))),
         [&] {
           a.for_each_corner([&](const Corner& own) {
             s.skip_if(b.holds(own));
             visit(PointTriangle(), PairCorners{own, face[0], face[1], face[2]}, within_one);
           });
         });
  s.when(a_is_first, [&] {
    a.for_each_edge([&](const Corner& own_start, const Corner& own_end) {
      b.for_each_edge([&](const Corner& start, const Corner& end) {
        s.skip_if(is_in(own_start, start, end) | is_in(own_end, start, end));
        visit(EdgeEdge(), PairCorners{own_start, own_end, start, end}, within_one);
      });
    });
  });
}

inline Pointer<Entry> entry_of(const Task<>& task, const Index& element) {
  return task[&Arguments::grid][&ContactGrid::entries] +
         (task[&ActorRow::contact][&ContactRow::first_element] + element);
}

/// No entry of an island is larger than its cells.
inline TracedGrid grid_of(const Task<>& task) {
  const Pointer<ContactGrid> grid = task[&Arguments::grid];
  const Index island = task[&ActorRow::contact][&ContactRow::island];
  return {max(grid[&ContactGrid::sizes].as<float>()[island], 1e-6F), grid[&ContactGrid::cells], island * 7919};
}

inline Real3 middle_of(const Pointer<Entry>& entry) {
  return (entry[&Entry::low].xyz + entry[&Entry::high].xyz) * Real(0.5F);
}

inline TracedElement own_element(const Task<>& task, const Index& element) {
  return {task.row, task[&ActorRow::contact][&ContactRow::elements] + element};
}

inline Pointer<float> tangle_mark(const Pointer<ActorRow>& row, const Index& slot) {
  return (row[&ActorRow::contact][&ContactRow::traits] + slot).at(&Float4::w);
}
inline Pointer<Word> sums_of(const Pointer<ActorRow>& row, const Index& slot) {
  return row[&ActorRow::contact][&ContactRow::sums] + slot * 4;
}

/// The last `Search` that the actor's island needs in this substep, so far.
inline Pointer<Word> alarm_of(const Task<>& task) {
  return task[&Arguments::grid][&ContactGrid::alarms] + task[&ActorRow::contact][&ContactRow::island];
}
inline Mask needs_this_search(const Task<>& task) { return !(load(alarm_of(task)) < task[&Arguments::option]); }

/// Calls `visit(own, other, own_is_first)` for each element that may meet one of the task's, and whose box does.
void for_each_meeting(const Task<>& task, const auto& visit) {
  Shader& s = task.s;
  task.each([&](const Index& element) {
    const Pointer<Entry> entry = entry_of(task, element);
    const TracedElement own = own_element(task, element);
    const Real3 low = entry[&Entry::low].xyz;
    const Real3 high = entry[&Entry::high].xyz;
    const Index island = entry[&Entry::island];
    const auto at = [&](const Index& word) { return Pointer<Entry>{{&s, Space::state, word}}; };
    const Index own_row = select(own.has(&ContactRow::meets_itself), Index(0), own.row.word);
    const auto overlaps = [&](const Index& word) {
      Mask may = variable(s, !((at(word)[&Entry::row] == own_row) | (word == entry.word)));
      s.when(may, [&] {
        const Real3 apart = max(at(word)[&Entry::low].xyz - high, low - at(word)[&Entry::high].xyz);
        assign(may, (max(apart.x, max(apart.y, apart.z)) < 0) & (at(word)[&Entry::island] == island));
      });
      return may;
    };
    const auto meet = [&](const Index& word) {
      const TracedElement other({{&s, Space::table, at(word)[&Entry::row]}},
                                {{&s, Space::state, at(word)[&Entry::element]}});
      const Mask filters_meet = share_a_bit(own.contact[&ContactRow::layers], other.contact[&ContactRow::mask]) &
                                share_a_bit(other.contact[&ContactRow::layers], own.contact[&ContactRow::mask]);
      s.when((other.row.word == own.row.word) | filters_meet, [&] { visit(own, other, entry.word < word); });
    };
    s.when((!(island == no_index)) & needs_this_search(task), [&] {
      grid_of(task).search(
          task[&Arguments::grid][&ContactGrid::heads], middle_of(entry),
          [&](const Index& word) { return at(word)[&Entry::next]; }, overlaps, meet);
    });
  });
}

}  // namespace supple::gpu
