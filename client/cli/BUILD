load("//bazel:defs.bzl", "entitled_program")

entitled_program(
    name = "entitlectl",
    deps = [
        "//client",
        "@system//:csv",
    ],
)
