cmake_minimum_required(VERSION 3.25)
file(STRINGS common/version.h version REGEX kVersion)
string(REGEX MATCH "[0-9.]+" version "${version}")
project(entitled VERSION ${version} LANGUAGES C CXX)

option(ENTITLED_TESTS "Build the tests and examples" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# Most of a file's compile time goes to the headers of gRPC and Protobuf, so files are compiled in groups.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile source files in groups")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 10)

find_package(PkgConfig REQUIRED)
find_package(Protobuf REQUIRED)
find_package(absl CONFIG REQUIRED)
find_package(glog CONFIG REQUIRED)
find_package(OpenSSL REQUIRED)
pkg_check_modules(grpcpp REQUIRED IMPORTED_TARGET GLOBAL grpc++)

# Designated initializers leave fields at their defaults on purpose.
set(entitled_warnings -Wall -Wextra -Wconversion -Werror -Wno-missing-field-initializers)
# GCC's -Wconversion leaves signs out.
list(APPEND entitled_warnings $<$<CXX_COMPILER_ID:Clang>:-Wno-sign-conversion>)

# Sets up a target made from every .cc file in the calling folder, or in the given globs.
function(entitled_sources target)
  if(NOT ARGN)
    set(ARGN *.cc)
  endif()
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  target_sources(${target} PRIVATE ${sources})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_compile_options(${target} PRIVATE ${entitled_warnings})
endfunction()

# gRPC frees on one thread what it allocated on another, which glibc's malloc is slow at. Sanitizers bring
# their own.
add_library(entitled_allocator INTERFACE)
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  find_library(MIMALLOC mimalloc REQUIRED)
  target_link_libraries(entitled_allocator INTERFACE -Wl,--push-state,--no-as-needed,${MIMALLOC},--pop-state)
endif()

add_subdirectory(protos)
add_subdirectory(common)
add_subdirectory(client)
add_subdirectory(storage)
add_subdirectory(server)
add_subdirectory(edge)
add_subdirectory(bench)
add_subdirectory(packaging)
if(ENTITLED_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
endif()
