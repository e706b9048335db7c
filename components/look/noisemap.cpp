#include "components/look/noisemap.hpp"

#include <cmath>

#include <osg/Vec4d>

#include "components/core/noise.hpp"

namespace farshore::look {

core::Mipmaps makeNoiseMap() {
    constexpr int side = 256;
    const auto field = [](int x, int y, int features, int octaves, float gain) {
        const double scale = static_cast<double>(features) / side;
        return core::fractalNoise(x * scale, y * scale, features, octaves, features, gain);
    };

    std::vector<float> ripples;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) ripples.push_back(field(x, y, 8, 4, 0.45F));
    }
    const auto ripple = [&](int x, int y) { return ripples[(y + side) % side * side + (x + side) % side]; };

    core::Image image(side, side);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            image.at(x, y) = {core::toByte(0.5F + 2 * (ripple(x + 1, y) - ripple(x - 1, y))),
                              core::toByte(0.5F + 2 * (ripple(x, y + 1) - ripple(x, y - 1))),
                              core::toByte(0.5F + 0.55F * field(x, y, 4, 5, 0.55F)),
                              core::toByte(0.5F + 0.45F * field(x, y, 64, 1, 0) + 0.3F * field(x, y, 6, 3, 0.8F))};
        }
    }
    return core::mipmapped(std::move(image));
}

osg::Vec4f noiseMapping(double tileSize, double radians, const osg::Vec2d& eye) {
    const double c = std::cos(radians) / tileSize;
    const double s = std::sin(radians) / tileSize;
    return osg::Vec4d(c, s, std::fmod(c * eye.x() - s * eye.y(), 1), std::fmod(s * eye.x() + c * eye.y(), 1));
}

}  // namespace farshore::look
