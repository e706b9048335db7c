farshore_component(raster PUBLIC farshore_core PRIVATE ${CMAKE_DL_LIBS})

add_subdirectory(gdal)
add_dependencies(farshore_raster farshore_gdal)
target_compile_definitions(farshore_raster PRIVATE GDAL_MODULE="$<TARGET_FILE_NAME:farshore_gdal>")
