# A module, so that only a world with a raster pays for loading GDAL's libraries.
add_library(farshore_gdal MODULE dataset.cpp guard.cpp projection.cpp shapes.cpp vetting.cpp)
target_include_directories(farshore_gdal PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(farshore_gdal PRIVATE GDAL::GDAL PkgConfig::PROJ fmt::fmt)
add_dependencies(products farshore_gdal)
