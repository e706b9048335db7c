#include "components/objects/levels.hpp"

#include <gtest/gtest.h>

#include "tests/levels/shapes.hpp"

namespace farshore::objects {
namespace {

using core::Image;
using osg::Vec3f;
using world::Model;
using world::Part;

/// Calls `visit` with the three vertices of each triangle.
template <class Visit>
void forEachTriangle(const Part& part, const std::vector<std::uint32_t>& indices, Visit visit) {
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        visit(part.vertices.at(indices[i]), part.vertices.at(indices[i + 1]), part.vertices.at(indices[i + 2]));
    }
}

using test::wall;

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

TEST(Levels, EndWhereTheNextWouldStrayTooFar) {
    const Model model("ball", {test::ball(30)});
    const std::vector<Level> all = makeLevels(model);
    ASSERT_GT(all.size(), 3);
    const std::vector<Level> some = makeLevels(model, (all[2].error + all[3].error) / 2);
    ASSERT_EQ(some.size(), 3);
    EXPECT_EQ(some[2].indices, all[2].indices);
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
    }
}

}  // namespace
}  // namespace farshore::objects
