farshore_component(world PUBLIC farshore_core PRIVATE Boost::headers)
