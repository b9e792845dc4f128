entitled_test(operations_test RUNS entitled)
