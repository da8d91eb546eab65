// A module with a counting allocator, and a world in it.
#pragma once

#include "counting_heap.h"
#include "supple/supple.h"
#include "test.h"

inline void ok(supple_status status) {
  if (status != SUPPLE_OK) FAIL(status << ": " << supple_last_error());
}

struct Game {
  explicit Game(supple_space space = supple_space_default()) {
    const supple_hooks hooks = {&heap, CountingHeap::allocate, CountingHeap::release};
    ok(supple_module_create(&hooks, &module));
    const supple_world_definition definition = {.space = &space, .threads = 1};
    ok(supple_world_create(module, &definition, &world));
  }
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;
  ~Game() {
    supple_module_destroy(module);
    CHECK(heap.held == 0);
  }

  supple_settings settings(int kind) const {
    supple_settings made;
    ok(supple_settings_create(module, kind, &made));
    return made;
  }

  supple_asset load(const std::string& name) const {
    supple_asset asset;
    ok(supple_asset_load(module, (SUPPLE_ROOT "/blueprints/" + name).c_str(), &asset));
    return asset;
  }

  void run(int steps) const {
    for (int step = 0; step < steps; ++step) ok(supple_step(world));
  }

  CountingHeap heap;
  supple_module* module = nullptr;
  supple_world world{};
};

inline supple_status set_numbers(supple_settings settings, const char* key, std::initializer_list<double> numbers) {
  return supple_settings_set(settings, key, numbers.begin(), numbers.size());
}
