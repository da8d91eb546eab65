// The C API: the GPU back end.
#include "values.h"

#ifdef SUPPLE_HAS_GPU
#include "supple/gpu.h"
#endif

using namespace supple;
using namespace supple::c;

supple_status supple_world_use_gpu(supple_world world, supple_gl_function (*find_function)(const char* name),
                                   int readback) {
  return in_world(world, {}, [&](const InWorld& w) -> Outcome {
    SUPPLE_TRY(validate({"readback", SUPPLE_READBACK_LATE, SUPPLE_READBACK_WAIT, "an enumeration"}, readback));
    if (find_function == nullptr) return w.world.set_backend(nullptr);
#ifdef SUPPLE_HAS_GPU
    const Result<Gpu> gpu = Gpu::create({find_function, static_cast<Readback>(readback)});
    SUPPLE_TRY(gpu);
    return w.world.set_backend(gpu->backend());
#else
    return {SUPPLE_UNSUPPORTED, "this library has no GPU back end; link supple::c_gpu in its place"};
#endif
  });
}

supple_status supple_actor_is_on_gpu(supple_world world, supple_actor actor, int32_t* on_gpu) {
  return in_world(world, {on_gpu}, [&](const InWorld& w) {
    return give_value(w.reading().whereabouts(cpp(actor)), on_gpu,
                      [](const Whereabouts& where) { return where.on_gpu ? 1 : 0; });
  });
}
