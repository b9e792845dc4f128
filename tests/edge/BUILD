load("//bazel:defs.bzl", "entitled_library", "entitled_test")

entitled_library(
    name = "mock_stores",
    files = glob(["stores/*"]),
    deps = [
        "//edge",
        "//tests/support",
        "@system//:httplib",
    ],
)

entitled_test(
    name = "edge",
    deps = [":mock_stores"],
)
