load("//bazel:defs.bzl", "generated_protos")

generated_protos(
    name = "protos",
    protos = glob(["entitled/**/*.proto"]),
    visibility = ["//visibility:public"],
)
