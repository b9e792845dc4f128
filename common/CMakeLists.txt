add_library(entitled_common STATIC)
entitled_sources(entitled_common)
target_link_libraries(entitled_common
  PUBLIC entitled_protos absl::status absl::statusor absl::strings absl::time
  PRIVATE OpenSSL::Crypto)

add_subdirectory(serving)
