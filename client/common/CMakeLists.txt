file(GLOB common_sources CONFIGURE_DEPENDS *.cc)
list(FILTER common_sources EXCLUDE REGEX "/(gatekeeper|metrics_endpoint)\\.cc$")
add_library(entitled_common STATIC)
entitled_sources(entitled_common ${common_sources})
target_link_libraries(entitled_common
  PUBLIC entitled_protos absl::status absl::statusor absl::strings absl::time
  PRIVATE OpenSSL::Crypto)

add_library(entitled_gatekeeper STATIC)
entitled_sources(entitled_gatekeeper gatekeeper.cc)
target_link_libraries(entitled_gatekeeper
  PUBLIC entitled_common
  PRIVATE PkgConfig::grpcpp glog::glog)

find_package(prometheus-cpp CONFIG REQUIRED GLOBAL)
add_library(entitled_metrics STATIC)
entitled_sources(entitled_metrics metrics_endpoint.cc)
target_link_libraries(entitled_metrics
  PUBLIC prometheus-cpp::core absl::statusor absl::strings
  PRIVATE prometheus-cpp::pull)
