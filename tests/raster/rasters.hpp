#pragma once

#include <array>
#include <functional>

#include <gdal.h>
#include <gmock/gmock.h>

#include "components/sources/raster/raster.hpp"
#include "tests/support/files.hpp"

namespace farshore::sources::raster {

using Field = std::shared_ptr<const HeightField>;

constexpr double noHeight = -9999;

/// A raster to generate. By default it has 30 m pixels and no coordinate system, so that positions are exact.
struct Recipe {
    int width = 64;
    int height = 64;
    std::function<double(int x, int y)> value = [](int x, int y) { return 500 + 3 * x + 7 * y; };
    GDALDataType type = GDT_Float32;
    std::optional<std::array<double, 6>> placement = std::array<double, 6>{0, 30, 0, 0, 0, -30};
    std::string crs;
    bool colour = false;  ///< The value's three bytes are red, green and blue.
    std::function<void(GDALRasterBandH)> finish = [](GDALRasterBandH) {};

    /// Where a pixel's centre lies in the world, for the default placement.
    [[nodiscard]] osg::Vec2d centreOf(double x, double y) const {
        return {(x + 0.5 - width / 2.0) * 30, (height / 2.0 - y - 0.5) * 30};
    }
};

/// The tests are a host that uses GDAL itself, with every driver.
class Raster : public testing::Test {
protected:
    Raster() { GDALAllRegister(); }

    /// A GeoTIFF, or a PNG if the name says so.
    std::filesystem::path write(const Recipe& recipe, const std::filesystem::path& name = "heights.tif") const;
    [[nodiscard]] Field open(const std::filesystem::path& path, const RasterOptions& options = {}) const {
        return openRaster(path, options, warnings.log);
    }
    [[nodiscard]] std::string refusal(const std::filesystem::path& path, const RasterOptions& options = {}) const {
        return test::errorOf([&] { return open(path, options); });
    }

    test::TempFolder folder;
    test::Warnings warnings;
};

/// Compares `surveyedAt(fromLonLat(...))` with what GDAL reads, at some 400 sample centres.
void expectAgreesWithGdal(const std::filesystem::path& path, const HeightField& field);

/// The steepest slope on the way from one point to another, in steps of `step` metres.
[[nodiscard]] double steepest(const HeightField& field, const osg::Vec2d& from, const osg::Vec2d& to, double step);

}  // namespace farshore::sources::raster
