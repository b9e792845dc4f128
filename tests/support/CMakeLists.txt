find_package(PostgreSQL REQUIRED)

add_library(entitled_test_support STATIC)
entitled_sources(entitled_test_support)
target_compile_definitions(entitled_test_support PRIVATE
  ENTITLED_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}" ENTITLED_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(entitled_test_support
  PUBLIC entitled_client entitled_private_postgres GTest::gmock
  PRIVATE PostgreSQL::PostgreSQL)
