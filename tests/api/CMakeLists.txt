entitled_test(api_test LINKS entitled_test_model PkgConfig::grpcpp RUNS entitled entitled-bench)
