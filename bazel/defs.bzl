"""The project's kinds of target. Each is made from the files in its folder, unless it is given others."""

_WARNINGS = ["-Wall", "-Wextra", "-Wconversion", "-Werror", "-Wno-missing-field-initializers"]

def entitled_library(name, files = None, **kwargs):
    if files == None:
        files = native.glob(["*.cc", "*.h"])
    native.cc_library(
        name = name,
        srcs = [file for file in files if not file.endswith(".h")],
        hdrs = [file for file in files if file.endswith(".h")],
        copts = _WARNINGS,
        **kwargs
    )

def entitled_program(name, srcs = None, **kwargs):
    native.cc_binary(
        name = name,
        srcs = srcs or native.glob(["**/*.cc", "**/*.h"]),
        copts = _WARNINGS,
        visibility = ["//visibility:public"],
        **kwargs
    )

def entitled_test(name, deps = [], pure = False):
    """A GoogleTest program. Unless it is `pure`, it can start PostgreSQL and the project's programs."""
    native.cc_test(
        name = name,
        size = "medium" if pure else "large",
        srcs = native.glob(["*.cc", "*.h"]),
        data = native.glob(["**"], exclude = ["**/*.cc", "**/*.h"]),
        copts = _WARNINGS,
        deps = deps + ["@system//:gmock_main", "//tests/support:matchers" if pure else "//tests/support"],
        # Run by root, PostgreSQL changes to its own user, which Bazel's sandbox does not have.
        tags = [] if pure else ["no-sandbox"],
    )

def generated_protos(name, protos, root = None, **kwargs):
    """The C++ messages of `protos`, which are in this folder or in the system's folder `root`."""
    files = [proto.removesuffix(".proto") + suffix for proto in protos for suffix in [".pb.cc", ".pb.h"]]
    native.genrule(
        name = name + "_sources",
        srcs = [] if root else protos,
        outs = files,
        cmd = "/usr/bin/protoc -I %s --cpp_out $(RULEDIR) %s" % (root or native.package_name(), " ".join(protos)),
    )
    native.cc_library(
        name = name,
        srcs = files[::2],
        hdrs = files[1::2],
        includes = ["."],
        deps = ["@system//:protobuf"],
        **kwargs
    )
