find_path(GRPC_PROTO_DIR grpc/health/v1/health.proto PATH_SUFFIXES share/grpc-proto REQUIRED)
find_library(GRPC_REFLECTION grpc++_reflection REQUIRED)
add_custom_command(
  OUTPUT grpc/health/v1/health.pb.cc grpc/health/v1/health.pb.h
  COMMAND protobuf::protoc -I ${GRPC_PROTO_DIR} --cpp_out . grpc/health/v1/health.proto)
add_library(entitled_health_proto STATIC grpc/health/v1/health.pb.cc)
set_target_properties(entitled_health_proto PROPERTIES UNITY_BUILD OFF)
target_include_directories(entitled_health_proto SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(entitled_health_proto PUBLIC protobuf::libprotobuf)

add_library(entitled_rpc STATIC)
entitled_sources(entitled_rpc)
target_link_libraries(entitled_rpc
  PUBLIC entitled_engine entitled_serving
  PRIVATE entitled_views entitled_audit entitled_health_proto ${GRPC_REFLECTION} PkgConfig::grpcpp)
