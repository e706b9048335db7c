if(FARSHORE_TESTS)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(farshore-benchmarks ${sources})
    target_link_libraries(farshore-benchmarks PRIVATE farshore_scene farshore_sources benchmark::benchmark_main)

    add_executable(farshore-physics-benchmarks physics/collision.cpp)
    target_link_libraries(farshore-physics-benchmarks PRIVATE Farshore::physics benchmark::benchmark_main)
endif()
