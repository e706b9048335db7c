cmake_minimum_required(VERSION 4.4)
project(Farshore VERSION 0.1.0 DESCRIPTION "An open world to the horizon, as one OpenSceneGraph node" LANGUAGES C CXX)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
    message(FATAL_ERROR "Farshore needs GCC 16 or later, and ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}. "
        "Name a newer one in CXX, and configure a new build folder.")
endif()

option(FARSHORE_TESTS "Build the tests and the benchmarks" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF) # There are none, and the scan would preprocess every file twice.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_BUILD_RPATH $ORIGIN/../lib) # Where modules are found when first used.
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
        -fno-math-errno -fno-trapping-math -fno-semantic-interposition)
endif()

include(extern/dependencies.cmake)
include(cmake/targets.cmake)
if(FARSHORE_SANITIZE)
    include(tests/sanitize.cmake)
    return()
endif()

add_custom_target(products) # What users need, without the tests and the benchmarks.
add_subdirectory(components)
add_subdirectory(apps)
include(cmake/install.cmake)
if(FARSHORE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
