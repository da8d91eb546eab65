// The public `GpuSurfaces`.
#include "gpu_state.h"
#include "look.h"

namespace supple::gpu {

struct Drawn {
  ActorId actor;
  std::optional<Surface> surface;  // It gives the indices and the colours, and on the CPU the vertices too.
  std::weak_ptr<ResidentActor> laid_out_for;
  std::optional<DrawRow> row;
};

namespace {

// As `Solver::read_positions` has them. Returns the origin.
DVec3 describe_moment(const Simulation& world, const ResidentActor& resident, Table& table, DrawRow& row,
                      Word& held_count) {
  const Actor& actor = resident.actor;
  row.share = resident.halted ? 1 : world.drawn_share;
  row.early = Transform::of({}, {}, Vec3{1, 1, 1} * (1 - row.share));
  row.late = Transform::of({}, {}, Vec3{1, 1, 1} * row.share);
  DVec3 origin = resident.origin;
  if (actor.skin && actor.skin->posed) {
    DrawnTime time = world.drawn_time();
    time.share = row.share;
    const SkinDrawing drawing(actor, time);
    const Float4 shift = with_w(narrow(resident.origin - actor.origin), 0);
    std::vector<Vec3> bases(resident.count);
    for (std::size_t slot = 0; slot < bases.size(); ++slot) bases[slot] = drawing.point(slot, shift, shift);
    row.bases = table.put_all(bases).items;
    row.early = drawing.early;
    row.late = drawing.late;
    origin = actor.skin->wanted.root.position;
  }
  std::vector<DrawRow::Held> held;
  for (const Attachment* attachment : actor.attachments) {
    const Pose frame = world.drawn_pose(*attachment);
    for (std::size_t i = 0; attachment->exact && i < attachment->slots.size(); ++i)
      held.push_back({attachment->slots[i], attachment->place(i, frame) + narrow(actor.origin - origin)});
  }
  row.held = table.put_all(held).items;
  held_count = static_cast<Word>(held.size());
  return origin;
}

// Nothing if the CPU must draw it after all.
std::optional<DrawRow> begin_draw_row(ResidentActor& resident, Arena& arena, std::size_t vertex_count) {
  const Actor& actor = resident.actor;
  const auto list_heads = [&] {
    std::vector<Float4> heads(resident.count);
    for (const auto& [slot, frame] : actor.strand->heads) heads[slot] = as_float4(frame);
    return heads;
  };
  const DrawRow row = {.count = resident.count,
                       .positions = {resident.lasting.first()},
                       .is_oriented = actor.softbody ? 1U : 0U,
                       .radii = actor.strand ? resident.radii(arena) : Address<float>(),
                       .points = resident.drawing[0].room<Float4>(arena, resident.count),
                       .frames = resident.drawing[1].room<Float4>(arena, resident.count),
                       .heads = actor.strand ? resident.drawing[2].make_once(arena, list_heads) : Address<Float4>(),
                       .rows = resident.drawing[3].room<Float4>(arena, 3 * actor.data().drive.drivers.size()),
                       .look = look_of(*resident.layout, arena)};
  if (std::exchange(arena.ran_out, false) || resident.layout->vertex_count != vertex_count) return std::nullopt;
  return row;
}

}  // namespace
}  // namespace supple::gpu

namespace supple {

struct GpuSurfaces::State {
  explicit State(std::shared_ptr<Gpu::State> shared) : owner(std::move(shared)) {}

  Status refresh(const Solver& solver, gpu::GpuOffload* offload, ActorId actor, gpu::Drawn& own, Range& range);
  Status lay_out();
  void draw(gpu::GpuOffload& offload);

  std::shared_ptr<Gpu::State> owner;
  gpu::Device& device = *owner->device;
  gpu::Buffer vertices{device, GL_STREAM_COPY};
  gpu::Buffer colors{device, GL_DYNAMIC_DRAW};
  gpu::Buffer indices{device, GL_DYNAMIC_DRAW};
  gpu::Table table{device};
  std::vector<gpu::Drawn> drawn;
  std::vector<Range> ranges;
  bool is_laid_out = false;
  ParticlePositions positions;
};

Status GpuSurfaces::State::refresh(const Solver& solver, gpu::GpuOffload* offload, ActorId actor, gpu::Drawn& own,
                                   Range& range) {
  const Result<Cooked> cooked = solver.cooked(actor);
  if (!cooked) return cooked.error();
  if (own.actor != actor || !own.surface) {
    own = {actor, Surface(*cooked)};
    is_laid_out = false;
  }
  const std::shared_ptr<gpu::ResidentActor> resident = offload != nullptr ? offload->resident(actor) : nullptr;
  if (!resident || !own.row || own.laid_out_for.lock() != resident) {
    const std::uint32_t revision = own.surface->revision();
    if (Status read = solver.read_positions(actor, positions); !read) return read;
    if (Status updated = own.surface->update(positions); !updated) return updated;
    is_laid_out = is_laid_out && revision == own.surface->revision();
    range.origin = positions.origin;
    range.bounds = positions.offsets.empty() ? Box{} : bounds_of(positions.offsets);
    own.laid_out_for = resident;
    own.row = resident ? gpu::begin_draw_row(*resident, offload->arena, own.surface->vertices().size()) : std::nullopt;
  }
  return {};
}

Status GpuSurfaces::State::lay_out() {
  std::size_t vertex_count = 0;
  std::size_t index_count = 0;
  for (std::size_t i = 0; i < drawn.size(); ++i) {
    const Surface& surface = *drawn[i].surface;
    ranges[i].first_vertex =
        static_cast<std::uint32_t>(std::exchange(vertex_count, vertex_count + surface.vertices().size()));
    ranges[i].vertex_count = static_cast<std::uint32_t>(surface.vertices().size());
    ranges[i].first_index =
        static_cast<std::uint32_t>(std::exchange(index_count, index_count + surface.indices().size()));
    ranges[i].index_count = static_cast<std::uint32_t>(surface.indices().size());
    ranges[i].has_colors = !surface.colors().empty();
  }
  const std::size_t words = vertex_count * gpu::words_of<Surface::Vertex>;
  if (words > device.most_words || !vertices.renew(words) ||
      (!is_laid_out && (!indices.renew(index_count) || !colors.renew(vertex_count * gpu::words_of<Vec3>))))
    return Error{ErrorCode::unsupported, "these surfaces do not fit in one of the GPU's buffers; update fewer together",
                 "actors"};
  for (std::size_t i = 0; i < drawn.size(); ++i) {
    const Surface& surface = *drawn[i].surface;
    const std::size_t first = ranges[i].first_vertex;
    if (!drawn[i].row) vertices.write(first * gpu::words_of<Surface::Vertex>, surface.vertices());
    if (is_laid_out) continue;
    indices.write(ranges[i].first_index, surface.indices());
    colors.write(first * gpu::words_of<Vec3>, surface.colors());
  }
  is_laid_out = true;
  return {};
}

void GpuSurfaces::State::draw(gpu::GpuOffload& offload) {
  namespace programs = gpu::programs;
  constexpr std::array stages = {programs::draw_points,   programs::draw_held,   programs::frame_rope,
                                 programs::place_drivers, programs::draw_driven, programs::draw_sheet,
                                 programs::draw_tube};
  std::array<std::vector<gpu::Work>, stages.size()> work;
  table.clear();
  for (std::size_t i = 0; i < drawn.size(); ++i) {
    if (!drawn[i].row) continue;
    const std::shared_ptr<gpu::ResidentActor> resident = drawn[i].laid_out_for.lock();
    const Actor& actor = resident->actor;
    gpu::DrawRow row = *drawn[i].row;
    row.vertices = gpu::OutputAddress<Surface::Vertex>() + ranges[i].first_vertex;
    gpu::Word held = 0;
    ranges[i].origin = gpu::describe_moment(offload.world, *resident, table, row, held);
    ranges[i].bounds = moved(actor.bounds, narrow(actor.origin - ranges[i].origin));
    const auto vertices_if = [&](auto address) { return address.word != 0 ? ranges[i].vertex_count : 0; };
    const std::array<std::size_t, stages.size()> counts = {row.count,
                                                           held,
                                                           actor.strand ? 1U : 0U,
                                                           actor.data().drive.drivers.size(),
                                                           vertices_if(row.look.blends),
                                                           vertices_if(row.look.sheet),
                                                           vertices_if(row.look.tube)};
    const gpu::Word address = table.put(row).word;
    for (std::size_t stage = 0; stage < stages.size(); ++stage) gpu::add_runs(address, counts[stage], work[stage]);
  }
  std::vector<gpu::Dispatch> dispatches;
  for (std::size_t stage = 0; stage < stages.size(); ++stage) {
    const gpu::WorkList list = table.put_all(work[stage]);
    if (list.count != 0) dispatches.push_back({stages[stage], {list.items}, list.count});
  }
  if (!dispatches.empty()) device.run(dispatches, offload.arena.buffer(), table.send(), vertices);
}

GpuSurfaces::GpuSurfaces(const Gpu& gpu) : state_(std::make_unique<State>(gpu.state_)) {}
GpuSurfaces::GpuSurfaces(GpuSurfaces&& other) noexcept = default;
GpuSurfaces& GpuSurfaces::operator=(GpuSurfaces&& other) noexcept = default;
GpuSurfaces::~GpuSurfaces() = default;

Status GpuSurfaces::update(const Solver& solver, std::span<const ActorId> actors) {
  State& state = *state_;
  auto* const offload = static_cast<gpu::GpuOffload*>(state.owner->offload_of(solver));
  state.is_laid_out = state.is_laid_out && state.drawn.size() == actors.size();
  state.drawn.resize(actors.size());
  state.ranges.resize(actors.size());
  Status status;
  for (std::size_t i = 0; status && i < actors.size(); ++i)
    status = state.refresh(solver, offload, actors[i], state.drawn[i], state.ranges[i]);
  if (status) status = state.lay_out();
  if (status && offload != nullptr) state.draw(*offload);
  if (!status) state.ranges.assign(actors.size(), {});
  state.is_laid_out = static_cast<bool>(status);
  return status;
}

std::span<const GpuSurfaces::Range> GpuSurfaces::ranges() const { return state_->ranges; }
std::uint32_t GpuSurfaces::vertex_buffer() const { return state_->vertices.name(); }
std::uint32_t GpuSurfaces::color_buffer() const { return state_->colors.name(); }
std::uint32_t GpuSurfaces::index_buffer() const { return state_->indices.name(); }

}  // namespace supple
