# Finds the Jolt physics engine, and offers it as `supple_jolt_library`. A game that builds Jolt itself needs only to
# have made the target `Jolt` first, since its settings must match in everything that includes its headers.
if(TARGET Jolt)
  add_library(supple_jolt_library INTERFACE)
  target_link_libraries(supple_jolt_library INTERFACE Jolt)
  return()
endif()

# The CMake package of conda-forge's build sets definitions that do not match its library in a Release build.
find_path(JOLT_INCLUDE_DIR Jolt/Jolt.h HINTS ENV CONDA_PREFIX ENV JOLT_ROOT PATH_SUFFIXES include)
find_library(JOLT_LIBRARY Jolt HINTS ENV CONDA_PREFIX ENV JOLT_ROOT PATH_SUFFIXES lib)
if(NOT JOLT_INCLUDE_DIR OR NOT JOLT_LIBRARY)
  return()
endif()
add_library(supple_jolt_library INTERFACE)
target_include_directories(supple_jolt_library SYSTEM INTERFACE ${JOLT_INCLUDE_DIR})
target_link_libraries(supple_jolt_library INTERFACE ${JOLT_LIBRARY})
target_compile_definitions(supple_jolt_library INTERFACE JPH_SHARED_LIBRARY JPH_CROSS_PLATFORM_DETERMINISTIC
  JPH_OBJECT_STREAM NDEBUG)
target_compile_options(supple_jolt_library INTERFACE -fno-rtti)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_compile_options(supple_jolt_library INTERFACE -mavx2 -mbmi -mpopcnt -mlzcnt -mf16c)
endif()
