#pragma once

#include <clocale>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <gdal.h>

#include "components/core/error.hpp"

namespace farshore::sources::raster {

/// While one lives, GDAL is silent, offline, read-only and in the C locale on this thread. The host's own use of it is
/// untouched.
class Guard {
public:
    Guard();
    ~Guard();
    Guard(const Guard&) = delete;
    Guard& operator=(const Guard&) = delete;

private:
    std::vector<std::pair<const char*, std::optional<std::string>>> formerOptions_;
    locale_t formerLocale_;
};

/// `cause`, and whatever GDAL last complained of.
[[nodiscard]] core::InputError gdalError(const std::string& file, std::string_view cause);

/// Registers the drivers that we allow: those of formats that hold only data, and VRT.
void registerDrivers();

[[nodiscard]] bool isAllowedDriver(const char* name);
/// Whether an allowed driver knows the file.
[[nodiscard]] bool isRaster(const std::filesystem::path& path);

/// In any letter case.
[[nodiscard]] bool hasExtension(const std::filesystem::path& path, std::initializer_list<const char*> extensions);

/// The caller owns the result. Throws InputError.
[[nodiscard]] GDALDatasetH openReadOnly(const std::string& name);

/// The same for a vector file, in a format that holds only data and names no other file.
[[nodiscard]] GDALDatasetH openVectors(const std::string& name);

}  // namespace farshore::sources::raster
