load("//bazel:defs.bzl", "entitled_program")

# The files that tests read or run.
filegroup(
    name = "test_data",
    srcs = glob([
        "deploy/**",
        "docs/**",
        "examples/**",
        "scripts/**",
    ]),
    visibility = ["//tests:__subpackages__"],
)

entitled_program(
    name = "game_server",
    srcs = glob(["examples/game_server/*.cc"]),
    deps = ["//client"],
)
