farshore_component(objects PUBLIC farshore_world PRIVATE meshoptimizer::meshoptimizer)
