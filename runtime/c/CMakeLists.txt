file(GLOB sources CONFIGURE_DEPENDS *.cpp)
set(header ${PROJECT_SOURCE_DIR}/runtime/include/supple/supple.h)

# It exports the functions of its header, and nothing else.
file(READ ${header} text)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
string(REGEX MATCHALL "(supple_status )?supple_[a-z_]+\\(" declarations "${text}")
list(TRANSFORM declarations REPLACE "\\(" "")
list(TRANSFORM declarations REPLACE "supple_status " "" OUTPUT_VARIABLE functions)
list(JOIN functions "\n" names)
list(JOIN functions ";\n" statements)
set(exports ${CMAKE_CURRENT_BINARY_DIR}/exports)

add_library(supple_c SHARED ${sources})
add_library(supple::c ALIAS supple_c)
# For the tests: the names of the functions, with "supple_status " before those that return one.
set_target_properties(supple_c PROPERTIES SUPPLE_DECLARATIONS "${declarations}")
if(WIN32)
  file(CONFIGURE OUTPUT ${exports}.def CONTENT "EXPORTS\n${names}\n")
  target_sources(supple_c PRIVATE ${exports}.def)
  # Its own copy of the C++ library, so that its `operator new` is its own too.
  target_link_options(supple_c PRIVATE $<$<BOOL:${MINGW}>:-static>)
elseif(APPLE)
  target_link_options(supple_c PRIVATE "LINKER:-exported_symbol,_supple_*")
else()
  file(CONFIGURE OUTPUT ${exports}.map CONTENT "{\nglobal:\n${statements};\nlocal: *;\n};\n")
  target_link_options(supple_c PRIVATE LINKER:--version-script=${exports}.map LINKER:--gc-sections)
  set_target_properties(supple_c PROPERTIES LINK_DEPENDS ${exports}.map)
endif()

supple_options(supple_c)
set_target_properties(supple_c PROPERTIES OUTPUT_NAME supple-c VERSION ${PROJECT_VERSION} SOVERSION 1)
# These are wrappers, whose speed does not matter.
supple_optimise(supple_c -O1)
if(NOT SUPPLE_EXCEPTIONS)
  supple_runtime_options(supple_c)
endif()
target_compile_definitions(supple_c PRIVATE SUPPLE_VERSION="${PROJECT_VERSION}" $<$<BOOL:${SUPPLE_IO}>:SUPPLE_HAS_IO>
  $<$<TARGET_EXISTS:supple_gpu>:SUPPLE_HAS_GPU>)
target_include_directories(supple_c PUBLIC ${supple_public_includes} PRIVATE ../core ../plugin)
target_link_libraries(supple_c PRIVATE $<TARGET_NAME_IF_EXISTS:supple_allocator> $<TARGET_NAME_IF_EXISTS:supple_io>
  $<TARGET_NAME_IF_EXISTS:supple_gpu> supple)
