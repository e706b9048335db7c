farshore_test(core farshore_core rapidcheck)
