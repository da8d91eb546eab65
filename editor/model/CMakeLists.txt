find_package(fmt REQUIRED)
find_package(FastFloat REQUIRED)
find_path(LIBYAML_INCLUDE_DIR yaml.h REQUIRED)
find_library(LIBYAML_LIBRARY yaml REQUIRED)

# The editor with no window.
file(GLOB sources CONFIGURE_DEPENDS *.cpp ../yaml/*.cpp ../tools/*.cpp ../preview/*.cpp)
add_library(supple_document STATIC ${sources})
supple_options(supple_document)
supple_optimise(supple_document -O2)
target_include_directories(supple_document PUBLIC . ../yaml ../tools ../preview)
target_link_libraries(supple_document PUBLIC supple::io supple_platform fmt::fmt PRIVATE supple_defaults FastFloat::fast_float
  ${LIBYAML_LIBRARY})
target_include_directories(supple_document SYSTEM PRIVATE ${LIBYAML_INCLUDE_DIR})
target_compile_definitions(supple_document PRIVATE SUPPLE_SOURCE="${PROJECT_SOURCE_DIR}")
