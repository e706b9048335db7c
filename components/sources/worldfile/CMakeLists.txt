farshore_component(worldfile PUBLIC farshore_canopy farshore_world farshore_settings
    PRIVATE farshore_assets farshore_procedural farshore_raster Boost::headers)
target_compile_definitions(farshore_worldfile PRIVATE BOOST_ALLOW_DEPRECATED_HEADERS) # Boost.Geometry includes some.
