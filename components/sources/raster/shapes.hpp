#pragma once

#include <array>
#include <filesystem>
#include <vector>

namespace farshore::sources::raster {

/// The polygons and lines of a vector file, from all its layers and features.
struct Shapes {
    static constexpr std::size_t maxPoints = 10'000'000;

    using Line = std::vector<std::array<double, 3>>;  ///< East first. z is 0 where there is none.

    std::vector<std::vector<Line>> polygons;  ///< The outer ring, then the holes.
    std::vector<Line> lines;
    bool converted = false;  ///< To WGS 84 degrees, from another system that the file states.
};

enum class Coordinates { AsWritten, LonLatIfStated };

/// Loads the GDAL module if this is its first use. Throws InputError.
[[nodiscard]] Shapes readShapes(const std::filesystem::path& path, Coordinates coordinates);

/// The module's entry for it.
extern "C" void farshoreReadShapes(const std::filesystem::path& path, Coordinates coordinates, Shapes& shapes);

}  // namespace farshore::sources::raster
