#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "components/core/log.hpp"
#include "components/sources/heightfield.hpp"

namespace farshore::sources::raster {

/// Metres from 0: beyond any planet's relief, and short of the usual marks for a void.
inline constexpr float maxHeight = 30'000;

enum class Encoding { Plain, Terrarium, TerrainRgb };

struct HeightRange {
    double black = 0;  ///< Metres at the least value that the image's type can hold.
    double white = 0;  ///< Metres at the greatest.
};

struct RasterOptions {
    std::optional<double> seaLevel = 0;
    std::optional<double> metresPerPixel;
    std::optional<HeightRange> heightRange;
    Encoding encoding = Encoding::Plain;
    std::size_t maxHeldSamples = 20'000'000;  ///< A larger raster stays on disk, and is read in parts.
    std::size_t cacheBytes = 192 << 20;       ///< For the parts that are ready to interpolate.
};

/// Opens a raster, a .vrt or a folder of tiles. Throws InputError.
[[nodiscard]] std::shared_ptr<const HeightField> openRaster(const std::filesystem::path& path,
                                                            const RasterOptions& options, const core::Log& log);

}  // namespace farshore::sources::raster
