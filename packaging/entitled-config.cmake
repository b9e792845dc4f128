# Gives the target entitled::client.
include(CMakeFindDependencyMacro)
find_dependency(absl CONFIG)
find_dependency(OpenSSL)
find_dependency(PkgConfig)
find_dependency(Protobuf)
pkg_check_modules(grpcpp REQUIRED QUIET IMPORTED_TARGET grpc++)

include(${CMAKE_CURRENT_LIST_DIR}/entitled-targets.cmake)
