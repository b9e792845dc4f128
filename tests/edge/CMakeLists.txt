pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

add_library(entitled_mock_stores STATIC)
entitled_sources(entitled_mock_stores stores/*.cc)
target_link_libraries(entitled_mock_stores PUBLIC entitled_edge entitled_test_support PkgConfig::edge_libraries PkgConfig::httplib)

entitled_test(edge_test LINKS entitled_mock_stores RUNS entitled entitled-edge)

# Built only when asked for by name. docs/performance.md says how to run it.
add_executable(edge_load EXCLUDE_FROM_ALL)
entitled_sources(edge_load load/*.cc)
target_link_libraries(edge_load PRIVATE entitled_mock_stores entitled_allocator)
add_dependencies(edge_load entitled entitled-edge)
set_target_properties(edge_load PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
