load("//bazel:defs.bzl", "entitled_library")

entitled_library(
    name = "client",
    visibility = [
        ":__subpackages__",
        "//:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//client/common",
        "@system//:grpc",
    ],
)
