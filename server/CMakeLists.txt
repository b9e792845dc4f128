add_subdirectory(rules)
add_subdirectory(views)
add_subdirectory(audit)
add_subdirectory(engine)
add_subdirectory(rpc)

add_executable(entitled)
entitled_sources(entitled)
target_link_libraries(entitled PRIVATE entitled_rpc entitled_metrics entitled_private_postgres glog::glog absl::synchronization)

# gRPC frees on one thread what it allocated on another, which glibc's malloc is slow at. Sanitizers bring
# their own.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  find_library(MIMALLOC mimalloc REQUIRED)
  target_link_libraries(entitled PRIVATE -Wl,--push-state,--no-as-needed,${MIMALLOC},--pop-state)
endif()
