load("//bazel:defs.bzl", "entitled_library")

entitled_library(
    name = "records",
    visibility = [
        "//server:__subpackages__",
        "//storage:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = ["//common"],
)
