entitled_test(operations_test LINKS entitled_serving PkgConfig::grpcpp RUNS entitled)
