load("//bazel:defs.bzl", "entitled_program")

entitled_program(
    name = "entitled",
    deps = [
        "//server/rpc",
        "//storage/private_postgres",
        "@system//:mimalloc",
    ],
)
