// Solves several vectors of constraints that share no particle, stage by stage. One constraint's work is a long chain,
// of which the CPU cannot overlap two. Cut into short loops, it can. The bits are those of `project`, for one
// sequential iteration with no relaxation.
#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

/// The most vectors that go through a stage together.
inline constexpr std::size_t stage_room = block_lanes;

// `Items` has `count` of them. `take(i, end)` gives a particle for the first time and `again(i, end)` afterwards,
// `field(i, row)` gives a field, and `put(i, end, place)` moves a particle.

template <class R, class Items>
HWY_INLINE void project_staged(const Items& items, const Distance::Uniforms& uniforms) {
  R lengths[stage_room];
  R sizes[stage_room];
  for (std::size_t i = 0; i < items.count; ++i) {
    const V3<R> apart = items.take(i, 1).xyz - items.take(i, 0).xyz;
    lengths[i] = sqrt(dot(apart, apart));
  }
  for (std::size_t i = 0; i < items.count; ++i) {
    const R fields[] = {items.field(i, Distance::rest_length), items.field(i, Distance::compliance_factor)};
    Multipliers<R, 1, false> multipliers = {{R(0)}, R(1)};
    sizes[i] =
        Kernel<Distance>::size_of(lengths[i], items.again(i, 0).w + items.again(i, 1).w, fields, uniforms, multipliers);
  }
  for (std::size_t i = 0; i < items.count; ++i) {
    const V4<R> a = items.again(i, 0);
    const V4<R> b = items.again(i, 1);
    const V3<R> apart = b.xyz - a.xyz;
    items.put(i, 0, a.xyz + apart * (sizes[i] * a.w));
    items.put(i, 1, b.xyz - apart * (sizes[i] * b.w));
  }
}

template <class R, class Items>
HWY_INLINE void project_staged(const Items& items, const Bend::Uniforms& uniforms) {
  using K = Kernel<Bend>;
  Hinge<R> hinges[stage_room];
  K::Levers<R> levers[stage_room];
  K::Slopes<R> slopes[stage_room];
  R angles[stage_room];
  R weights[stage_room];
  R sizes[stage_room];
  const std::size_t count = items.count;
  for (std::size_t i = 0; i < count; ++i)
    hinges[i] = shape_of_hinge(items.take(i, 0).xyz, items.take(i, 1).xyz, items.take(i, 2).xyz, items.take(i, 3).xyz);
  for (std::size_t i = 0; i < count; ++i) levers[i] = K::levers_of(hinges[i]);
  for (std::size_t i = 0; i < count; ++i) angles[i] = angle_of(hinges[i]);
  for (std::size_t i = 0; i < count; ++i) {
    slopes[i] = K::slopes_of(hinges[i], levers[i]);
    weights[i] =
        K::weight_of(slopes[i], items.again(i, 0).w, items.again(i, 1).w, items.again(i, 2).w, items.again(i, 3).w);
  }
  for (std::size_t i = 0; i < count; ++i) {
    sizes[i] = K::size_of(K::error_of(angles[i], items.field(i, Bend::rest_angle)), weights[i],
                          items.field(i, Bend::compliance_factor) * R(uniforms.compliance), R(uniforms.lag));
  }
  for (std::size_t i = 0; i < count; ++i) {
    const R size = sizes[i];
    items.put(i, 0, items.again(i, 0).xyz + slopes[i].near_end * (size * items.again(i, 0).w));
    items.put(i, 1, items.again(i, 1).xyz + slopes[i].far_end * (size * items.again(i, 1).w));
    items.put(i, 2, items.again(i, 2).xyz - slopes[i].a * (size * items.again(i, 2).w));
    items.put(i, 3, items.again(i, 3).xyz - slopes[i].b * (size * items.again(i, 3).w));
  }
}

/// Whole blocks of one colour, whose particles wait transposed between the stages.
template <class Type, class R>
struct GatheredItems {
  static constexpr std::size_t parts = block_lanes / Lanes<R>::count;

  HWY_INLINE const std::uint32_t* offsets(std::size_t i, std::size_t end) const {
    return &blocks[i / parts].offsets[end][i % parts * Lanes<R>::count];
  }
  HWY_INLINE V4<R> take(std::size_t i, std::size_t end) const {
    const V4<R> particle = Lanes<R>::gather(positions, offsets(i, end));
    waiting[i][end] = particle;
    return particle;
  }
  HWY_INLINE const V4<R>& again(std::size_t i, std::size_t end) const { return waiting[i][end]; }
  HWY_INLINE R field(std::size_t i, std::size_t row) const {
    return Lanes<R>::load(&blocks[i / parts].fields[row][i % parts * Lanes<R>::count]);
  }
  HWY_INLINE void put(std::size_t i, std::size_t end, const V3<R>& place) const {
    Lanes<R>::scatter({place, waiting[i][end].w}, positions, offsets(i, end));
  }

  const Block<Type>* blocks;
  std::size_t count;
  Float4* positions;
  V4<R> (*waiting)[Type::arity];
};

// A few lines with each block, so that memory works while the arithmetic does.
template <class Type>
HWY_INLINE void fetch_ahead(std::span<const Block<Type>> blocks, std::size_t first, std::size_t end,
                            const TileArrays& next) {
  constexpr std::size_t line = 64;
  constexpr std::size_t lead = 2048;  // Bytes. A prefetch past the last block is harmless.
  for (std::size_t block = first; block < end; ++block) {
    for (std::size_t offset = 0; offset < sizeof(Block<Type>); offset += line)
      hwy::Prefetch(reinterpret_cast<const char*>(&blocks[block]) + lead + offset);
    const std::size_t slot = block * (line / sizeof(Float4));
    if (slot >= next[0].size()) continue;
    for (const std::span<const Float4>& array : next) hwy::Prefetch(array.data() + slot);
  }
}

template <class Type, class R>
void project_colours(std::span<const Block<Type>> blocks, const Sweep sweep, const typename Type::Uniforms uniforms) {
  using Items = GatheredItems<Type, R>;
  V4<R> waiting[stage_room][Type::arity];
  for (std::size_t first = 0, end = 0; first < blocks.size(); first = end) {
    const std::size_t limit = std::min(first + stage_room / Items::parts, blocks.size());
    for (++end; end < limit && sweep.opens_colour[end] == 0;) ++end;
    if (sweep.wanted_next != nullptr) fetch_ahead(blocks, first, end, *sweep.wanted_next);
    project_staged<R>(Items{&blocks[first], (end - first) * Items::parts, sweep.positions[0], waiting}, uniforms);
  }
}

/// `project_blocks`, or stages where they apply.
template <class Type, class R>
void project_batch(std::span<const Block<Type>> blocks, const Sweep& sweep, const typename Type::Uniforms& uniforms) {
  if constexpr (Lanes<R>::count > 1 && is_staged<Type>) {
    if (sweep.opens_colour != nullptr && sweep.frozen[0] == nullptr && sweep.multipliers == nullptr &&
        sweep.relaxation == 1)
      return project_colours<Type, R>(blocks, sweep, uniforms);
  }
  project_blocks<Type, R>(blocks, sweep, uniforms);
}

}  // namespace supple::HWY_NAMESPACE
#endif
