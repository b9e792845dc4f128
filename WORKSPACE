workspace(name = "entitled")

load("//bazel:system.bzl", "debian_rules", "system_libraries")

debian_rules()

system_libraries(name = "system")
