farshore_test(water farshore_water rapidcheck)
target_sources(water_test PRIVATE ../scene/worlds.cpp)
