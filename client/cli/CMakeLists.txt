add_executable(entitlectl)
entitled_sources(entitlectl *.cc commands/*.cc)
target_compile_definitions(entitlectl PRIVATE ENTITLED_VERSION="${PROJECT_VERSION}")
target_link_libraries(entitlectl PRIVATE entitled_client absl::str_format)
