load("//bazel:defs.bzl", "entitled_library")

entitled_library(
    name = "model",
    visibility = ["//tests:__subpackages__"],
    deps = [
        "//storage/records",
        "//tests/support:matchers",
    ],
)
