# The scenes and measures that the tests and the benchmark share.
add_library(supple_support STATIC support/scenes.cpp)
supple_options(supple_support)
target_include_directories(supple_support PUBLIC support)
target_link_libraries(supple_support PUBLIC supple)

if(SUPPLE_BENCH)
  add_subdirectory(bench)
endif()
