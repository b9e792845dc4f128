entitled_test(api_test LINKS PkgConfig::grpcpp RUNS entitled entitled-bench)
