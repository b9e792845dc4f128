load("//bazel:defs.bzl", "entitled_library")

genrule(
    name = "embedded_sql",
    srcs = ["citus.sql"] + glob(["migrations/*.sql"]),
    outs = ["embedded_sql.cc"],
    cmd = "$(location embed_sql.sh) $@ $(SRCS)",
    tools = ["embed_sql.sh"],
)

entitled_library(
    name = "storage",
    files = [":embedded_sql"] + glob([
        "*.cc",
        "*.h",
    ]),
    visibility = [
        "//server:__pkg__",
        "//server/engine:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//storage/records",
        "@system//:glog",
        "@system//:soci",
    ],
)
