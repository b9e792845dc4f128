load("//bazel:defs.bzl", "entitled_library", "generated_protos")

generated_protos(
    name = "health_proto",
    protos = ["grpc/health/v1/health.proto"],
    root = "/usr/share/grpc-proto",
)

entitled_library(
    name = "rpc",
    visibility = [
        "//server:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = [
        ":health_proto",
        "//common/serving",
        "//server/audit",
        "//server/engine",
        "//server/views",
        "@system//:grpc",
    ],
)
