// The functions of OpenGL that the back end calls. Each device keeps its own, so there is nothing global.
#pragma once

#if defined(_WIN32) && !defined(APIENTRY)
#define APIENTRY __stdcall  // Or it includes windows.h, whose macros take names such as `near`.
#endif
#include <GL/glcorearb.h>

#include "supple/gpu.h"

namespace supple::gpu {

#define SUPPLE_GL_FUNCTIONS(F)                                            \
  F(ATTACHSHADER, AttachShader, attach_shader)                            \
  F(BINDBUFFER, BindBuffer, bind_buffer)                                  \
  F(BINDBUFFERBASE, BindBufferBase, bind_buffer_base)                     \
  F(BUFFERDATA, BufferData, buffer_data)                                  \
  F(BUFFERSUBDATA, BufferSubData, buffer_sub_data)                        \
  F(CLIENTWAITSYNC, ClientWaitSync, client_wait_sync)                     \
  F(COMPILESHADER, CompileShader, compile_shader)                         \
  F(COPYBUFFERSUBDATA, CopyBufferSubData, copy_buffer_sub_data)           \
  F(CREATEPROGRAM, CreateProgram, create_program)                         \
  F(CREATESHADER, CreateShader, create_shader)                            \
  F(DELETEBUFFERS, DeleteBuffers, delete_buffers)                         \
  F(DELETEPROGRAM, DeleteProgram, delete_program)                         \
  F(DELETESHADER, DeleteShader, delete_shader)                            \
  F(DELETESYNC, DeleteSync, delete_sync)                                  \
  F(DISPATCHCOMPUTE, DispatchCompute, dispatch_compute)                   \
  F(FENCESYNC, FenceSync, fence_sync)                                     \
  F(FLUSH, Flush, flush)                                                  \
  F(GENBUFFERS, GenBuffers, gen_buffers)                                  \
  F(GETBUFFERPARAMETERI64V, GetBufferParameteri64v, get_buffer_parameter) \
  F(GETBUFFERSUBDATA, GetBufferSubData, get_buffer_sub_data)              \
  F(GETINTEGER64V, GetInteger64v, get_integer)                            \
  F(GETPROGRAMINFOLOG, GetProgramInfoLog, get_program_log)                \
  F(GETPROGRAMIV, GetProgramiv, get_program)                              \
  F(GETSHADERINFOLOG, GetShaderInfoLog, get_shader_log)                   \
  F(GETSTRING, GetString, get_string)                                     \
  F(LINKPROGRAM, LinkProgram, link_program)                               \
  F(MEMORYBARRIER, MemoryBarrier, memory_barrier)                         \
  F(SHADERSOURCE, ShaderSource, shader_source)                            \
  F(UNIFORM1UIV, Uniform1uiv, uniform)                                    \
  F(USEPROGRAM, UseProgram, use_program)

struct Functions {
  /// Returns the name of one that is missing, or null.
  const char* find(const GpuDefinition& definition) {
    const char* missing = nullptr;
    const auto take = [&]<class Type>(const char* name, Type& function) {
      function = reinterpret_cast<Type>(definition.find_function(name));
      if (function == nullptr) missing = name;
    };
#define SUPPLE_FIND(TYPE, Name, member) take("gl" #Name, member);
    SUPPLE_GL_FUNCTIONS(SUPPLE_FIND)
#undef SUPPLE_FIND
    return missing;
  }

#define SUPPLE_DECLARE(TYPE, Name, member) PFNGL##TYPE##PROC member = nullptr;
  SUPPLE_GL_FUNCTIONS(SUPPLE_DECLARE)
#undef SUPPLE_DECLARE
};

#undef SUPPLE_GL_FUNCTIONS

}  // namespace supple::gpu
