entitled_test(cli_test RUNS entitled entitlectl)
