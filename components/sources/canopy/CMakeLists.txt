farshore_component(canopy PUBLIC farshore_world Boost::headers)
