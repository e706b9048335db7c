farshore_test(raster farshore_raster GDAL::GDAL)
