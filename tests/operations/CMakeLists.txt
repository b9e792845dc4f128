entitled_test(operations_test LINKS entitled_engine entitled_serving PkgConfig::grpcpp RUNS entitled)
