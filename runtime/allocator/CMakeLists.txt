# Linking this lets `plugin::Hooks::allocator` work.
if(WIN32)
  add_library(supple_allocator STATIC replaced.cpp)
elseif(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
  add_library(supple_allocator STATIC wrapped.cpp)
  foreach(symbol _Znwm _Znam _ZnwmRKSt9nothrow_t _ZnwmSt11align_val_t _ZdlPv _ZdaPv _ZdlPvm _ZdaPvm _ZdlPvSt11align_val_t
      _ZdlPvmSt11align_val_t)
    target_link_options(supple_allocator INTERFACE LINKER:--wrap=${symbol})
  endforeach()
  # The runtime comes later on the linker's line, and the archive must not have been passed over by then.
  target_link_options(supple_allocator INTERFACE LINKER:--undefined=__wrap__Znwm)
else()
  return()
endif()
add_library(supple::allocator ALIAS supple_allocator)
supple_options(supple_allocator)
supple_runtime_options(supple_allocator)
target_include_directories(supple_allocator PRIVATE ../plugin)
target_link_libraries(supple_allocator PUBLIC supple)
