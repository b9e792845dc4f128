load("//bazel:defs.bzl", "entitled_library")

package(default_visibility = ["//tests:__subpackages__"])

PROGRAMS = [
    "//bench:entitled-bench",
    "//client/cli:entitlectl",
    "//edge:entitled-edge",
    "//server:entitled",
]

# The tests look for all the programs in one folder.
genrule(
    name = "programs",
    srcs = PROGRAMS,
    outs = ["bin/" + program.split(":")[1] for program in PROGRAMS],
    cmd = "cp $(SRCS) $(RULEDIR)/bin",
)

entitled_library(
    name = "matchers",
    files = [
        "fields.h",
        "matchers.h",
    ],
    deps = [
        "//common",
        "@system//:gmock",
    ],
)

entitled_library(
    name = "support",
    data = [
        ":programs",
        "//:test_data",
    ],
    local_defines = [
        r"ENTITLED_BIN_DIR=\"tests/support/bin\"",
        r"ENTITLED_SOURCE_DIR=\".\"",
    ],
    deps = [
        ":matchers",
        "//client",
        "//storage/private_postgres",
        "@system//:libpq",
    ],
)
