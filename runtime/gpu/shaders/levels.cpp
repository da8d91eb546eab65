// The shaders of the multilevel solver.
#include "programs.h"
#include "traced.h"

namespace supple::gpu {
namespace {

// Calls `visit(node, weights)` for a row's terms, from `skipped` on. Weight `i` is `weights[i * block_lanes]`.
template <std::size_t Weights>
void for_each_term(const Task<LevelRow>& task, const Index& row, Word skipped, const auto& visit) {
  const Pointer<Word> start = task[&LevelRow::starts] + row / block_lanes;
  task.s.loop(start[0] + skipped, start[1], [&](const Index& term) {
    const Pointer<Word> words = task[&LevelRow::terms] + (term * words_of<Terms<Weights>> + row % block_lanes);
    visit(task[&LevelRow::from][words[0] / sizeof(Float4)].xyz, words.as<float>() + block_lanes);
  });
}

}  // namespace

void programs::transfer(Shader& s) {
  const Task<LevelRow> task(s);
  task.each([&](const Index& row) {
    const Real3 sum = variable(s, Real3{});
    for_each_term<1>(task, row, 0,
                     [&](const Real3& node, const Pointer<float>& weights) { add_to(sum, node * weights[0]); });
    store({sum, 0}, task[&LevelRow::to] + row);
  });
}

void programs::stress_patches(Shader& s) {
  const Task<LevelRow> task(s);
  task.each([&](const Index& row) {
    const Index first = task[&LevelRow::starts][row / block_lanes] * words_of<Terms<2>> + row % block_lanes;
    const Real3 own = task[&LevelRow::from][task[&LevelRow::terms][first] / sizeof(Float4)].xyz;
    const Real3 u = variable(s, Real3{});
    const Real3 v = variable(s, Real3{});
    for_each_term<2>(task, row, 1, [&](const Real3& node, const Pointer<float>& weights) {
      add_to(u, (node - own) * weights[0]);
      add_to(v, (node - own) * weights[block_lanes]);
    });
    const Pointer<float> fields = task[&LevelRow::laws] + (row / block_lanes * words_of<PatchLaw> + row % block_lanes);
    std::array<Real, PatchLaw::field_count> law;
    for (std::size_t i = 0; i < law.size(); ++i) law[i] = fields[i * block_lanes];
    const std::array<Real3, 2> stress = cpu::stress_in(u, v, law.data(), true);
    store({stress[0], 0}, task[&LevelRow::to] + row);
    store({stress[1], 0}, task[&LevelRow::to] + (row + task[&LevelRow::row_count]));
  });
}

void programs::follow_levels(Shader& s) {
  const Task task(s);
  task.each([&](const Index& slot) {
    const Real4 particle = task.positions()[slot];
    const Real3 move = task[&ActorRow::nodes][task[&ActorRow::move_offsets][slot] / sizeof(Float4)].xyz;
    store({particle.xyz + move, particle.w}, task.positions() + slot);
  });
}

}  // namespace supple::gpu
