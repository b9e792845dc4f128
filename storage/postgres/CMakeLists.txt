find_package(PostgreSQL REQUIRED)
find_library(SOCI_CORE soci_core REQUIRED)
find_library(SOCI_POSTGRESQL soci_postgresql REQUIRED)

set(citus ${PROJECT_SOURCE_DIR}/storage/migrations/citus.sql)
file(GLOB migrations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/storage/migrations/0*.sql)
add_custom_command(
  OUTPUT embedded_sql.cc
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/embed_sql.sh embedded_sql.cc ${citus} ${migrations}
  DEPENDS embed_sql.sh ${citus} ${migrations})

add_library(entitled_postgres STATIC ${CMAKE_CURRENT_BINARY_DIR}/embedded_sql.cc)
entitled_sources(entitled_postgres)
target_link_libraries(entitled_postgres
  PUBLIC entitled_records absl::flat_hash_map
  PRIVATE ${SOCI_CORE} ${SOCI_POSTGRESQL} PostgreSQL::PostgreSQL glog::glog)

# That check needs type information which SOCI's library does not export.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  target_compile_options(entitled_postgres PRIVATE -fno-sanitize=vptr)
endif()
