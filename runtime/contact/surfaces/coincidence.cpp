#include "coincidence.h"

#include <algorithm>

namespace supple {
namespace {

// As shares of a radius: how close two surfaces are when they count as one, and how far apart they are set.
constexpr float coincident_share = 0.005F;
constexpr float parted_share = 0.4F;

struct Coincidence {
  std::uint32_t point;
  std::uint32_t under;  // The body that has the triangle.
  Vec3 normal;
};

// In the order of their points.
std::vector<Coincidence> find_coincidences(const ContactJob& job, const ContactSpace& space, ClusterSearch& search) {
  std::vector<std::vector<Coincidence>> chunks(ClusterSearch::chunk_count(job.workers));
  job.meter.set_pairs_left(static_cast<std::int64_t>(4 * most_pairs_for_a_point * space.positions.size()));
  const SearchScene scene = {job.context,
                             space.clusters,
                             space.bodies,
                             space.previous.data(),
                             space.previous.data(),
                             SearchScene::Sought::points_on_cloth,
                             job.meter,
                             job.workers,
                             coincident_share};
  const bool is_whole = search.run(scene, [&](std::size_t chunk, FoundPairs& found) {
    for (const auto& [points, clusters] : found.of<PointTriangle>()) {
      const auto point = std::span(points).first<1>();
      const auto triangle = std::span(points).last<3>();
      if (points[0] < points[1] || space.are_joined(point, triangle, space.flags_of(point) & space.flags_of(triangle)))
        continue;
      const auto side = [&](std::size_t corner) {
        return (space.previous[triangle[corner]] - space.previous[triangle[0]]).xyz();
      };
      chunks[chunk].push_back({points[0], static_cast<std::uint32_t>(&space.body_at(points[1]) - space.bodies.data()),
                               normalized(cross(side(1), side(2)))});
    }
  });
  std::vector<Coincidence> all;
  for (std::size_t chunk = 0; is_whole && chunk < chunks.size(); ++chunk)
    all.insert(all.end(), chunks[chunk].begin(), chunks[chunk].end());
  std::ranges::stable_sort(all, {}, [](const Coincidence& one) { return std::pair(one.point, one.under); });
  return all;
}

}  // namespace

bool part_coincident_surfaces(const ContactJob& job, ContactSpace& space, ClusterSearch& search) {
  if (!space.has_actors_that_meet(job.context.settings)) return false;
  const std::vector<Coincidence> all = find_coincidences(job, space, search);
  if (all.empty()) return false;
  // On the whole, each goes up.
  std::vector<float> lifts(space.bodies.size());
  for (const Coincidence& one : all) lifts[one.under] -= dot(one.normal, job.context.settings.gravity);
  for (auto first = all.begin(); first != all.end();) {
    const auto end = std::find_if(first, all.end(), [&](const Coincidence& one) { return one.point != first->point; });
    Vec3 normal;
    float layers = 0;
    for (auto one = first; one != end; ++one) {
      if (one->under == first->under) normal += one->normal;
      layers += one == first || one->under != (one - 1)->under ? 1.0F : 0.0F;
    }
    const std::uint32_t point = first->point;
    const float distance = (lifts[first->under] < 0 ? -layers : layers) * parted_share * space.radii[point].to_itself;
    first = end;
    if (space.positions[point].w == 0) continue;
    const ContactBody& body = space.body_at(point);
    for (Float4* place :
         {&space.positions[point], &space.previous[point], &body.actor->previous[point - body.points.first]})
      *place = *place + with_w(normalized(normal) * distance, 0);
  }
  return true;
}

}  // namespace supple
