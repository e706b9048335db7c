#include "components/look/skybox.hpp"

#include <cmath>
#include <filesystem>

#include <fmt/core.h>
#include <osg/Math>

#include "components/core/error.hpp"
#include "components/sources/assets/images.hpp"

namespace farshore::look {
namespace {

/// A point of one face, from -1 to 1 each way. The filter stays inside the face.
core::Rgba readFace(const core::Image& cross, int column, int row, double right, double up) {
    const int side = cross.width / 4;
    const auto inFace = [side](double unit) { return std::clamp((unit + 1) * side / 2 - 0.5, 0.0, side - 1.0); };
    const double x = column * side + inFace(right);
    const double y = row * side + inFace(up);
    const auto share = [](double value) { return static_cast<std::uint32_t>((value - std::floor(value)) * 256); };
    const auto along = [&](double line) {
        const auto at = [&](double across) { return cross.at(static_cast<int>(across), static_cast<int>(line)); };
        return core::mix(at(x), at(std::ceil(x)), share(x));
    };
    return core::mix(along(y), along(std::ceil(y)), share(y));
}

/// The cross's middle row looks west, north, east and south. Up and down are above and below north.
core::Rgba readCross(const core::Image& cross, double azimuth, double elevation) {
    const double quarters = std::round(azimuth / osg::PI_2);
    const double ahead = std::cos(azimuth - quarters * osg::PI_2);
    const double rise = std::tan(elevation);
    if (std::abs(rise) > ahead) {
        return readFace(cross, 1, rise > 0 ? 2 : 0, std::sin(azimuth) / std::abs(rise), -std::cos(azimuth) / rise);
    }
    const int column = (static_cast<int>(quarters) + 5) % 4;
    return readFace(cross, column, 1, std::tan(azimuth - quarters * osg::PI_2), rise / ahead);
}

core::Image readPanorama(const std::string& path) {
    core::Image image = sources::assets::readImage(path);
    if (image.width == 2 * image.height) return image;
    if (image.width % 4 != 0 || image.width / 4 * 3 != image.height) {
        throw core::InputError({path}, fmt::format("is {} x {} pixels; a skybox is a 2:1 panorama or a 4:3 cross",
                                                   image.width, image.height));
    }
    return panoramaOfCross(image);
}

}  // namespace

core::Image panoramaOfCross(const core::Image& cross) {
    core::Image panorama(cross.width, cross.width / 2);
    const double perPixel = osg::PI / panorama.height;
    for (int y = 0; y < panorama.height; ++y) {
        for (int x = 0; x < panorama.width; ++x) {
            panorama.at(x, y) = readCross(cross, (x + 0.5) * perPixel - osg::PI, (y + 0.5) * perPixel - osg::PI_2);
        }
    }
    return panorama;
}

std::shared_ptr<const core::Mipmaps> loadSkybox(const settings::Look& look, const core::Log& log) {
    std::error_code absent;  // Its setting has had a warning for that.
    if (!std::filesystem::is_regular_file(look.skybox.path, absent)) return nullptr;
    std::shared_ptr<const core::Mipmaps> pixels;
    log.attempt("the skybox is not drawn",
                [&] { pixels = std::make_shared<core::Mipmaps>(core::mipmapped(readPanorama(look.skybox.path))); });
    return pixels;
}

}  // namespace farshore::look
