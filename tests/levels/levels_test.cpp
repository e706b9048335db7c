#include "components/objects/levels.hpp"

#include <gtest/gtest.h>

#include "components/objects/cutout.hpp"
#include "components/objects/impostor.hpp"
#include "tests/levels/shapes.hpp"

namespace farshore::objects {
namespace {

using core::Image;
using core::Rgba;
using osg::Vec3f;
using world::Alpha;
using world::Model;
using world::Part;

constexpr int middle = Impostor::pixels / 2;

double coverage(const Image& image, int least = 128) {
    const auto passed = std::ranges::count_if(image.pixels, [&](Rgba pixel) { return pixel.a >= least; });
    return static_cast<double>(passed) / static_cast<double>(image.pixels.size());
}

/// Calls `visit` with the three vertices of each triangle.
template <class Visit>
void forEachTriangle(const Part& part, const std::vector<std::uint32_t>& indices, Visit visit) {
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        visit(part.vertices.at(indices[i]), part.vertices.at(indices[i + 1]), part.vertices.at(indices[i + 2]));
    }
}

/// Facing east, 2 by 2.
Part wall(world::Material material = {}, float x = 0) {
    Part part{test::shared(std::move(material))};
    test::addQuad(part, {x, 0, 0}, osg::Y_AXIS, osg::Z_AXIS);
    return part;
}

TEST(Levels, AFlatShadedBallLosesTwoThirdsEachTimeAndOwnsUpToIt) {
    const Model model("ball", {test::ball(30)});
    const std::vector<Level> levels = makeLevels(model);
    EXPECT_EQ(levels.front().indices[0].size(), model.parts[0].indices.size());
    EXPECT_LE(levels.back().indices[0].size(), 3 * 18);
    for (std::size_t i = 1; i < levels.size(); ++i) {
        EXPECT_NEAR(static_cast<double>(levels[i].indices[0].size()) / levels[i - 1].indices[0].size(), 0.33, 0.12);
        EXPECT_GT(levels[i].error, levels[i - 1].error);
        float deepest = 0;
        Vec3f net;  // The faces of a closed surface cancel out.
        forEachTriangle(model.parts[0], levels[i].indices[0], [&](const auto& a, const auto& b, const auto& c) {
            deepest = std::max(deepest, 1 - ((a.position + b.position + c.position) / 3).length());
            net += (b.position - a.position) ^ (c.position - a.position);
        });
        EXPECT_GT(levels[i].error, 0.7F * deepest) << i;
        EXPECT_LT(levels[i].error, 2 * deepest) << i;
        EXPECT_LT(net.length(), 1e-3F) << i;
    }
}

TEST(Levels, NoTriangleCrossesAnEdgeInAnAtlas) {
    Image atlas(8, 1, {255, 0, 0});
    atlas.at(5, 0) = {0, 0, 255};
    Part part = test::ball(20, {.texture = std::make_shared<Image>(atlas)});
    for (std::size_t i = 0; i < part.vertices.size(); i += 3) {
        const float u = part.vertices[i].normal.z() > 0 ? 0.7F : 0.55F;
        for (std::size_t corner = i; corner < i + 3; ++corner) part.vertices[corner].uv = {u, 0.5F};
    }
    const std::vector<Level> levels = makeLevels({"ball", {part}});
    EXPECT_GE(levels.size(), 4);
    for (const Level& level : levels) {
        forEachTriangle(part, level.indices[0], [&](const auto& a, const auto& b, const auto& c) {
            ASSERT_TRUE(a.uv == b.uv && b.uv == c.uv);
            ASSERT_GE((a.position + b.position + c.position).z() * (a.uv.x() > 0.6F ? 1 : -1), -1e-4F);
        });
    }
}

TEST(Levels, AWallOfSeparateTilesBecomesASheet) {
    Part part{test::shared()};
    for (float y = 0; y < 30; ++y) {
        for (float z = 0; z < 30; ++z) test::addQuad(part, {0, y, z}, {0.01F, 0.55F, 0}, {0.02F, 0, 0.55F});
    }
    const std::vector<Level> levels = makeLevels({"wall", {part}});
    EXPECT_LE(levels.back().indices[0].size(), 3 * 30);
    for (const Level& level : levels) {
        float area = 0;
        forEachTriangle(part, level.indices[0], [&](const auto& a, const auto& b, const auto& c) {
            area += ((b.position - a.position) ^ (c.position - a.position)).x() / 2;
        });
        EXPECT_GT(std::sqrt(area), 30 - 2 * level.error);
    }
}

TEST(Levels, CutOutsStayWhole) {
    const std::vector<Level> levels = makeLevels({"tree", {test::crown(50), test::ball(20), test::crown(10)}});
    ASSERT_GE(levels.size(), 3);
    EXPECT_EQ(levels.back().indices[0].size(), 300);
    EXPECT_LT(levels.back().indices[1].size(), 300);
    EXPECT_EQ(levels.back().indices[2].size(), 60);
}

TEST(Levels, AModelsOwnLevelsWin) {
    Model model("own", {test::ball(20), test::ball(4), wall()});
    model.parts[0].furthest = model.parts[1].nearest = 50;
    model.parts[1].furthest = 200;
    std::vector<std::tuple<float, bool, bool, bool>> shown;
    for (const Level& level : makeLevels(model)) {
        EXPECT_EQ(level.error, 0);
        shown.emplace_back(level.from, !level.indices[0].empty(), !level.indices[1].empty(), !level.indices[2].empty());
    }
    EXPECT_EQ(shown, (decltype(shown){{0, true, false, true}, {50, false, true, true}, {200, false, false, true}}));
}

TEST(Levels, EmptyAndPointLikeModelsAreSafe) {
    Part point = test::ball(6);
    for (world::Vertex& vertex : point.vertices) vertex.position = {};
    for (const Model& model : {Model(), Model("point", {point})}) {
        EXPECT_EQ(makeLevels(model).size(), 1);
        EXPECT_EQ(coverage(bakeImpostor(model).colors.at(31)[0]), 0);
    }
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

TEST(Impostor, ABallIsADiscWhoseMiddleFacesEachView) {
    const Impostor impostor = bakeImpostor({"ball", {test::ball(40)}});
    EXPECT_NEAR(impostor.radius, 1, 1e-3);
    EXPECT_NEAR(impostor.halfHeight, 1, 1e-3);
    ASSERT_EQ(impostor.colors.size(), 32);
    for (int view = 0; view < 32; ++view) {
        for (int level = 0; level < 4; ++level) EXPECT_NEAR(coverage(impostor.colors[view][level]), osg::PI / 4, 0.01);
        const int row = view / 8;
        const double a = view % 8 * osg::PI / 4;
        const double e = osg::DegreesToRadians(25.0 * row);
        const Rgba n = impostor.normals[view][0].at(middle, middle);
        const osg::Vec3d toEye(std::cos(e) * std::cos(a), std::cos(e) * std::sin(a), std::sin(e));
        EXPECT_GT((osg::Vec3d(n.r, n.g, n.b) / 127.5 - osg::Vec3d(1, 1, 1)) * toEye, 0.98) << view;
    }
}

TEST(Impostor, ColourIsTextureTimesMaterialTimesVertexTheRightWayUp) {
    Image texture(2, 2, {255, 255, 0});
    texture.at(1, 1) = {200, 100, 255};
    Part part = wall({.color = {128, 255, 255}, .texture = std::make_shared<Image>(texture)});
    for (world::Vertex& vertex : part.vertices) vertex.color = {255, 51, 255};
    const Image east = bakeImpostor({"wall", {part}}).colors[0][0];
    EXPECT_EQ(east.at(80, 80), (Rgba{100, 20, 255}));
    EXPECT_EQ(east.at(10, 80), (Rgba{128, 51, 0}));
    EXPECT_EQ(east.at(80, 10), (Rgba{128, 51, 0}));
}

TEST(Impostor, BackFacesAreCulledOrFlippedOrKept) {
    const auto fromBehind = [](const world::Material& material) {
        return bakeImpostor({"wall", {wall(material)}}).normals[4][0].at(middle, middle);
    };
    EXPECT_EQ(fromBehind({}).a, 0);
    EXPECT_EQ(fromBehind({.twoSided = true}), (Rgba{0, 128, 128}));
    EXPECT_EQ(fromBehind({.alpha = Alpha::CutOut, .twoSided = true}), (Rgba{255, 128, 128}));
}

TEST(Impostor, TheNearestSurfaceOfTheNearestLevelShows) {
    Model model("walls", {wall({.color = {255, 0, 0}}), wall({.color = {0, 255, 0}}, -0.1F),
                          wall({.color = {0, 0, 255}}, 0.1F)});
    model.parts[2].nearest = 10;
    EXPECT_EQ(bakeImpostor(model).colors[0][0].at(middle, middle), (Rgba{255, 0, 0}));
}

TEST(Impostor, NeedlesAndThinPolesKeepTheirCoverage) {
    const Part needles = wall({.texture = std::make_shared<Image>(test::specks(1024, 0.2F)), .alpha = Alpha::CutOut});
    const core::Mipmaps east = bakeImpostor({"needles", {needles}}).colors[0];
    for (int level = 0; level < 4; ++level) EXPECT_NEAR(coverage(east[level]), 0.2, 0.02);
    EXPECT_TRUE(std::ranges::all_of(east[0].pixels, [](Rgba pixel) { return pixel.g == 200; }));

    Part poles{test::shared()};
    for (float i = -8; i <= 8; ++i) test::addQuad(poles, {0, i / 8.3F, 0}, {0, 0.004F, 0}, osg::Z_AXIS);  // 0.4 pixels.
    EXPECT_NEAR(coverage(bakeImpostor({"poles", {poles}}).colors[0][0]), 17 * 0.004 / 0.968, 0.012);
}

}  // namespace
}  // namespace farshore::objects
