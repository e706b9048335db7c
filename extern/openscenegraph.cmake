# CMake's own module finds OpenSceneGraph, and makes no target of it.
if(NOT TARGET Farshore::OpenSceneGraph)
    add_library(Farshore::OpenSceneGraph INTERFACE IMPORTED)
    target_include_directories(Farshore::OpenSceneGraph INTERFACE ${OPENSCENEGRAPH_INCLUDE_DIRS})
    target_link_libraries(Farshore::OpenSceneGraph INTERFACE ${OPENSCENEGRAPH_LIBRARIES})
endif()
