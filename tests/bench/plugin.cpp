// What the plugin layer adds to a solver, and how large the runtime is.
#include <filesystem>

#include "report.h"
#include "supple/world.h"

namespace supple::bench {

void bench_plugin(Report& report) {
  using namespace testing;
  Report::heading("100 skirts of 1,024 particles as components on moving objects, in Unreal's space");
  plugin::Module module = must(plugin::Module::create());
  plugin::World world = must(plugin::World::create(module, {plugin::Space::unreal(), wakeful().settings, 1}));
  const plugin::Asset asset = module.adopt("skirt", must(cook(skirt(64, 16))));
  std::vector<std::array<plugin::ComponentId, 2>> wearers;
  for (int i = 0; i < 100; ++i) {
    const plugin::Binding place = {{{300.0 * i, 0, 100}}};
    const plugin::ComponentId actor = must(world.add_actor({asset}, place));
    wearers.push_back({actor, must(world.add_attachment({actor, "waist"}, place))});
  }
  double way = 0;
  const auto move = [&] {
    way += 0.1;
    for (std::size_t i = 0; i < wearers.size(); ++i)
      must(world.move(wearers[i][1], {{{300.0 * static_cast<double>(i), way, 100}}}));
  };
  Report::figure("moving them, and a tick of no time",
                 median_milliseconds(50,
                                     [&] {
                                       move();
                                       must(world.before_physics(0));
                                       world.after_physics();
                                     }),
                 "ms");
  Report::figure("a tick", median_milliseconds(50, [&] { must(world.before_physics(1.0 / 60)); }), "ms");
  std::vector<Surface::Vertex> vertices(must(world.write_surface(wearers[0][0], {})).vertices);
  const auto stream = [](auto& first) { return plugin::Stream{&first, sizeof(Surface::Vertex)}; };
  const plugin::VertexBuffers buffers = {stream(vertices[0].position),
                                         stream(vertices[0].normal),
                                         stream(vertices[0].tangent),
                                         stream(vertices[0].uv),
                                         {},
                                         vertices.size()};
  Report::figure("making their surfaces, and writing them",
                 median_milliseconds(50,
                                     [&] {
                                       must(world.before_physics(0));
                                       for (const auto& [actor, hold] : wearers)
                                         must(world.write_surface(actor, buffers));
                                     }),
                 "ms");

#ifdef SUPPLE_C_LIBRARY
  Report::heading("The shared library: the runtime, the readers and the C API");
  const std::string stripped = SUPPLE_C_LIBRARY ".stripped";
  if (std::system(("'" SUPPLE_STRIP "' -o '" + stripped + "' '" SUPPLE_C_LIBRARY "'").c_str()) != 0)
    must(Error{{}, "strip failed"});
  report.at_most("stripped", static_cast<double>(std::filesystem::file_size(stripped)) / 1e6, 5, "MB");
  std::filesystem::remove(stripped);
#else
  static_cast<void>(report);
#endif
}

}  // namespace supple::bench
