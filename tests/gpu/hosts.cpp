// Choosing the GPU from the plugin layer, and from C.
#include "driver.h"
#include "frames.h"
#include "supple/supple.h"
#include "supple/world.h"

TEST_CASE("A world steps on the GPU that it is given, unless it ticks in the background", "[gpu]") {
  plugin::Module module = must(plugin::Module::create());
  const std::shared_ptr<Backend> backend = gpu_with(Readback::wait).backend();
  CHECK(plugin::World::create(module, {.background = true, .backend = backend}).error().key == "backend");
  plugin::World world = must(plugin::World::create(module, {.threads = 1, .backend = backend}));
  const ActorId sheet =
      must(world.parts(must(world.add_actor({module.adopt("sheet", must(cook(bare_sheet(4, 1))))})))).actor;
  for (int frame = 0; frame < 72; ++frame) must(world.before_physics(1.0 / 144));
  CHECK(must(world.solver().whereabouts(sheet)).on_gpu);
  CHECK(lowest(drawn_points(world.solver(), sheet)) == within(-gravity / 8, 0.01));
}

#ifdef SUPPLE_HAS_C
TEST_CASE("A C program can turn the GPU on and off", "[gpu]") {
  gpu_with(Readback::wait);
  supple_module* module = nullptr;
  supple_world world;
  supple_actor_definition flag = {};
  supple_actor actor;
  REQUIRE(supple_module_create(nullptr, &module) == SUPPLE_OK);
  REQUIRE(supple_world_create(module, nullptr, &world) == SUPPLE_OK);
  REQUIRE(supple_asset_load(module, SUPPLE_ROOT "/blueprints/flag.yaml", &flag.asset) == SUPPLE_OK);
  REQUIRE(supple_actor_add(world, &flag, &actor) == SUPPLE_OK);
  for (const std::int32_t wanted : {1, 0}) {
    REQUIRE(supple_world_use_gpu(world, wanted != 0 ? watched(Readback::wait).find_function : nullptr,
                                 SUPPLE_READBACK_WAIT) == SUPPLE_OK);
    REQUIRE(supple_advance(world, 0.01, nullptr) == SUPPLE_OK);
    std::int32_t on_gpu = -1;
    REQUIRE(supple_actor_is_on_gpu(world, actor, &on_gpu) == SUPPLE_OK);
    CHECK(on_gpu == wanted);
  }
  supple_module_destroy(module);
}
#endif
