farshore_test(physics Farshore::physics)
