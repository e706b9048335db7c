farshore_component(jobs PUBLIC farshore_core PRIVATE Boost::headers)
