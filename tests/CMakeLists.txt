find_package(GTest CONFIG REQUIRED)

# entitled_test(TARGET [LINKS library...] [RUNS program...])
# A GoogleTest program made from every .cc file in the calling folder. It is one test to CTest, so that its
# cases can share a database and a server.
function(entitled_test target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINKS;RUNS")
  add_executable(${target})
  entitled_sources(${target})
  # Optimising a test takes longer than running it.
  target_compile_options(${target} PRIVATE -O0)
  target_link_libraries(${target} PRIVATE entitled_test_support GTest::gmock_main ${arg_LINKS})
  foreach(program IN LISTS arg_RUNS)
    if(TARGET ${program})
      add_dependencies(${target} ${program})
    endif()
  endforeach()
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME ${target} COMMAND ${target})
  set_tests_properties(${target} PROPERTIES TIMEOUT 900)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
