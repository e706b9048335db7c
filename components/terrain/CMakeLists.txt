farshore_component(terrain PUBLIC farshore_render farshore_settings farshore_world PRIVATE hwy::hwy)
