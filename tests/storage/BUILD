load("//bazel:defs.bzl", "entitled_test")

entitled_test(
    name = "storage",
    deps = ["//storage"],
)
