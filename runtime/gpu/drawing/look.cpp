#include "look.h"

#include "pose.h"
#include "strand_layout.h"
#include "tube.h"

namespace supple::gpu {
namespace {

void send_sheet(DeviceLayout& sent, Arena& arena, LookRow& look) {
  const CookedData& data = sent.cooked.data();
  const SurfaceLayout& layout = data.surface;
  const auto slot_of = [&](Word vertex) { return data.slot_of_particle[layout.vertices[vertex].particle]; };
  look.sheet = sent.look[0].make_once(arena, [&] {
    std::vector<SheetVertex> vertices;
    for (const auto& vertex : layout.vertices)
      vertices.push_back({data.slot_of_particle[vertex.particle], vertex.smooth_group, vertex.uv, vertex.handedness});
    return vertices;
  });
  const auto triangles_by = [&](bool smooth_group) {
    return [&, smooth_group](const auto& put) {
      for (std::size_t i = 0; i < layout.indices.size(); ++i) {
        const Word* const corners = &layout.indices[i / 3 * 3];
        put(smooth_group ? layout.vertices[layout.indices[i]].smooth_group : layout.indices[i],
            SheetTriangle{{slot_of(corners[0]), slot_of(corners[1]), slot_of(corners[2])},
                          layout.tangent_mixes[i / 3]});
      }
    };
  };
  look.by_vertex = sent.look[1].list_once<SheetTriangle>(arena, layout.vertices.size(), triangles_by(false));
  look.by_smooth_group = sent.look[2].list_once<SheetTriangle>(arena, layout.smooth_group_count, triangles_by(true));
}

void send_drive(DeviceLayout& layout, Arena& arena, LookRow& look) {
  const CookedData& data = layout.cooked.data();
  const Drive& drive = data.drive;
  look.drivers = layout.look[0].make_once(arena, [&] {
    std::vector<DriverRow> drivers;
    for (const auto& [particle, to_frame] : drive.drivers)
      drivers.push_back({data.slot_of_particle[particle], to_frame});
    return drivers;
  });
  look.spokes = layout.look[1].list_once<DriverRow::Spoke>(arena, drive.drivers.size(), [&](const auto& put) {
    for (std::size_t i = 0; i < drive.drivers.size(); ++i) {
      for (const auto& [particle, mix] : drive.spokes[i])
        put(i, DriverRow::Spoke{data.slot_of_particle[particle], mix});
    }
  });
  look.blends = {layout.look[2].send_once(arena, drive.blends).word};
}

// The CPU's own tube, swept one ring at a time about the origin, gives each vertex's place in its ring.
std::vector<TubeVertex> list_tube(const CookedData& data) {
  ParticlePositions straight = {.offsets = std::vector<Vec3>(data.size()), .type = data.type};
  for (const Link& link : data.links) straight.strand.push_back({link.from, link.u, link.length, {}, 1});
  std::vector<Word> ends;
  for (Word i = 1; i <= data.size(); ++i) {
    if (data.links[i % data.size()].has_segment()) ends.push_back(i % data.size());
  }
  const Tube tube(data.tube);
  const auto each = static_cast<std::size_t>(tube.smoothing());
  std::vector<Ring> rings;
  list_rings(straight, tube.smoothing(), rings);
  std::vector<TubeVertex> vertices;
  std::vector<Surface::Vertex> swept;
  for (std::size_t joined = 0; const Ring& ring : rings) {
    const Word end = ends[joined / each];
    const float share = ring.joined ? static_cast<float>(joined++ % each + 1) / static_cast<float>(each) : 0;
    tube.sweep({&ring, 1}, swept, nullptr);
    for (const Surface::Vertex& vertex : swept) vertices.push_back({vertex, data.links[end].from, end, share});
  }
  return vertices;
}

}  // namespace

LookRow look_of(DeviceLayout& layout, Arena& arena) {
  const CookedData& data = layout.cooked.data();
  LookRow look{};
  if (data.is_strand()) {
    look.links = layout.look[3].make_once(arena, [&] {
      std::vector<LinkRow> links;
      for (Word slot = 0; slot < data.size(); ++slot)
        links.push_back(
            {data.links[slot].from, next_along(data.links, slot), data.links[slot].twist * radians_per_degree});
      return links;
    });
  }
  if (data.is_strand() && data.drive.empty()) {
    look.tube = layout.look[0].make_once(arena, [&] {
      std::vector<TubeVertex> vertices = list_tube(data);
      layout.vertex_count = static_cast<Word>(vertices.size());
      return vertices;
    });
    return look;
  }
  layout.vertex_count = static_cast<Word>(data.surface.vertices.size());
  (data.drive.empty() ? send_sheet : send_drive)(layout, arena, look);
  return look;
}

}  // namespace supple::gpu
