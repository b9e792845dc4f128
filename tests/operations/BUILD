load("//bazel:defs.bzl", "entitled_test")

entitled_test(
    name = "operations",
    deps = [
        "//common/serving",
        "//server/engine",
    ],
)
