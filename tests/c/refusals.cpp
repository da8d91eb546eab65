#include "game.h"

namespace {

// A game that tries again when a call has had no effect.
class Persistent {
 public:
  explicit Persistent(long refuse_at) { heap.refuse_at = refuse_at; }

  template <class... Parameters, class... Arguments>
  void operator()(supple_status (*call)(Parameters...), Arguments... arguments) {
    supple_status status = call(arguments...);
    errors += status == SUPPLE_OK ? 0 : 1;
    if (status == SUPPLE_OUT_OF_MEMORY) status = call(arguments...);
    if (status != SUPPLE_LOW_MEMORY) ok(status);
  }

  CountingHeap heap;
  int errors = 0;
};

supple_asset tiny_asset(Persistent& call, supple_module* module, supple_world world, const std::string& type) {
  supple_settings blueprint;
  call(supple_settings_create, module, SUPPLE_BLUEPRINT, &blueprint);
  call(supple_settings_preset, blueprint, type.c_str(), nullptr);
  supple_mesh mesh;
  if (type == "cloth") call(supple_mesh_sheet, world, 3U, 3U, 0.3F, 0.3F, &mesh);
  if (type == "cloth") call(supple_settings_set_object, blueprint, "mesh", mesh.object);
  if (type == "softbody") call(supple_mesh_ball, world, 0.1F, 1U, &mesh);
  if (type == "softbody") call(supple_settings_set_object, blueprint, "mesh", mesh.object);
  if (type == "rope") {
    const std::array<double, 3> end = {0.3, 0, 0};
    call(supple_settings_set, blueprint, "path.0", nullptr, 0U);
    call(supple_settings_set, blueprint, "path.1.position", end.data(), 3U);
  }
  if (type != "cloth") call(supple_settings_set_number, blueprint, "spacing", type == "softbody" ? 0.2 : 0.1);
  supple_asset asset;
  call(supple_asset_cook, blueprint, "tiny", &asset);
  return asset;
}

// Returns where the first particle ends.
double play(Persistent& call, const std::string& type) {
  const supple_hooks hooks = {&call.heap, CountingHeap::allocate, CountingHeap::release};
  supple_module* module = nullptr;
  call(supple_module_create, &hooks, &module);
  supple_world world;
  const supple_world_definition definition = {.threads = 1};
  call(supple_world_create, module, &definition, &world);
  const supple_actor_definition actor = {tiny_asset(call, module, world, type), {{0, 0.101, 0}}, {0, -4, 0}};
  supple_component component;
  const supple_collider_definition floor = {};
  call(supple_component_add_collider, world, &floor, supple_binding{}, &component);
  supple_collider_definition ball = {.pose = {{1, 0.1, 0}}, .kind = SUPPLE_DYNAMIC};
  call(supple_shape_sphere, world, 0.1F, &ball.shape);
  supple_joint_definition joint = {SUPPLE_BALL};
  call(supple_collider_add, world, &ball, supple_aggregate{}, &joint.a);
  supple_joint made;
  call(supple_joint_add, world, &joint, &made);
  call(supple_component_add_actor, world, &actor, supple_component{}, supple_binding{}, &component);
  supple_component_parts parts;
  call(supple_component_get_parts, world, component, &parts);
  if (type == "fluid")
    call(supple_fluid_fill, world, parts.actor, supple_vec3{}, supple_vec3{0.2F, 0.2F, 0.2F}, nullptr, nullptr);
  if (type == "rope") call(supple_strand_cut, world, parts.actor, 0.15F, nullptr);
  supple_snapshot snapshot;
  call(supple_snapshot_create, module, &snapshot);
  call(supple_before_physics, world, 1.0 / 60);
  call(supple_world_save, world, snapshot);
  call(supple_world_restore, world, snapshot);
  call(supple_before_physics, world, 1.0 / 60);
  supple_surface_info info;
  call(supple_component_write_surface, world, component, nullptr, nullptr, &info);
  std::vector<char> bytes(1 << 16);
  std::size_t size = 0;
  call(supple_asset_get_bytes, actor.asset, bytes.data(), bytes.size(), &size);
  supple_asset again;
  call(supple_asset_read, module, bytes.data(), size, "again", &again);
  supple_particle particle;
  call(supple_actor_get_particle, world, parts.actor, 0U, &particle);
  supple_module_destroy(module);
  return particle.position.y;
}

}  // namespace

TEST_CASE("Each allocation in turn can be refused: one call says so, nothing leaks, and the result is the same") {
  const std::string type = GENERATE("cloth", "rope", "softbody", "fluid");
  Persistent plain(-1);
  const double expected = play(plain, type);
  REQUIRE((plain.errors == 0 && plain.heap.asked > 100));
  for (long turn = 0; turn < plain.heap.asked; ++turn) {
    Persistent refused(turn);
    const double height = play(refused, type);
    if (refused.errors != 1 || refused.heap.held != 0 || height != expected)
      FAIL(type << ", allocation " << turn << ": " << refused.errors << " errors, " << refused.heap.held
                << " bytes held, at " << height);
  }
}
