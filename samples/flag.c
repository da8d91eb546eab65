/* A flag on a moving pole, through the C API, in Unreal's space: centimetres, Z up, left-handed. */
#include <stdio.h>
#include <stdlib.h>

#include "supple/supple.h"

typedef struct {
  float position[3], normal[3], uv[2];
} Vertex;
typedef struct {
  double x;
} Pole;

static long blocks_made, blocks_held;

static void check(supple_status status) {
  if (status == SUPPLE_OK) return;
  fprintf(stderr, "%s\n", supple_last_error());
  exit(1);
}

/* Each block keeps the address that malloc gave just before itself. */
static void* allocate(size_t size, size_t alignment, void* user) {
  char* raw = malloc(size + alignment + sizeof(void*));
  (void)user;
  if (!raw) return NULL;
  char* block = raw + sizeof(void*) + (0 - (uintptr_t)(raw + sizeof(void*))) % alignment;
  ((void**)block)[-1] = raw;
  ++blocks_made, ++blocks_held;
  return block;
}

static void release(void* block, size_t size, void* user) {
  (void)size, (void)user;
  free(((void**)block)[-1]);
  --blocks_held;
}

static void read_pole(void* object, supple_object_state* state) { state->transform.position.x = ((Pole*)object)->x; }

int main(void) {
  const supple_hooks hooks = {.allocate = allocate, .release = release};
  const supple_space space = supple_space_unreal();
  supple_module* module = NULL;
  supple_world world;
  check(supple_module_create(&hooks, &module));
  check(supple_world_create(module, &(supple_world_definition){.space = &space, .threads = 1, .read_object = read_pole},
                            &world));

  /* A game would call supple_asset_load. This cooks a sheet instead, so that it needs no file. */
  supple_mesh sheet;
  supple_settings blueprint;
  supple_asset flag;
  check(supple_mesh_sheet(world, 12, 8, 120, 80, &sheet));
  check(supple_settings_create(module, SUPPLE_BLUEPRINT, &blueprint));
  check(supple_settings_preset(blueprint, "cloth", "silk"));
  check(supple_settings_set_object(blueprint, "mesh", sheet.object));
  check(supple_settings_set_text(blueprint, "groups.0.name", "hoist"));
  check(supple_settings_set(blueprint, "groups.0.box.max", (double[]){0, 0, 1}, 3));
  check(supple_asset_cook(blueprint, "flag", &flag));

  Pole pole = {0};
  const supple_binding on_pole = {.transform = {.position = {0, 0, 200}}, .user = &pole};
  const supple_component none = {0, 0};
  supple_component cloth;
  supple_component hoist;
  check(supple_component_add_actor(world, &(supple_actor_definition){.asset = flag}, none, on_pole, &cloth));
  check(supple_component_add_attachment(world, cloth, none, &(supple_attachment_definition){.selection = {"hoist"}},
                                        on_pole, &hoist));

  static Vertex vertices[96];
  static uint16_t indices[462];
  const supple_buffers buffers = {.positions = {vertices[0].position, sizeof(Vertex)},
                                  .normals = {vertices[0].normal, sizeof(Vertex)},
                                  .uvs = {vertices[0].uv, sizeof(Vertex)},
                                  .vertex_capacity = 96,
                                  .indices = indices,
                                  .index_size = 2,
                                  .index_capacity = 462};
  const supple_pose in_the_world = {.position = {0, 0, 0}};
  supple_surface_info info;
  for (int frame = 1; frame <= 120; ++frame) {
    pole.x = 5.0 * frame;
    check(supple_before_physics(world, 1.0 / 60));
    /* The game's own physics goes here. */
    check(supple_after_physics(world));
    check(supple_component_write_surface(world, cloth, &in_the_world, &buffers, &info));
  }

  uint64_t hash = 0;
  check(supple_world_hash(world, &hash));
  printf("Its first of %u vertices is at x = %.1f cm, z = %.1f cm. The world's hash is %08lx%08lx.\n",
         (unsigned)info.vertices, (double)vertices[0].position[0], (double)vertices[0].position[2],
         (unsigned long)(hash >> 32), (unsigned long)(hash & 0xffffffff));
  supple_module_destroy(module);
  printf("%ld of %ld blocks are still held.\n", blocks_held, blocks_made);
  return 0;
}
