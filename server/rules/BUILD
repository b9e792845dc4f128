load("//bazel:defs.bzl", "entitled_library")

entitled_library(
    name = "rules",
    visibility = [
        "//server:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = ["//storage/records"],
)
