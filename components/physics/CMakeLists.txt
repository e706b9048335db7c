# A library of its own, so that a program without physics neither loads Bullet nor needs it.
if(FARSHORE_BULLET_FOUND)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_library(farshore_physics SHARED ${sources})
    target_link_libraries(farshore_physics PUBLIC farshore PkgConfig::FARSHORE_BULLET)
    add_library(Farshore::physics ALIAS farshore_physics)
    add_dependencies(products farshore_physics)
endif()
