entitled_test(rules_test LINKS entitled_rules)
