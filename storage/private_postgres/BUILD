load("//bazel:defs.bzl", "entitled_library")

entitled_library(
    name = "private_postgres",
    visibility = [
        "//server:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//common",
        "@system//:glog",
    ],
)
