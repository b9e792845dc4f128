find_package(CLI11 CONFIG REQUIRED)
find_package(PostgreSQL REQUIRED)

add_executable(entitled-bench)
entitled_sources(entitled-bench)
target_link_libraries(entitled-bench
  PRIVATE entitled_client PkgConfig::grpcpp PostgreSQL::PostgreSQL CLI11::CLI11 absl::random_random absl::str_format
          absl::synchronization)
target_link_libraries(entitled-bench PRIVATE entitled_allocator)
