// The kernels by themselves, in double precision, and the batches that feed them.
#include <set>

#include "cooked_data.h"
#include "drivers-inl.h"
#include "test.h"
#include "vertex_split.h"

#define SUPPLE_KERNELS
#include "bend.h"
#include "distance.h"

namespace lanes = supple::HWY_NAMESPACE;

namespace {

template <class Type>
using Stencil = std::array<lanes::V4<double>, Type::arity>;

DVec3 plain(const lanes::V3<double>& v) { return {v.x, v.y, v.z}; }

template <class Type>
Stencil<Type> random_stencil(Random& random) {
  Stencil<Type> stencil;
  for (auto& particle : stencil) particle = {lanes::splat<double>(random.in_cube(1)), random.between(0.1F, 10)};
  return stencil;
}

// Checks that the projection adds no momentum and no spin.
template <class Type>
Stencil<Type> projected(Stencil<Type> stencil, double rest, const typename Type::Uniforms& uniforms) {
  lanes::Multipliers<double, 1, false> multipliers = {{}, 1};
  std::array<lanes::Impulse<double>, Type::arity> impulses{};
  const std::array fields = {rest, 1.0};
  lanes::Kernel<Type>::project(stencil.data(), fields.data(), uniforms, multipliers, impulses.data());
  DVec3 momentum;
  DVec3 spin;
  for (std::size_t i = 0; i < stencil.size(); ++i) {
    const auto impulse = impulses[i].direction * impulses[i].size;
    momentum += plain(impulse);
    spin += cross(plain(stencil[i].xyz), plain(impulse));
    stencil[i].xyz = stencil[i].xyz + impulse * stencil[i].w;
  }
  REQUIRE(length(momentum) + length(spin) < 1e-9);
  return stencil;
}

double angle_by_library(const Stencil<Bend>& s) {
  const DVec3 edge = normalized(plain(s[1].xyz - s[0].xyz));
  const DVec3 a = normalized(cross(edge, plain(s[2].xyz - s[0].xyz)));
  const DVec3 b = normalized(cross(plain(s[3].xyz - s[0].xyz), edge));
  return std::atan2(dot(cross(b, a), edge), dot(a, b));
}

template <class Type>
void claim_particles(const Batch<Type>& batch, std::uint32_t first, std::uint32_t end,
                     std::vector<std::uint32_t>& owners) {
  for (std::uint32_t patch = first; patch < end; ++patch) {
    for (const Block<Type>& block : batch.patch(patch)) {
      std::set<std::uint32_t> in_block;
      for (std::uint32_t lane = 0; lane < block_lanes && !block.is_spare(lane); ++lane) {
        for (const auto& offsets : block.offsets) {
          std::uint32_t& owner = owners[slot_at(offsets[lane])];
          if (!in_block.insert(offsets[lane]).second || (owner != no_index && owner != patch))
            FAIL("a particle is shared");
          owner = patch;
        }
      }
    }
  }
}

template <class Type>
void check_colours(const Batch<Type>& batch) {
  REQUIRE(batch.opens_colour.size() == batch.blocks.size());
  CHECK(std::ranges::count(batch.opens_colour, 0) > std::ranges::count(batch.opens_colour, 1));
  std::set<std::uint32_t> in_colour;
  for (std::size_t index = 0; index < batch.blocks.size(); ++index) {
    if (batch.opens_colour[index] != 0) in_colour.clear();
    for (std::uint32_t lane = 0; lane < batch.blocks[index].used_lanes(); ++lane) {
      for (const auto& offsets : batch.blocks[index].offsets) {
        if (!in_colour.insert(offsets[lane]).second) FAIL("a particle is shared");
      }
    }
  }
}

}  // namespace

TEST_CASE("A rigid edge is solved in one projection") {
  Random random(5);
  for (int i = 0; i < 200; ++i) {
    const auto after = projected<Distance>(random_stencil<Distance>(random), 0.7, {0, 1});
    REQUIRE(length(plain(after[0].xyz - after[1].xyz)) == within(0.7, 1e-12));
  }
}

TEST_CASE("An edge is slack down to its compression limit") {
  const auto length_after = [](double start) {
    const auto after = projected<Distance>({{{{0, 0, 0}, 1}, {{start, 0, 0}, 1}}}, 1, {0, 0.75F});
    return after[1].xyz.x - after[0].xyz.x;
  };
  CHECK(length_after(1.2) == within(1, 1e-9));
  CHECK(length_after(0.8) == within(0.8, 1e-9));
  CHECK(length_after(0.5) == within(0.75, 1e-9));
}

TEST_CASE("A rigid hinge reaches a nearby rest angle in one projection") {
  Random random(6);
  for (int i = 0; i < 500; ++i) {
    const Stencil<Bend> before = random_stencil<Bend>(random);
    const double angle = angle_by_library(before);
    REQUIRE(lanes::measure_hinge(before.data()) == Approx(angle).margin(2e-5));
    REQUIRE(angle_by_library(projected<Bend>(before, angle + 1e-3, {0})) == Approx(angle + 1e-3).margin(5e-5));
  }
}

TEST_CASE("No particle is shared within a block or between patches that run together") {
  Blueprint blueprint = irregular_sheet(70, 1);
  for (std::uint32_t i = 1; i < 200; ++i) blueprint.mesh.add_face({0, i * 20, i * 20 + 1});  // A fan across the tiles.
  blueprint.properties = {};
  const Cooked cooked = must(cook(blueprint));
  const CookedData& data = cooked.data();
  REQUIRE(data.tile_count() > 3);
  for (const std::uint32_t first : {0U, data.tile_count()}) {
    std::vector<std::uint32_t> owners(data.size(), no_index);
    claim_particles(data.distance, first, first + data.tile_count(), owners);
    claim_particles(data.bend, first, first + data.tile_count(), owners);
    claim_particles(data.faces, first, first + data.tile_count(), owners);
  }
  std::size_t packed = 0;
  for (const auto& block : data.distance.blocks) {
    for (std::uint32_t lane = 0; lane < block_lanes; ++lane) packed += block.is_spare(lane) ? 0U : 1U;
  }
  CHECK(packed == edges_of(blueprint.mesh).size());
}

TEST_CASE("No particle is shared within a colour, before or after a tear") {
  Blueprint blueprint = irregular_sheet(40, 1);
  blueprint.properties = {};
  const Cooked cooked = must(cook(blueprint));
  CookedData torn = cooked.data();
  VertexSplit split(cooked.data());
  for (std::uint32_t slot = 0; slot < cooked.data().size(); slot += 3)
    split.part(slot, [](const Triangle& triangle) { return triangle[2] % 2 == 0; });
  split.apply(torn);
  REQUIRE(torn.size() > cooked.data().size());
  for (const CookedData* data : {&cooked.data(), &std::as_const(torn)}) {
    check_colours(data->distance);
    check_colours(data->bend);
  }
}

TEST_CASE("A shuffled mesh is cooked into as little work as a grid") {
  const Cooked grid = must(cook(bare_sheet(70, 1)));
  const Cooked shuffled = must(cook(irregular_sheet(70, 1)));
  CHECK(shuffled.data().tile_count() == grid.data().tile_count());
  // A tile that is scattered over the sheet would leave most edges to seams and corners, in blocks that are half empty.
  CHECK(10 * shuffled.data().distance.blocks.size() < 13 * grid.data().distance.blocks.size());
}
