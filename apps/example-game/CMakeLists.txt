# It also builds by itself, against an installed Farshore.
cmake_minimum_required(VERSION 4.4)
project(ExampleGame CXX)
if(PROJECT_IS_TOP_LEVEL)
    find_package(Farshore 0.1 REQUIRED COMPONENTS physics)
elseif(NOT TARGET Farshore::physics)
    return()
endif()

add_executable(farshore-example-game game.cpp main.cpp route.cpp)
target_link_libraries(farshore-example-game PRIVATE Farshore::physics)
