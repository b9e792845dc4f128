entitled_test(api_test RUNS entitled entitled-bench)
