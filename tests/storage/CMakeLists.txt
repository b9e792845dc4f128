entitled_test(storage_test LINKS entitled_storage RUNS entitled)
