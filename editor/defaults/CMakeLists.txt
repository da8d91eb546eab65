find_package(fmt REQUIRED)

add_library(supple_defaults STATIC defaults.cpp)
supple_options(supple_defaults)
target_include_directories(supple_defaults PUBLIC .)
target_link_libraries(supple_defaults PUBLIC supple PRIVATE fmt::fmt)
