#include <cmath>

#include <fmt/core.h>

#include "components/core/random.hpp"
#include "tests/worldfile/fixture.hpp"

namespace farshore::sources::worldfile {
namespace {

using testing::IsEmpty;

const std::string table = "[Objects o]\nplacements = o.csv\n";
const core::Rect wood = core::Rect().grown(500);
/// 100 octahedra of radius 4 to the hectare, each hiding from 23 to 32 square metres.
const double woodCover = 1 - std::exp(-100 * 27.5 / 10000);

struct PlacedCanopy : WorldTest {
    std::string rows = "model,x,y,scale\n";

    void strew(const std::string& model, int count, const core::Rect& area, float scale) {
        core::Random random(rows.size());
        for (int i = 0; i < count; ++i) {
            const osg::Vec2d point = area.min + osg::componentMultiply(area.size(), {random.unit(), random.unit()});
            rows += fmt::format("{},{},{},{}\n", model, point.x(), point.y(), scale);
        }
        folder.write("o.csv", rows);
    }
    [[nodiscard]] std::vector<core::Rgba> canopy(const core::Grid& grid) const {
        return opened.source->readGround(grid).canopy;
    }
    [[nodiscard]] double meanCover(const core::Grid& grid) const {
        double sum = 0;
        for (const core::Rgba pixel : canopy(grid)) sum += pixel.a;
        return sum / 255 / static_cast<double>(grid.count());
    }
};

TEST_F(PlacedCanopy, AWoodHidesAsMuchAtEverySpacingAndLooksAsAScatterDoes) {
    open("[Scatter s]\nmodels = builtin:bush\n");
    const core::Rgba scattered = canopy({}).at(0);
    strew("builtin:bush", 4000, core::Rect().grown(50), 1);
    open(table);
    const core::Rgba placed = canopy({}).at(0);
    EXPECT_EQ(core::Rgba({placed.r, placed.g, placed.b, scattered.a}), scattered);

    rows = "model,x,y,scale\n";
    strew("ball.obj", 10000, wood, 4);
    open(table);
    EXPECT_FLOAT_EQ(opened.source->readGround({}).canopyRadius, 4);
    const double fine = meanCover({{-2048, -2048}, 8, 512});
    EXPECT_NEAR(fine * 4096 * 4096 / 1e6, woodCover, 0.05);
    for (const int spacing : {16, 64, 256}) {
        EXPECT_NEAR(meanCover({{-2048, -2048}, static_cast<double>(spacing), 4096 / spacing}) / fine, 1, 0.05)
            << spacing;
    }
    EXPECT_THAT(canopy({{600, 0}, 4, 64}), IsEmpty());
    EXPECT_THAT(canopy({{-1e15, -1e15}, 1e13, 258}), IsEmpty());
}

TEST_F(PlacedCanopy, NeighboursAgreeAlongTheirBorder) {
    strew("ball.obj", 10000, wood, 4);
    open(table);
    for (const double spacing : {0.5, 8.0, 32.0}) {
        const core::Grid west{{-32 * spacing, -16 * spacing}, spacing, 33};
        const std::vector<core::Rgba> ofWest = canopy(west);
        const std::vector<core::Rgba> ofEast = canopy({west.point(32, 0), spacing, 33});
        for (int row = 0; row < 33; ++row) EXPECT_EQ(ofWest.at(west.index(32, row)), ofEast.at(west.index(0, row)));
    }
}

TEST_F(PlacedCanopy, LoneThingsAndGiantsLeaveNoBlot) {
    strew("ball.obj", 10000, wood, 4);
    strew("ball.obj", 1, {{2000, 0}, {2001, 1}}, 10);
    strew("ball.obj", 100, {{1970, -30}, {2030, 30}}, 0.2F);
    strew("ball.obj", 1, {{-2000, 0}, {-1999, 1}}, 900);
    open(table);
    EXPECT_FLOAT_EQ(std::round(opened.source->readGround({}).canopyRadius), 4);
    EXPECT_LT(meanCover({{1995, -5}, 1, 10}), 0.005);
    EXPECT_THAT(canopy({{-2100, -100}, 4, 50}), IsEmpty());
}

TEST_F(PlacedCanopy, AScattersCanopyGivesWayToACrowd) {
    strew("ball.obj", 10000, wood, 4);
    open(table + "[Scatter s]\nmodels = ball.obj\nscale = 4\nper hectare = 5000");
    EXPECT_NEAR(meanCover({{1000, 0}, 8, 64}), 1, 0.01);
    const double room = std::exp(-100 * osg::PI * 4 * 4 / 10000);
    EXPECT_NEAR(meanCover({{-400, -400}, 8, 100}), woodCover + (1 - woodCover) * room, 0.08);
}

TEST_F(PlacedCanopy, OnlyTheCommonestModelsAreRead) {
    for (int model = 0; model < 100; ++model) strew(fmt::format("gone{}.obj", model), 10 + model, wood, 1);
    open(table);
    static_cast<void>(canopy({}));
    EXPECT_EQ(warnings.lines.size(), 32);
    EXPECT_THAT(warnings.lines.at(0), testing::HasSubstr("gone99.obj"));
}

}  // namespace
}  // namespace farshore::sources::worldfile
