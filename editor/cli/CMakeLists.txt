find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(supple_cli ${sources})
add_executable(supple::cli ALIAS supple_cli)
supple_options(supple_cli)
supple_optimise(supple_cli -Og)
# It reads the arguments once, and CLI11 takes longer to optimise than all the rest.
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
set_target_properties(supple_cli PROPERTIES OUTPUT_NAME supple)
target_compile_definitions(supple_cli PRIVATE SUPPLE_VERSION="${PROJECT_VERSION}")
target_link_libraries(supple_cli PRIVATE supple::io supple_defaults supple_platform supple_view CLI11::CLI11 fmt::fmt)
