load("//bazel:defs.bzl", "entitled_program")

entitled_program(
    name = "entitled-bench",
    deps = [
        "//client",
        "@system//:libpq",
        "@system//:mimalloc",
    ],
)
