# This folder is also a project of its own: copy it anywhere, and it builds against an installed Entitled.
cmake_minimum_required(VERSION 3.25)
project(game_server CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(entitled REQUIRED)
endif()

add_executable(game_server game_server.cc)
target_link_libraries(game_server PRIVATE entitled::client)
