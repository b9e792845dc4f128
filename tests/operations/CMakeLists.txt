entitled_test(operations_test LINKS entitled_gatekeeper PkgConfig::grpcpp RUNS entitled)
