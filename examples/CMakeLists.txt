add_library(entitled::client ALIAS entitled_client)
# Not among the product's programs in bin/.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_compile_options(${entitled_warnings})
add_subdirectory(game_server game_server.dir)
