load("//bazel:defs.bzl", "entitled_test")

entitled_test(
    name = "rules",
    pure = True,
    deps = [
        "//server/audit",
        "//server/rules",
        "//server/views",
        "//tests/model",
    ],
)
