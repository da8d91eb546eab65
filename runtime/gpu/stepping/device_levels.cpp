#include "device_levels.h"

#include "hierarchy.h"

namespace supple::gpu {

std::vector<Work> DeviceLevels::describe(const multilevel::Plan& plan, Arena& arena, Table& table, ActorRow& row) {
  if (revision_ != plan.revision) *this = {};
  revision_ = plan.revision;
  matrices_.resize(plan.tasks.size());
  // The moves of levels that are not used must be zero.
  row.nodes = nodes_.make_once(arena, [&] { return std::vector<Float4>(plan.nodes.size()); });
  row.move_offsets = move_offsets_.send_once(arena, plan.hierarchy->move_offsets);
  const Address<PatchLaw> laws = laws_.send_once(arena, plan.laws);
  std::vector<Work> work;
  for (std::size_t i = 0; i < plan.tasks.size(); ++i) {
    const multilevel::Task& task = plan.tasks[i];
    LevelRow own = {.from = i == 0 ? row.positions : row.nodes,
                    .to = row.nodes + task.to,
                    .row_count = task.block_count() * block_lanes};
    const auto send = [&](const auto& rows) {
      own.starts = matrices_[i][0].send_once(arena, rows.starts);
      if (!rows.terms.empty()) own.terms = {matrices_[i][1].send_once(arena, rows.terms).word};
    };
    task.rows != nullptr ? send(*task.rows) : send(*task.gradients);
    if (task.gradients != nullptr) own.laws = {(laws + task.first_law).word};
    work.push_back({table.put(own).word, 0, own.row_count});
  }
  return work;
}

}  // namespace supple::gpu
