farshore_test(world farshore_world)
