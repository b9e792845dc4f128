load("//bazel:defs.bzl", "entitled_library")

genrule(
    name = "embedded_sql",
    srcs = [
        "//storage:migrations/citus.sql",
        "//storage:migrations",
    ],
    outs = ["embedded_sql.cc"],
    cmd = "$(location embed_sql.sh) $@ $(SRCS)",
    tools = ["embed_sql.sh"],
)

entitled_library(
    name = "postgres",
    files = [":embedded_sql"] + glob([
        "*.cc",
        "*.h",
    ]),
    visibility = ["//storage/tables:__pkg__"],
    deps = [
        "//storage/records",
        "@system//:glog",
        "@system//:soci",
    ],
)
