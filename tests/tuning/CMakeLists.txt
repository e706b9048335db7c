farshore_test(tuning farshore_water)
