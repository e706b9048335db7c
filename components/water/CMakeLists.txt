farshore_component(water PUBLIC farshore_look)
