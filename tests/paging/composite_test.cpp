#include "components/terrain/composite.hpp"

#include <cmath>

#include <gtest/gtest.h>

#include "components/core/random.hpp"
#include "components/terrain/chunk.hpp"
#include "tests/paging/world.hpp"

namespace farshore::terrain {
namespace {

using core::Image;
using core::Rgba;

osg::Vec3d rgb(Rgba color) {
    return osg::Vec3d(color.r, color.g, color.b);
}

double difference(const osg::Vec3d& a, const osg::Vec3d& b) {
    return std::max({std::abs(a.x() - b.x()), std::abs(a.y() - b.y()), std::abs(a.z() - b.z())});
}

Image speckled(int width, int height, core::Random& random) {
    Image image(width, height);
    for (Rgba& pixel : image.pixels) pixel = std::bit_cast<Rgba>(static_cast<std::uint32_t>(random.bits()));
    return image;
}

/// Random textures under random maps, over two areas side by side. All layers but the first have bare patches.
struct Scenery {
    explicit Scenery(int side) : mapSide(side), stride(2 * side - 1), tint(speckled(stride, side, random)) {
        for (std::size_t layer = 0; layer < maps.size(); ++layer) {
            for (int i = 0; i < stride * side; ++i) {
                const bool bare = layer > 0 && (i % stride * 3 / side + i / stride * 3 / side + layer) % 3 == 0;
                maps[layer].push_back(bare ? 0 : core::toByte(random.between(0.1F, 1)));
            }
        }
        for (const int size : {64, 16, 32, 1}) textures.push_back(core::mipmapped(speckled(size, size, random)));
    }

    [[nodiscard]] CompositeInput input(int eastwards = 0) const {
        const int first = eastwards * (mapSide - 1);
        const osg::Vec2d corner(-100 + 64 * eastwards, 1e6);
        CompositeInput all{
            {corner, corner + osg::Vec2d(64, 64)}, mapSide, stride, {}, &maps.back()[first], &tint.pixels[first]};
        const std::array tileSizes{7.3, 90.0, 0.2, 4.0};
        for (std::size_t i = 0; i < textures.size(); ++i)
            all.layers.push_back({&textures[i], tileSizes[i], &maps[i][first]});
        return all;
    }

    core::Random random{1};
    int mapSide;
    int stride;
    Image tint;
    std::array<std::vector<std::uint8_t>, 5> maps;  ///< The weights, and then the pattern.
    std::vector<core::Mipmaps> textures;
};

template <class Read>
auto bilinear(const osg::Vec2d& at, Read read) {
    const auto x = static_cast<int>(std::floor(at.x()));
    const auto y = static_cast<int>(std::floor(at.y()));
    const auto row = [&](int north) { return read(x, north) * (x + 1 - at.x()) + read(x + 1, north) * (at.x() - x); };
    return row(y) * (y + 1 - at.y()) + row(y + 1) * (at.y() - y);
}

/// One texel, in doubles: the weighted mean of the layers' nearest mipmaps, times the tint.
osg::Vec3d oracle(const CompositeInput& input, int side, int column, int row) {
    const osg::Vec2d share = osg::Vec2d(column, row) / (side - 1);
    const auto inMap = [&](auto read) {
        const int last = input.mapSide - 1;
        return bilinear(share * last,
                        [&](int x, int y) { return read(std::min(y, last) * input.mapStride + std::min(x, last)); });
    };
    const double pattern = inMap([&](int i) { return input.pattern[i] / 255.0; });
    const double texelSize = input.area.size().x() / (side - 1);
    osg::Vec3d sum;
    double total = 0;
    for (const CompositeLayer& layer : input.layers) {
        const Image& image = *std::ranges::min_element(*layer.texture, {}, [&](const Image& mipmap) {
            return std::abs(std::log(layer.tileSize / mipmap.width / texelSize));
        });
        const osg::Vec2d repeats = (input.area.min + share * input.area.size().x()) / layer.tileSize;
        const osg::Vec3d color = bilinear(repeats * image.width - osg::Vec2d(0.5, 0.5), [&](int x, int y) {
            return rgb(image.at(x & (image.width - 1), y & (image.width - 1)));
        });
        const double shown = image.width > 2 ? pattern : 0;
        const double weight = inMap([&](int i) { return layer.weights[i]; });
        sum += (color * shown + rgb(layer.texture->back().at(0, 0)) * (1 - shown)) * weight;
        total += weight;
    }
    return osg::componentMultiply(sum / total, inMap([&](int i) { return rgb(input.tint[i]) / 255; }));
}

TEST(Composite, MatchesAScalarOracle) {
    for (const auto& [mapSide, side] : {std::pair(2, 2), {2, 17}, {32, 32}, {32, 33}, {33, 100}, {64, 128}}) {
        const Scenery scenery(mapSide);
        const CompositeInput input = scenery.input();
        const Image image = bakeComposite(input, side, 2);
        double worst = 0;
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x)
                worst = std::max(worst, difference(rgb(image.at(x, y)), oracle(input, side, x, y)));
        }
        // Textures are filtered in 256ths, which is worth a step along each axis, and rounded twice.
        EXPECT_LE(worst, 3) << side;
    }
}

TEST(Composite, IsTheSamePictureInAnyNumberOfPieces) {
    const Scenery scenery(256);
    for (const int side : {100, 256, 333, 512}) {
        const Image whole = bakeComposite(scenery.input(), side);
        for (const std::size_t pieces : {2, 3, 8, 1 << 26}) {
            EXPECT_TRUE(bakeComposite(scenery.input(), side, pieces).pixels == whole.pixels)
                << side << " in " << pieces;
        }
    }
}

TEST(Composite, HasAnySideAndNeighboursAgreeOnTheirEdge) {
    const Scenery scenery(64);
    for (const int side : {2, 3, 16, 50, 63, 64, 65, 200}) {
        const Image west = bakeComposite(scenery.input(0), side);
        const Image east = bakeComposite(scenery.input(1), side);
        ASSERT_EQ(std::pair(west.width, west.height), std::pair(side, side));
        double worst = 0;
        for (int y = 0; y < side; ++y)
            worst = std::max(worst, difference(rgb(west.at(side - 1, y)), rgb(east.at(0, y))));
        EXPECT_LE(worst, 1) << side;
    }
}

TEST(Composite, AMapCoarserThanItsWeightsShowsTheirMean) {
    const core::Mipmaps white{Image(1, 1)};
    const std::vector<std::uint8_t> weights(64 * 64, 255);
    Image stripes(64, 64);
    for (std::size_t i = 0; i < stripes.pixels.size(); i += 2) stripes.pixels[i] = {0, 0, 0};
    const CompositeInput input{{{0, 0}, {1, 1}}, 64, 64, {{&white, 1, weights.data()}}, nullptr, stripes.pixels.data()};
    for (const int side : {1, 3, 8}) {
        const Image image = bakeComposite(input, side);
        ASSERT_EQ(image.width, side);
        const core::Rgba middle = image.at(side / 2, side / 2);
        EXPECT_NEAR(middle.g, 127.5, 4) << side;
    }
}

Image compositeOf(const test::MadeWorld& world, const core::Tile& tile) {
    const ChunkBuilder builder(world, {.terrain = {.compositeMapLevel = finestLevel}}, false);
    return static_cast<const Chunk&>(*builder.build(tile)).maps().color.front();
}

TEST(Composite, ATextureWhoseAlphaIsZeroKeepsItsColour) {
    test::MadeWorld world;
    world.textures = {Image(32, 32, {200, 100, 50, 0})};
    for (const int level : {-3, 0, 6}) {
        const Image image = compositeOf(world, {level, 0, 0});
        EXPECT_EQ(std::ranges::count(image.pixels, Rgba{200, 100, 50, 255}), image.width * image.height) << level;
    }
}

TEST(Composite, RedBesideGreenOverBlueShowsNoBlueAndTheBorderStaysPutAtEveryLevel) {
    test::MadeWorld world;
    world.facts.layers = {{"blue"}, {"red"}, {"green"}};
    world.textures = {Image(4, 4, {0, 0, 255}), Image(4, 4, {255, 0, 0}), Image(4, 4, {0, 255, 0})};
    constexpr double border = 384;  // An edge of the smaller chunks, and inside the larger.
    world.cover = [](const osg::Vec2d& point) { return point.x() < border ? 1 : 2; };
    for (int level = finestLevel; level <= 6; ++level) {
        const core::Tile tile = core::Tile::under({border / 128 - 0.01, 0}, level);
        const core::Rect area = tile.area(128);
        const Image image = compositeOf(world, tile);
        const double blur = area.size().x() / (detailOf(level, {}).mapSide - 1);
        ASSERT_TRUE(
            std::ranges::all_of(image.pixels, [](Rgba c) { return c.b == 0 && std::abs(c.r + c.g - 255) <= 1; }));
        for (int x = 0; x < image.width; ++x) {
            const double east = area.min.x() + area.size().x() * x / (image.width - 1) - border;
            if (std::abs(east) <= blur) continue;
            ASSERT_EQ(image.at(x, image.height / 2).g, east < 0 ? 0 : 255) << "level " << level << ", texel " << x;
        }
    }
}

}  // namespace
}  // namespace farshore::terrain
