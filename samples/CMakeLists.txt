add_executable(supple_game_loop game_loop.cpp)
supple_options(supple_game_loop)
set_target_properties(supple_game_loop PROPERTIES OUTPUT_NAME supple-game-loop)
target_link_libraries(supple_game_loop PRIVATE supple::io)
