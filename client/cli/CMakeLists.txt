add_executable(entitlectl)
entitled_sources(entitlectl *.cc commands/*.cc)
target_link_libraries(entitlectl PRIVATE entitled_client absl::str_format)
