add_subdirectory(defaults)
add_subdirectory(view)
add_subdirectory(cli)
