find_package(glfw3 REQUIRED)
find_package(CLI11 REQUIRED)
# Found by hand, since its CMake package asks for every back end's library. Debian's is static, and needs stb.
find_path(IMGUI_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui REQUIRED)
find_library(IMGUI_LIBRARY imgui REQUIRED)
if(IMGUI_LIBRARY MATCHES "\\.a$")
  find_library(STB_LIBRARY stb REQUIRED)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp panes/*.cpp)
add_executable(supple_editor ${sources})
supple_options(supple_editor)
set_target_properties(supple_editor PROPERTIES OUTPUT_NAME supple-editor)
target_compile_definitions(supple_editor PRIVATE GLFW_INCLUDE_NONE SUPPLE_VERSION="${PROJECT_VERSION}")
target_include_directories(supple_editor PRIVATE . panes)
target_include_directories(supple_editor SYSTEM PRIVATE ${IMGUI_INCLUDE_DIR} ${IMGUI_INCLUDE_DIR}/backends)
target_link_libraries(supple_editor PRIVATE supple_document supple_view supple_glad CLI11::CLI11
  ${IMGUI_LIBRARY} ${STB_LIBRARY} glfw ${CMAKE_DL_LIBS})
# Widgets take longer to optimise than to run.
target_compile_options(supple_editor PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O1>)
