if(FARSHORE_TESTS)
    add_executable(farshore-soak main.cpp glwatch.cpp)
    target_link_libraries(farshore-soak PRIVATE farshore_app OpenGL::GL SDL2::SDL2)
endif()
