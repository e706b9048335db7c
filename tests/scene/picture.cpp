#include "tests/scene/picture.hpp"

#include <array>
#include <cstdlib>

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <osgDB/WriteFile>

namespace farshore::test {

std::ostream& operator<<(std::ostream& stream, Hue hue) {
    return stream << std::array{"background", "red", "green", "blue", "yellow", "other"}.at(static_cast<int>(hue));
}

Hue hueOf(core::Rgba pixel) {
    if (pixel.r == 255 && pixel.g == 0 && pixel.b == 255) return Hue::Background;
    if (pixel.r > 2 * std::max(pixel.g, pixel.b) + 10) return Hue::Red;
    if (pixel.g > 2 * std::max(pixel.r, pixel.b) + 10) return Hue::Green;
    if (pixel.b > 2 * std::max(pixel.r, pixel.g) + 10) return Hue::Blue;
    return std::min(pixel.r, pixel.g) > 200 && pixel.b < 50 ? Hue::Yellow : Hue::Other;
}

double brightness(core::Rgba pixel) {
    return (pixel.r + pixel.g + pixel.b) / 3.0;
}

core::Image pictureOf(const osg::Image& image) {
    core::Image picture(image.s(), image.t());
    std::copy_n(reinterpret_cast<const core::Rgba*>(image.data()), picture.pixels.size(), picture.pixels.begin());
    if (const char* folder = std::getenv("FARSHORE_TEST_PICTURES")) {
        static int serial = 0;
        std::string test = testing::UnitTest::GetInstance()->current_test_info()->name();
        std::ranges::replace(test, '/', '-');
        osgDB::writeImageFile(image, fmt::format("{}/{:04}-{}.png", folder, serial++, test));
    }
    return picture;
}

core::Image cropped(const core::Image& picture, int left, int bottom, int width, int height) {
    core::Image part(width, height);
    for (int y = 0; y < height; ++y) std::copy_n(&picture.at(left, bottom + y), width, &part.at(0, y));
    return part;
}

core::Image upsideDown(const core::Image& picture) {
    core::Image turned = picture;
    for (int y = 0; y < picture.height; ++y) {
        std::copy_n(&picture.at(0, y), picture.width, &turned.at(0, picture.height - 1 - y));
    }
    return turned;
}

int count(const core::Image& picture, Hue hue) {
    return static_cast<int>(std::ranges::count(picture.pixels, hue, hueOf));
}

int holesBelowSkyline(const core::Image& picture) {
    std::vector<int> skyline(picture.width, picture.height - 1);
    for (int x = 0; x < picture.width; ++x) {
        while (skyline[x] >= 0 && hueOf(picture.at(x, skyline[x])) == Hue::Background) --skyline[x];
    }
    int holes = 0;
    for (int x = 0; x < picture.width; ++x) {
        const int top =
            std::min({skyline[std::max(x - 1, 0)], skyline[x], skyline[std::min(x + 1, picture.width - 1)]});
        for (int y = 0; y <= top; ++y) holes += hueOf(picture.at(x, y)) == Hue::Background;
    }
    return holes;
}

double difference(const core::Image& a, const core::Image& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        const core::Rgba one = a.pixels[i];
        const core::Rgba other = b.pixels.at(i);
        sum += std::max({std::abs(one.r - other.r), std::abs(one.g - other.g), std::abs(one.b - other.b)});
    }
    return sum / static_cast<double>(a.pixels.size());
}

osg::Vec3d meanColor(const core::Image& picture) {
    osg::Vec3d sum;
    for (const core::Rgba pixel : picture.pixels) {
        if (hueOf(pixel) != Hue::Background) sum += osg::Vec3d(pixel.r, pixel.g, pixel.b);
    }
    return sum / (picture.width * picture.height - count(picture, Hue::Background));
}

}  // namespace farshore::test
