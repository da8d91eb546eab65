find_package(fmt REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(supple_document STATIC ${sources})
supple_options(supple_document)
supple_optimise(supple_document -O2)
# It loads and simulates through the public API. It borrows geometry and reads cooked data from inside the runtime.
target_include_directories(supple_document PUBLIC . ${PROJECT_SOURCE_DIR}/runtime/io
  $<TARGET_PROPERTY:supple_constraints,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(supple_document PUBLIC supple::io fmt::fmt PRIVATE supple_defaults)
set_source_files_properties(shipped.cpp PROPERTIES COMPILE_DEFINITIONS SUPPLE_SOURCE="${PROJECT_SOURCE_DIR}")
