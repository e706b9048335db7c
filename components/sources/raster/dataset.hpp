#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "components/sources/raster/window.hpp"

// All that the library asks of the GDAL module for a raster. Everything here throws InputError, and suits any thread.
namespace farshore::sources::raster {

using Point = std::array<double, 2>;

/// Between a raster's own coordinates and the world: metres on a stereographic plane that touches its centre.
class Projection {
public:
    virtual ~Projection() = default;

    // Each gives infinity for a point that has no image.
    [[nodiscard]] virtual Point toWorld(Point coordinates) const = 0;
    [[nodiscard]] virtual Point fromWorld(Point world) const = 0;
    [[nodiscard]] virtual Point fromLonLat(Point degrees) const = 0;
};

class Dataset {
public:
    struct Header {
        std::string file;
        Window window;
        bool isInRows = false;  ///< Any pixel costs the reading of its whole row.
        bool colour = false;    ///< Three bands of bytes; otherwise only the first band counts.
        double white = 1;       ///< The greatest value of an integer type; 1 for floats.
        double black = 0;       ///< The least.
        std::optional<double> noData;
        double scale = 1;
        double offset = 0;
        double metresPerUnit = 1;                        ///< Of heights, after scale and offset.
        std::optional<std::array<double, 6>> placement;  ///< GDAL's geotransform.
        std::string crs;                                 ///< Empty unless it is tied to a globe.
        double metresPerCoordinate = 1;                  ///< Where there is no `crs`.
    };

    virtual ~Dataset() = default;

    [[nodiscard]] virtual const Header& header() const = 0;
    /// Raw values of a band, from 0. `window` counts samples of 2^`level` pixels, all of them within the raster.
    virtual void read(int band, int level, const Window& window, std::span<float> values) const = 0;
    [[nodiscard]] virtual std::unique_ptr<Projection> projection(const std::string& crs, Point centre) const = 0;
};

/// Opens a file or a folder of tiles, and loads the module if this is its first use.
[[nodiscard]] std::unique_ptr<Dataset> openDataset(const std::filesystem::path& path);

/// The module's entry for it.
extern "C" void farshoreOpenDataset(const std::filesystem::path& path, std::unique_ptr<Dataset>& dataset);

}  // namespace farshore::sources::raster
