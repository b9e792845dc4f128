# Messages and descriptors only: the client and the server find the RPCs through the descriptors.
file(GLOB protos CONFIGURE_DEPENDS entitled/v1/*.proto)
list(TRANSFORM protos REPLACE "^${CMAKE_CURRENT_SOURCE_DIR}(.*)\\.proto$" "${CMAKE_CURRENT_BINARY_DIR}\\1.pb.cc"
     OUTPUT_VARIABLE sources)
list(TRANSFORM sources REPLACE "\\.cc$" ".h" OUTPUT_VARIABLE headers)
add_custom_command(
  OUTPUT ${sources} ${headers}
  COMMAND protobuf::protoc -I ${CMAKE_CURRENT_SOURCE_DIR} --cpp_out ${CMAKE_CURRENT_BINARY_DIR} ${protos}
  DEPENDS ${protos}
  COMMENT "Generating C++ from the protos")

add_library(entitled_protos STATIC ${sources})
# Generated files reuse the same static names.
set_target_properties(entitled_protos PROPERTIES UNITY_BUILD OFF)
target_include_directories(entitled_protos SYSTEM PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}>)
target_link_libraries(entitled_protos PUBLIC protobuf::libprotobuf)
