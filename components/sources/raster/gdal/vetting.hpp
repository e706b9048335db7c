#pragma once

#include <filesystem>
#include <string>
#include <vector>

// What is checked of a file before GDAL may follow the names in it.
namespace farshore::sources::raster {

/// Throws InputError unless it is a regular file, and GDAL will take its name for nothing else.
void requireLocalFile(const std::string& name);

/// Whether it is named as a raster that GDAL opens beside another: overviews, or a mask.
[[nodiscard]] bool isSidecar(const std::filesystem::path& path);

/// Throws InputError unless the files, and all that GDAL would open for them, are local rasters of allowed formats.
void vet(const std::vector<std::filesystem::path>& paths);

}  // namespace farshore::sources::raster
