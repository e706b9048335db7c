#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "components/core/log.hpp"
#include "components/sources/heightfield.hpp"

namespace farshore::sources::raster {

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
};

/// Opens a raster, a .vrt or a folder of tiles. Throws InputError.
[[nodiscard]] std::shared_ptr<const HeightField> openRaster(const std::filesystem::path& path,
                                                            const RasterOptions& options, const core::Log& log);

}  // namespace farshore::sources::raster
