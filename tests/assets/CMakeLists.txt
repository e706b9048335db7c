farshore_test(assets farshore_assets)
