entitled_test(rules_test LINKS entitled_rules absl::str_format)
