#include "components/water/ripplemap.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

#include <osg/Vec2d>

#include "components/core/noise.hpp"

namespace farshore::water {
namespace {

constexpr int side = 256;
constexpr std::size_t texels = 1UZ * side * side;
constexpr float turn = 2 * std::numbers::pi_v<float>;

/// A sum of waves that each fit the texture a whole number of times, with a deviation of 1 along either axis.
std::vector<osg::Vec2f> makeSlopes() {
    constexpr int waves = 96;
    std::array<float, 2UZ * side> cosines{};
    for (int i = 0; i < 2 * side; ++i) cosines.at(i) = std::cos(turn * static_cast<float>(i) / side);

    std::vector<osg::Vec2f> slopes(texels);
    core::Random random(6);
    float variance = 0;
    for (int wave = 0; wave < waves; ++wave) {
        const float crests = 4 * std::pow(7.0F, static_cast<float>(wave) / waves);
        const float angle = 2.39996F * static_cast<float>(wave) + random.unit();
        const osg::Vec2f number(std::round(crests * std::cos(angle)), std::round(crests * std::sin(angle)));
        const osg::Vec2f steepest = number / std::pow(number.length(), 1.4F);
        variance += steepest.length2() / 4;
        const auto phase = static_cast<int>(random.bits() % side);
        std::array<float, 2UZ * side> along{};  // A row is this, shifted or not, mixed with its quarter turn.
        for (int x = 0; x < side; ++x) {
            along.at(x) = cosines.at((static_cast<int>(number.x()) * x) & (side - 1));
            along.at(side + x) = cosines.at((static_cast<int>(number.x()) * x + side / 4) & (side - 1));
        }
        for (int y = 0; y < side; ++y) {
            const int shift = (static_cast<int>(number.y()) * y + phase) & (side - 1);
            const float cosine = cosines.at(shift);
            const float sine = -cosines.at(shift + side / 4);
            for (int x = 0; x < side; ++x)
                slopes[y * side + x] += steepest * (along[x] * cosine + along[side + x] * sine);
        }
    }
    for (osg::Vec2f& slope : slopes) slope /= std::sqrt(variance);
    return slopes;
}

/// Scattered points, one in each of `across` x `across` cells.
class Cells {
public:
    explicit Cells(int across) : across_(across) {
        core::Random random(across);
        for (int i = 0; i < across * across; ++i) points_.emplace_back(random.unit(), random.unit());
    }

    /// The distances to the nearest two, in cells, from a place in texels.
    [[nodiscard]] osg::Vec2f nearestTo(const osg::Vec2f& texel) const {
        const osg::Vec2f place = (texel / side + osg::Vec2f(1, 1)) * static_cast<float>(across_);
        osg::Vec2f nearest(9, 9);
        for (int i = 0; i < 9; ++i) {
            const int column = static_cast<int>(place.x()) + i % 3 - 1;
            const int row = static_cast<int>(place.y()) + i / 3 - 1;
            const osg::Vec2f corner(static_cast<float>(column), static_cast<float>(row));
            const float squared =
                (corner + points_[(row & (across_ - 1)) * across_ + (column & (across_ - 1))] - place).length2();
            nearest = {std::min(nearest.x(), squared), std::clamp(squared, nearest.x(), nearest.y())};
        }
        return {std::sqrt(nearest.x()), std::sqrt(nearest.y())};
    }

private:
    int across_;
    std::vector<osg::Vec2f> points_;
};

/// Each value's place among them all, from 0 to 255.
void storeRanks(const std::vector<float>& values, core::Image& image) {
    const auto [least, most] = std::ranges::minmax(values);
    std::array<std::size_t, 1024> below{};
    const auto binOf = [&](float value) { return static_cast<std::size_t>((value - least) / (most - least) * 1023); };
    for (const float value : values) ++below.at(binOf(value));
    std::exclusive_scan(below.begin(), below.end(), below.begin(), 0UZ);
    for (std::size_t i = 0; i < texels; ++i)
        image.pixels[i].a = static_cast<std::uint8_t>(below.at(binOf(values[i])) * 256 / texels);
}

}  // namespace

core::Mipmaps makeRippleMap() {
    const std::vector<osg::Vec2f> slopes = makeSlopes();
    const Cells large(8);
    const Cells small(32);
    core::Image image(side, side);
    std::vector<float> foam;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const osg::Vec2f& slope = slopes[y * side + x];
            const auto wobble = [&](int seed) { return core::noise(x / 32.0, y / 32.0, seed, side / 32); };
            const osg::Vec2f place = osg::Vec2d(x, y) + osg::Vec2d(wobble(1), wobble(2)) * 9;
            const osg::Vec2f cell = large.nearestTo(place + slope * 0.5F);
            const float toLine = cell.y() - cell.x();
            image.at(x, y) = {core::toByte(0.5F + slope.x() / 8), core::toByte(0.5F + slope.y() / 8),
                              core::toByte(std::exp(-7 * toLine) * (0.4F + cell.x()))};
            foam.push_back(0.7F * cell.x() - 0.45F * toLine + 0.42F * small.nearestTo(place).x() + 0.2F * wobble(3));
        }
    }
    storeRanks(foam, image);
    return core::mipmapped(std::move(image));
}

}  // namespace farshore::water
