// The shaders that feed the kernels of constraints among particles.
#include "programs.h"
#include "traced.h"

namespace supple::gpu {
namespace {

template <class Type>
void for_each_constraint(Shader& s, const Pointer<Schedule>& schedule, const Index& first_level, const Index& end_level,
                         const auto& visit) {
  const Pointer<Word> blocks = schedule[&Schedule::blocks];
  const Pointer<Word> starts = schedule[&Schedule::levels][&Lists<Word>::starts];
  const Pointer<Word> items = schedule[&Schedule::levels][&Lists<Word>::items];
  s.loop(first_level, end_level, [&](const Index& level) {
    s.share(starts[level], starts[level + 1], [&](const Index& i) { visit(TracedConstraint<Type>(blocks, items[i])); });
    s.barrier();
  });
}

// The particles of a constraint's first and of its other slots.
struct Ends {
  std::array<Pointer<Float4>, 2> positions;
  std::array<Pointer<Float4>, 2> frozen;
};

template <class Type>
void project(const Pointer<Arguments>& arguments, const TracedConstraint<Type>& constraint,
             const Pointer<float>& multipliers, const Ends& ends, const auto& uniforms) {
  Shader& s = *arguments.shader;
  const auto side = [](std::size_t i) { return Type::spans_actors ? i : 0; };
  const Mask parallel = is_set(arguments[&Arguments::parallel]);
  std::array<Index, Type::arity> slots;
  std::array<Real4, Type::arity> seen;
  for (std::size_t i = 0; i < Type::arity; ++i)
    seen[i] = select(parallel, ends.frozen[side(i)], ends.positions[side(i)])[slots[i] = constraint.slot(i)];
  std::array<Real, Type::field_count> fields;
  for (std::size_t i = 0; i < fields.size(); ++i) fields[i] = constraint.field(i);
  const Pointer<float> stored = multipliers + constraint.number * Type::multiplier_count;
  cpu::Multipliers<Real, Type::multiplier_count, true> kept = {{}, arguments[&Arguments::relaxation]};
  for (std::size_t i = 0; i < Type::multiplier_count; ++i) {
    kept.values[i] = variable(s, Real());
    s.when(!is_set(arguments[&Arguments::first]), [&] { assign(kept.values[i], stored[i]); });
  }

  std::array<cpu::Impulse<Real>, Type::arity> impulses;
  Kernel<Type>::project(seen.data(), fields.data(), uniforms, kept, impulses.data());

  s.when(!is_set(arguments[&Arguments::last]), [&] {
    for (std::size_t i = 0; i < Type::multiplier_count; ++i) store(kept.values[i], stored + i);
  });
  for (std::size_t i = 0; i < Type::arity; ++i) {
    const Pointer<Float4> particle = ends.positions[side(i)] + slots[i];
    const Real4 now = load(particle);
    store({now.xyz + impulses[i].direction * (impulses[i].size * now.w), now.w}, particle);
  }
}

template <class Type>
void project_patch(const Task<>& task, Schedule ActorRow::*member, const auto& uniforms) {
  const Pointer<Schedule> schedule = task[member];
  const Pointer<float> multipliers = schedule[&Schedule::multipliers];
  const Ends ends = {{task.positions()}, {task[&ActorRow::frozen]}};
  for_each_constraint<Type>(task.s, schedule, task.first, task.end, [&](const TracedConstraint<Type>& constraint) {
    project(task.arguments, constraint, multipliers, ends, uniforms);
  });
}

template <class Type>
void bend_patch(Shader& s) {
  struct Uniforms {
    Real compliance;
    Real lag;
  };
  const Task task(s);
  const Pointer<Bend::Uniforms> given = task[&ActorRow::bend];
  project_patch<Type>(task, &ActorRow::bends,
                      Uniforms{given[&Bend::Uniforms::compliance], given[&Bend::Uniforms::lag]});
}

template <bool Parallel>
void match_patch(Shader& s) {
  struct Uniforms {
    Real shear;
    Real volume;
  };
  const Task task(s);
  const Uniforms uniforms = {task[&ActorRow::shape][&ShapeCluster::Uniforms::shear],
                             task[&ActorRow::shape][&ShapeCluster::Uniforms::volume]};
  const Pointer<Float4> positions = task.positions();
  const Pointer<Float4> source = Parallel ? task[&ActorRow::frozen] : positions;
  const Pointer<Float4> orientations = task.orientations();
  const auto match = [&](const TracedConstraint<ShapeCluster>& cluster) {
    std::array<Real, ShapeCluster::field_count> fields;
    for (std::size_t i = 0; i < fields.size(); ++i) fields[i] = cluster.field(i);
    const auto field = [&](std::size_t i) { return fields[i]; };
    std::array<Index, ShapeCluster::arity> slots;
    std::array<Real4, ShapeCluster::arity> seen;
    std::array<Real4, ShapeCluster::arity> now;
    for (std::size_t i = 0; i < slots.size(); ++i) {
      seen[i] = source[slots[i] = cluster.slot(i)];
      now[i] = Parallel ? positions[slots[i]] : seen[i];
    }
    cpu::ClusterFit<Real> fit;
    measure_cluster([&](std::size_t i) { return seen[i].xyz; }, field,
                    [&] { return axes_of(orientations[slots[1]]) + axes_of(orientations[slots[2]]); }, fit);
    const Real4 orientation = turn_to_fit(orientations[slots[0]], fit.moment);
    store(orientation, orientations + slots[0]);
    cpu::plan_moves<Real, Parallel>(orientation, field, uniforms, task[&Arguments::relaxation], fit);
    for (std::size_t i = 0; i < slots.size(); ++i)
      store({moved_member(fit, seen[i].xyz, now[i], field, i), now[i].w}, positions + slots[i]);
  };
  for_each_constraint<ShapeCluster>(s, task[&ActorRow::clusters], task.first, task.end, match);
}

void sew(const Task<SewingRow>& task, const Pointer<SewingRow>& stitch_batch) {
  struct Uniforms {
    Real3 second_origin;
    std::array<Real, 2> mobility;
    Real closed;
    Real compliance;
  };
  using Member = SewingRow::Member;
  Shader& s = task.s;
  const auto positions = stitch_batch[&SewingRow::positions];
  const auto frozen = stitch_batch[&SewingRow::frozen];
  s.share(0, stitch_batch[&SewingRow::member_count] * task[&Arguments::parallel], [&](const Index& i) {
    const Pointer<Member> member = stitch_batch[&SewingRow::members] + i;
    const Real4 position = positions[member[&Member::side]][member[&Member::slot]];
    store({position.xyz, position.w * member[&Member::degree]}, frozen[member[&Member::side]] + member[&Member::slot]);
  });
  s.barrier();
  const Pointer<Stitch::Uniforms> now = stitch_batch[&SewingRow::uniforms] + task[&Arguments::substep];
  const Uniforms uniforms = {now[&Stitch::Uniforms::second_origin],
                             {1, 1},
                             now[&Stitch::Uniforms::closed],
                             now[&Stitch::Uniforms::compliance]};
  const Ends ends = {{positions[0], positions[1]}, {frozen[0], frozen[1]}};
  const Pointer<Schedule> schedule = stitch_batch[&SewingRow::schedule];
  for_each_constraint<Stitch>(s, schedule, 0, stitch_batch[&SewingRow::level_count],
                              [&](const TracedConstraint<Stitch>& stitch) {
                                project(task.arguments, stitch, schedule[&Schedule::multipliers], ends, uniforms);
                              });
}

}  // namespace

void programs::freeze(Shader& s) {
  const Task task(s);
  task.each([&](const Index& slot) {
    const Real4 position = variable(s, task.positions()[slot]);
    const Index offset = task[&Arguments::option];
    s.when(is_set(offset), [&] {
      assign(position.w, position.w * (task.row.as<Word>() + offset).as<Schedule>()[&Schedule::degrees][slot]);
    });
    store(position, task[&ActorRow::frozen] + slot);
  });
}

void programs::distance(Shader& s) {
  struct Uniforms {
    Real compliance;
    Real shortest;
    Real lag;
    Real buckling;
    Real crush;
  };
  const Task task(s);
  using Given = Distance::Uniforms;
  const Pointer<Given> given = task[&ActorRow::distance];
  project_patch<Distance>(task, &ActorRow::distances,
                          Uniforms{given[&Given::compliance], given[&Given::shortest], given[&Given::lag],
                                   given[&Given::buckling], given[&Given::crush]});
}

void programs::weave(Shader& s) {
  struct Uniforms {
    Real warp;
    Real weft;
    Real shear;
    Real lag;
    Real buckling;
    Real limit;
  };
  const Task task(s);
  using Given = Weave::Uniforms;
  const Pointer<Given> given = task[&ActorRow::weave];
  project_patch<Weave>(task, &ActorRow::weaves,
                       Uniforms{given[&Given::warp], given[&Given::weft], given[&Given::shear], given[&Given::lag],
                                given[&Given::buckling], given[&Given::limit]});
}

void programs::damp_hinges(Shader& s) {
  const Task task(s);
  for_each_constraint<Bend>(s, task[&ActorRow::bends], task.first, task.end, [&](const TracedConstraint<Bend>& hinge) {
    std::array<Index, Bend::arity> slots;
    std::array<Real4, Bend::arity> particles;
    std::array<Real3, Bend::arity> velocities;
    for (std::size_t i = 0; i < slots.size(); ++i) {
      particles[i] = task.positions()[slots[i] = hinge.slot(i)];
      velocities[i] = task.velocities()[slots[i]].xyz;
    }
    Kernel<Bend>::damp(particles.data(), velocities.data(),
                       hinge.field(Bend::compliance_factor) * task[&ActorRow::ripple_compliance]);
    for (std::size_t i = 0; i < slots.size(); ++i) store({velocities[i], 0}, task.velocities() + slots[i]);
  });
}

void programs::bend(Shader& s) { bend_patch<Bend>(s); }
void programs::rope_bend(Shader& s) { bend_patch<RopeBend>(s); }
void programs::match_shapes(Shader& s) { match_patch<false>(s); }
void programs::match_shapes_at_once(Shader& s) { match_patch<true>(s); }

void programs::stitch(Shader& s) {
  const Task<SewingRow> task(s);
  s.loop(task.first, task.end, [&](const Index& i) { sew(task, task.row + i); });
}

// An anchor's position is being written, but one that is held is where it was flung.
void programs::tether(Shader& s) {
  struct Uniforms {
    Real reach;
    Real compliance;
  };
  const Task task(s);
  task.each([&](const Index& slot) {
    const Uniforms uniforms = {task[&ActorRow::tether][&Tether::Uniforms::reach],
                               task[&ActorRow::tether][&Tether::Uniforms::compliance]};
    const Mask parallel = is_set(task[&Arguments::parallel]);
    const Index layers = task[&ActorRow::tether_layers];
    const Real4 before = task.positions()[slot];
    const Real3 now = variable(s, before.xyz);
    s.loop(0, layers, [&](const Index& layer) {
      const Index item = layer * task[&ActorRow::count] + slot;
      const Pointer<TetherLink> link = task[&ActorRow::tethers] + item;
      const Pointer<float> stored = task[&ActorRow::tether_multipliers] + item;
      const Real4 start = task[&ActorRow::previous][link[&TetherLink::anchor]];
      const Real4 anchor = {start.xyz + task.velocities()[link[&TetherLink::anchor]].xyz * task[&Arguments::h],
                            select(start.w > 0, Real(0), Real(1))};
      Real pull = variable(s, Real());
      s.when(!is_set(task[&Arguments::first]), [&] { assign(pull, load(stored)); });
      add_to(now,
             Kernel<Tether>::draw_in<Real>({select(parallel, before.xyz, now), before.w},
                                           before.w * select(parallel, to_real(layers), Real(1)), anchor,
                                           link[&TetherLink::length], uniforms, task[&Arguments::relaxation], pull));
      s.when(!is_set(task[&Arguments::last]), [&] { store(pull, stored); });
    });
    store({now, before.w}, task.positions() + slot);
  });
}

// As `solve_pieces`, in floats.
void programs::inflate(Shader& s) {
  struct Job {
    Pointer<Float4> positions;
    Pointer<Float4> previous;
    Pointer<Float4> velocities;
    Pointer<Float4> normals;
    Real substep;
  };
  const Task<PieceRow> task(s);
  const Job job = {task[&PieceRow::positions], task[&PieceRow::previous], task[&PieceRow::velocities],
                   task[&PieceRow::normals], task[&Arguments::h]};
  const Real multiplier = select(is_set(task[&Arguments::first]), Real(0), load(task[&PieceRow::multiplier]));
  const Real3 pivot = job.previous[task[&PieceRow::pivot]].xyz;
  std::array<Real3, PieceSums::term_count> totals;
  for (Real3& total : totals) total = variable(s, Real3{});
  s.share(task.first, task.end, [&](const Index& slot) {
    const std::array own = Kernel<SumPiece>::terms<Real>(job, slot, pivot);
    for (std::size_t i = 0; i < own.size(); ++i) add_to(totals[i], own[i]);
  });
  for (Real3& total : totals) total = reduce(s, "$ + $", {total, 0}).xyz;
  const Real3& sums = totals[PieceSums::scalars];
  const Real most = task[&PieceRow::step_rate] * to_real(task[&Arguments::substep] + 1);
  const Real target = cpu::clamp(task[&PieceRow::goal], task[&PieceRow::start] - most, task[&PieceRow::start] + most);
  const Real compliance = task[&PieceRow::compliance];
  const Real weight = sums.y / 36;
  const Real change = select(
      weight > 1e-25F,
      (target - sums.x / 18 - compliance * multiplier) * task[&Arguments::relaxation] / (weight + compliance), Real(0));
  s.when(s.lane() == 0, [&] { store(multiplier + change, task[&PieceRow::multiplier]); });

  const auto has = [&](Inflation::Freedom freedom) { return task[&PieceRow::freedom] == static_cast<Word>(freedom); };
  const Real3& moment = totals[PieceSums::moment];
  const Real3 c = select(has(Inflation::Freedom::loose), moment * (1 / max(sums.z, 1e-30F)), Real3{});
  const Real3 turn = turn_for(totals[PieceSums::squares] - each_times(moment, c),
                              totals[PieceSums::products] - Real3{moment.y * c.z, moment.z * c.x, moment.x * c.y},
                              totals[PieceSums::torque] + totals[PieceSums::swirl] * (change / 6));
  const Real3 back = select(has(Inflation::Freedom::clamped), Real3{}, turn * Real(-1));
  s.share(task.first, task.end,
          [&](const Index& slot) { Kernel<Inflate>::inflate<Real>(job, slot, change / 6, back, pivot + c); });
}

}  // namespace supple::gpu
