# farshore_component(NAME [PUBLIC ...] [PRIVATE ...]): the target farshore_NAME, from this folder's sources.
# A component links only the components that it may use, so a dependency the wrong way does not link.
function(farshore_component name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_library(farshore_${name} STATIC ${sources})
    target_include_directories(farshore_${name} PUBLIC ${PROJECT_SOURCE_DIR})
    target_link_libraries(farshore_${name} ${ARGN})
    set_property(GLOBAL APPEND PROPERTY FARSHORE_COMPONENTS farshore_${name})
endfunction()

# farshore_test(NAME LIBRARY...): the program NAME_test, from this folder's sources.
function(farshore_test name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(${name}_test ${sources})
    target_link_libraries(${name}_test PRIVATE test_support ${ARGN})
    gtest_discover_tests(${name}_test TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
        PROPERTIES TIMEOUT 300 ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

# Adds each folder below this one that has a CMakeLists.txt.
function(farshore_subdirectories)
    file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
    foreach(list IN LISTS lists)
        cmake_path(GET list PARENT_PATH folder)
        add_subdirectory(${folder})
    endforeach()
endfunction()
