load("//bazel:defs.bzl", "entitled_library")

# What programs that listen share. It is kept apart so that the rules and storage need no gRPC.
SERVING = [
    "gatekeeper.*",
    "metrics_endpoint.*",
]

entitled_library(
    name = "common",
    files = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = SERVING,
    ),
    visibility = ["//visibility:public"],
    deps = [
        "//protos",
        "@system//:absl",
        "@system//:crypto",
    ],
)

entitled_library(
    name = "serving",
    files = glob(SERVING),
    visibility = [
        "//client/edge:__pkg__",
        "//server/rpc:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = [
        ":common",
        "@system//:glog",
        "@system//:grpc",
        "@system//:prometheus",
    ],
)
