load("//bazel:defs.bzl", "entitled_test")

entitled_test(
    name = "api",
    deps = [
        "//tests/model",
        "@system//:grpc",
    ],
)
