if(NOT TARGET supple_jolt_library)
  message(FATAL_ERROR "SUPPLE_JOLT is on, but Jolt was not found. Set JOLT_ROOT to where it is installed.")
endif()

add_library(supple_jolt STATIC link.cpp shapes.cpp)
add_library(supple::jolt ALIAS supple_jolt)
supple_options(supple_jolt)
target_include_directories(supple_jolt PUBLIC include)
target_link_libraries(supple_jolt PUBLIC supple supple_jolt_library)
