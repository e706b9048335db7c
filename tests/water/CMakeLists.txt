farshore_test(water farshore_water)
target_sources(water_test PRIVATE ../scene/worlds.cpp)
