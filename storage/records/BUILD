load("//bazel:defs.bzl", "entitled_library")

entitled_library(
    name = "records",
    visibility = [
        "//server:__subpackages__",
        "//storage:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = ["//client/common"],
)
