add_library(osgdb_farshore MODULE home.cpp plugin.cpp)
set_target_properties(osgdb_farshore PROPERTIES PREFIX "")
target_link_libraries(osgdb_farshore PRIVATE farshore_overview)
add_dependencies(products osgdb_farshore)
