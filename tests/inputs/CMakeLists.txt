farshore_test(inputs farshore_sources)
target_sources(inputs_test PRIVATE ../tes3/writers.cpp)
