#include <gtest/gtest.h>

#include "components/objects/bakecache.hpp"
#include "components/objects/cutout.hpp"
#include "tests/levels/shapes.hpp"
#include "tests/support/files.hpp"

namespace farshore::objects {
namespace {

using core::Image;
using core::Rgba;
using test::wall;
using world::Alpha;
using world::Model;
using world::Part;

constexpr int pixels = 96;
constexpr int middle = pixels / 2;

double coverage(const Image& image, int least = 128) {
    const auto passed = std::ranges::count_if(image.pixels, [&](Rgba pixel) { return pixel.a >= least; });
    return static_cast<double>(passed) / static_cast<double>(image.pixels.size());
}

Image viewOf(const Image& atlas, int column = 0, int row = 0) {
    const int side = atlas.width / Impostor::azimuths;
    Image view(side, side);
    for (int y = 0; y < side; ++y) std::copy_n(&atlas.at(column * side, row * side + y), side, &view.at(0, y));
    return view;
}

Impostor impostorOf(std::vector<Part> parts) {
    return bakeImpostor({"model", std::move(parts)}, pixels);
}

TEST(CutOut, EveryMipmapCoversAsMuchAndHasNoDarkFringe) {
    for (const float cutoff : {0.2F, 0.5F, 0.9F}) {
        const Image image = test::specks(100, 0.15F);
        for (const Image& level : cutOutMipmaps(image, cutoff)) {
            EXPECT_NEAR(coverage(level, static_cast<int>(std::ceil(cutoff * 255))), coverage(image),
                        1.0 / level.pixels.size());
            EXPECT_TRUE(std::ranges::all_of(level.pixels, [](Rgba pixel) { return pixel.g == 200; })) << level.width;
        }
    }
}

TEST(CutOut, TheFirstMipmapKeepsItsAlphaAndEvenStripesDoNotVanish) {
    Image stripes(32, 8, {9, 9, 9, 0});
    for (std::size_t i = 0; i < stripes.pixels.size(); i += 4) stripes.pixels[i].a = 200;
    const core::Mipmaps levels = cutOutMipmaps(stripes, 0.5F);
    EXPECT_EQ(levels[0].pixels, stripes.pixels);
    EXPECT_EQ(coverage(levels[2]), 0.25);
}

TEST(Impostor, ABallIsADiscWhoseMiddleFacesEachViewAndIsNearest) {
    const Impostor impostor = impostorOf({test::ball(40)});
    EXPECT_NEAR(impostor.radius, 1, 1e-3);
    EXPECT_NEAR(impostor.halfHeight, 1, 1e-3);
    for (int view = 0; view < 32; ++view) {
        const int column = view % 8;
        const int row = view / 8;
        for (int level = 0; level < 4; ++level) {
            EXPECT_NEAR(coverage(viewOf(impostor.colors[level], column, row)), osg::PI / 4, 0.01);
        }
        const double a = column * osg::PI / 4;
        const double e = osg::DegreesToRadians(25.0 * row);
        const Image shape = viewOf(impostor.shapes[0], column, row);
        const Rgba n = shape.at(middle, middle);
        const osg::Vec3d toEye(std::cos(e) * std::cos(a), std::cos(e) * std::sin(a), std::sin(e));
        EXPECT_GT((osg::Vec3d(n.r, n.g, n.b) / 127.5 - osg::Vec3d(1, 1, 1)) * toEye, 0.98) << view;
        EXPECT_NEAR(n.a, 255, 1);
        EXPECT_NEAR(shape.at(middle + 28, middle).a, 128 + 127 * 0.8, 2);  // 0.6 of the radius out.
    }
}

TEST(Impostor, ColourIsTextureTimesMaterialTimesVertexTheRightWayUp) {
    Image texture(2, 2, {255, 255, 0});
    texture.at(1, 1) = {200, 100, 255};
    Part part = wall({.color = {128, 255, 255}, .texture = std::make_shared<Image>(texture)});
    for (world::Vertex& vertex : part.vertices) vertex.color = {255, 51, 255};
    const Image east = viewOf(impostorOf({part}).colors[0]);
    EXPECT_EQ(east.at(80, 80), (Rgba{100, 20, 255}));
    EXPECT_EQ(east.at(10, 80), (Rgba{128, 51, 0}));
    EXPECT_EQ(east.at(80, 10), (Rgba{128, 51, 0}));
}

TEST(Impostor, BackFacesAreCulledOrFlippedOrKept) {
    const auto fromBehind = [](const world::Material& material) {
        return viewOf(impostorOf({wall(material)}).shapes[0], 4).at(middle, middle);
    };
    EXPECT_EQ(fromBehind({}), (Rgba{128, 128, 128, 128}));
    EXPECT_EQ(fromBehind({.twoSided = true}), (Rgba{1, 128, 128, 128}));
    EXPECT_EQ(fromBehind({.alpha = Alpha::CutOut, .twoSided = true}), (Rgba{255, 128, 128, 128}));
}

TEST(Impostor, TheNearestSurfaceOfTheNearestLevelShows) {
    std::vector parts{wall({.color = {255, 0, 0}}), wall({.color = {0, 255, 0}}, -0.1F),
                      wall({.color = {0, 0, 255}}, 0.1F)};
    parts[2].nearest = 10;
    EXPECT_EQ(impostorOf(parts).colors[0].at(middle, middle), (Rgba{255, 0, 0}));
}

TEST(Impostor, NeedlesAndThinPolesKeepTheirCoverage) {
    const Part needles = wall({.texture = std::make_shared<Image>(test::specks(1024, 0.2F)), .alpha = Alpha::CutOut});
    const core::Mipmaps colors = impostorOf({needles}).colors;
    for (int level = 0; level < 4; ++level) EXPECT_NEAR(coverage(viewOf(colors[level])), 0.2, 0.02);
    EXPECT_TRUE(std::ranges::all_of(viewOf(colors[0]).pixels, [](Rgba pixel) { return pixel.g == 200; }));

    Part poles{test::shared()};
    for (float i = -8; i <= 8; ++i) test::addQuad(poles, {0, i / 8.3F, 0}, {0, 0.004F, 0}, osg::Z_AXIS);  // 0.4 pixels.
    EXPECT_NEAR(coverage(viewOf(impostorOf({poles}).colors[0])), 17 * 0.004 / 0.968, 0.012);
}

TEST(Impostor, EmptyAndPointLikeModelsCoverNothing) {
    Part point = test::ball(6);
    for (world::Vertex& vertex : point.vertices) vertex.position = {};
    EXPECT_EQ(coverage(impostorOf({}).colors[0]), 0);
    EXPECT_EQ(coverage(impostorOf({point}).colors[0]), 0);
}

Part opaque(Part part) {
    part.material = std::make_shared<world::Material>();
    return part;
}

TEST(Baked, FoliageGetsALargeImpostorSolidsASmallOneAndOwnLevelsNone) {
    EXPECT_EQ(bake({"tree", {test::crown(40)}}).impostor.value().pixels(), foliagePixels);
    EXPECT_EQ(bake({"ball", {test::ball(4)}}).impostor.value().pixels(), solidPixels);
    EXPECT_EQ(bake({"twigs", {opaque(test::crown(200))}}).impostor.value().pixels(), intricatePixels);
    EXPECT_FALSE(bake({"wall", {wall()}}).impostor);
    Part limited = test::ball(10);
    limited.furthest = 50;
    EXPECT_FALSE(bake({"own", {limited}}).impostor);
}

TEST(Baked, WithThriftOnlyTheMostIntricateSolidsGetTheLargerImpostor) {
    const test::TempFolder folder;
    core::DiskCache cache(folder.path(), 1 << 26);
    const auto pixelsOf = [&](const Part& part, Thrift thrift) {
        return bakeOrRecall({"model", {part}}, cache, thrift).impostor.value().pixels();
    };
    EXPECT_EQ(pixelsOf(opaque(test::crown(200)), Thrift::No), intricatePixels);
    EXPECT_EQ(pixelsOf(opaque(test::crown(200)), Thrift::Yes), solidPixels);
    EXPECT_EQ(pixelsOf(opaque(test::crown(600)), Thrift::Yes), intricatePixels);
    EXPECT_EQ(pixelsOf(test::crown(40), Thrift::Yes), foliagePixels);
}

TEST(Baked, AdditivePartsStayWholeInEveryLevelAndOutOfTheImpostor) {
    Part halo = test::ball(10, {.color = {255, 0, 0}, .alpha = Alpha::Add, .unlit = true});
    for (world::Vertex& vertex : halo.vertices) vertex.position *= 1.5F;
    const Baked lamp = bake({"lamp", {halo, test::ball(30, {.color = {0, 0, 255}})}});
    EXPECT_GT(lamp.levels.size(), 1U);
    for (const Level& level : lamp.levels) EXPECT_EQ(level.indices[0].size(), halo.indices.size());
    const Impostor& impostor = lamp.impostor.value();
    EXPECT_LT(impostor.pixels(), foliagePixels);
    EXPECT_NEAR(impostor.radius, 1, 1e-3);
    EXPECT_TRUE(std::ranges::all_of(impostor.colors[0].pixels, [](Rgba pixel) { return pixel.r == 0; }));

    const Baked alone = bake({"halo", {halo}});
    EXPECT_EQ(alone.levels.size(), 1U);
    EXPECT_FALSE(alone.impostor);
}

TEST(Baked, IsRecalledWholeByContentAndNotByName) {
    const test::TempFolder folder;
    core::DiskCache cache(folder.path(), 1 << 26);
    const auto files = [&] { return std::distance(std::filesystem::directory_iterator(folder.path()), {}); };
    Model ball("ball", {test::ball(20)});
    const Baked made = bakeOrRecall(ball, cache);
    ball.name = "the same";
    const Baked recalled = bakeOrRecall(ball, cache);
    EXPECT_EQ(files(), 1);
    ASSERT_GT(made.levels.size(), 1U);
    EXPECT_TRUE(std::ranges::equal(recalled.levels, made.levels, [](const Level& a, const Level& b) {
        return a.error == b.error && a.indices == b.indices;
    }));
    EXPECT_EQ(recalled.impostorError, made.impostorError);
    EXPECT_EQ(recalled.impostor.value().halfHeight, made.impostor->halfHeight);
    EXPECT_TRUE(
        std::ranges::equal(recalled.impostor->colors, made.impostor->colors, {}, &Image::pixels, &Image::pixels));
    EXPECT_TRUE(
        std::ranges::equal(recalled.impostor->shapes, made.impostor->shapes, {}, &Image::pixels, &Image::pixels));

    ball.parts[0].material = test::shared({.texture = std::make_shared<Image>(1, 1, Rgba{255, 0, 0})});
    EXPECT_EQ(bakeOrRecall(ball, cache).impostor.value().colors[0].at(8, 8), (Rgba{255, 0, 0}));
    EXPECT_EQ(files(), 2);
}

}  // namespace
}  // namespace farshore::objects
