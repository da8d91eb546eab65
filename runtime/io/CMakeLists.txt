find_package(yaml-cpp REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(supple_io STATIC ${sources})
add_library(supple::io ALIAS supple_io)
supple_options(supple_io)
supple_optimise(supple_io -O2)
target_include_directories(supple_io PRIVATE ../core ../geometry)
target_link_libraries(supple_io PUBLIC supple
  PRIVATE fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
  $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
