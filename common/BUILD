load("//bazel:defs.bzl", "entitled_library")

entitled_library(
    name = "common",
    visibility = ["//visibility:public"],
    deps = [
        "//protos",
        "@system//:absl",
        "@system//:crypto",
    ],
)
