load("//bazel:defs.bzl", "entitled_library")

entitled_library(
    name = "client",
    visibility = [
        ":__subpackages__",
        "//bench:__pkg__",
        "//edge:__pkg__",
        "//:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//common",
        "@system//:grpc",
    ],
)
