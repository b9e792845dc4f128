load("//bazel:defs.bzl", "entitled_library")

exports_files(["migrations/citus.sql"])

filegroup(
    name = "migrations",
    srcs = glob(["migrations/0*.sql"]),
    visibility = ["//storage/postgres:__pkg__"],
)

entitled_library(
    name = "storage",
    visibility = [
        "//server:__pkg__",
        "//server/engine:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = ["//storage/tables"],
)
