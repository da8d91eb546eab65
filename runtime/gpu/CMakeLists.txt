# Only OpenGL's header is needed. The host says where its functions are.
find_path(GLCOREARB_INCLUDE_DIR GL/glcorearb.h REQUIRED)

file(GLOB writers CONFIGURE_DEPENDS shaders/*.cpp)
file(GLOB sources CONFIGURE_DEPENDS *.cpp device/*.cpp stepping/*.cpp drawing/*.cpp)
add_library(supple_shaders OBJECT ${writers})
add_library(supple_gpu STATIC ${sources} $<TARGET_OBJECTS:supple_shaders>)
add_library(supple::gpu ALIAS supple_gpu)
foreach(target supple_shaders supple_gpu)
  supple_options(${target})
  supple_runtime_options(${target})
  target_include_directories(${target} PRIVATE . device shaders stepping drawing ../surfaces
    $<TARGET_PROPERTY:supple_api,INTERFACE_INCLUDE_DIRECTORIES>)
  target_include_directories(${target} SYSTEM PRIVATE ${GLCOREARB_INCLUDE_DIR})
  target_compile_definitions(${target} PRIVATE $<TARGET_PROPERTY:supple_particles,INTERFACE_COMPILE_DEFINITIONS>)
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:hwy::hwy>)
endforeach()
target_link_libraries(supple_gpu PUBLIC supple)
supple_optimise(supple_gpu -O1)
# They run once, to write GLSL, and would take far longer to optimise than that.
target_compile_options(supple_shaders PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
