#include <numeric>

#include "components/core/random.hpp"
#include "components/sources/procedural/builtin.hpp"
#include "tests/scene/stage.hpp"
#include "tests/support/files.hpp"

namespace farshore::test {
namespace {

using Distance = Stage;

TEST_F(Distance, ACastleOfSmallPanelsKeepsItsSilhouetteAtTwoKilometresAndThePebblesGo) {
    settings.camera.viewingDistance = 2500;
    world.addModel({card({red}, {0, 0, 5}, {5, 0, 0}, {0, 0, 5})});
    world.addModel({box({blue}, {0, 0, 0.5}, {0.5, 0.5, 0.5})});
    for (int row = 0; row < 10; ++row) {
        for (int column = -20; column < 20; ++column) {
            world.place({.position = {10.0 * column, 1000, 10.0 * row}});
            world.place({.model = 1, .position = {10.0 * column, 990.0 - row, 0}});
        }
    }
    camera().setProjectionMatrixAsPerspective(10, 4.0 / 3, 1, 1e4);
    const Pose pose = northFrom({0, -1000, 50});
    EXPECT_EQ(select(pose).objects, 400U);
    const core::Image picture = frame();
    const double pixelsPerMetre = height / 2.0 / std::tan(osg::DegreesToRadians(5.0)) / 2000;
    EXPECT_GT(count(picture, Hue::Red), 0.95 * 400 * 100 * pixelsPerMetre * pixelsPerMetre);
    EXPECT_EQ(count(picture, Hue::Blue), 0);
}

TEST_F(Distance, HillsHideGroundAndObjectsWithoutChangingThePicture) {
    world = hills();
    world.height = [](double x, double y) { return 30 + 28 * std::sin(y / 40 + std::sin(x / 70)); };
    world.objects.clear();
    world.models = {std::make_shared<world::Model>("rock", sources::procedural::ModelMaker().make("boulder").parts)};
    core::Random random(1);
    for (int i = 0; i < 2000; ++i) {
        const osg::Vec2d at(random.between(-900, 900), random.between(-900, 900));
        world.place({.position = {at, world.heightAt(at)}, .scale = 5});
    }
    settings.camera.viewingDistance = 900;
    settings.look.objectError = 0;
    std::array<std::vector<core::Image>, 2> pictures;
    std::array<std::size_t, 2> triangles{};
    for (const bool culls : {false, true}) {
        settings.paging.occlusionCulling = culls;
        open();
        for (int pose = 0; pose < 5; ++pose) {
            const osg::Vec3d eye(0, 45.0 * pose, world.heightAt({0, 45.0 * pose}) + 2 + 4 * pose);
            aim({eye, eye + app::direction(0.4 * pose, 0)});
            pictures[culls].push_back(settle());
            triangles[culls] += trianglesDrawn();
        }
    }
    for (std::size_t i = 0; i < pictures[0].size(); ++i) EXPECT_EQ(difference(pictures[0][i], pictures[1][i]), 0) << i;
    EXPECT_LT(triangles[1], triangles[0] * 2 / 3);
}

TEST_F(Distance, AForestTooFarToDrawTintsTheGroundAndNearGroundKeepsItsColour) {
    struct Wooded : World {
        world::Ground readGround(const core::Grid& grid) const override {
            world::Ground ground = World::readGround(grid);
            ground.canopy.assign(grid.count(), red);
            ground.canopyRadius = 2;
            return ground;
        }
    };
    settings.terrain.objectPagingMinSizeMergeFactor = 1;  // Its trees show out to 200 m.
    scene = new Scene(std::make_shared<Wooded>(), settings, options);
    root->addChild(scene);
    aim({{0, 0, 30}, {0, 100, 0}});
    settle();
    EXPECT_EQ(hueAt({0, 35, 0}), Hue::Green);
    EXPECT_EQ(hueAt({0, 500, 0}), Hue::Red);
}

TEST_F(Distance, DrawCallsFollowMaterialsAndTrianglesFollowWhatIsInSight) {
    settings.camera.viewingDistance = 300;
    world.addModel(sources::procedural::ModelMaker().make("boulder").parts);
    const auto costOf = [&](int reach, int spacing) {
        world.objects.clear();
        for (int y = -reach; y <= reach; y += spacing) {
            for (int x = -reach; x <= reach; x += spacing) world.place({.position = osg::Vec3d(x, y, 0), .scale = 3});
        }
        show({{0, 0, 30}, {0, 100, 0}});
        static_cast<void>(trianglesDrawn());
        return scene->drawn(camera());
    };
    const Drawn sparse = costOf(600, 40);
    const Drawn dense = costOf(600, 10);
    EXPECT_EQ(dense.drawCalls, sparse.drawCalls);
    EXPECT_GT(dense.triangles, 4 * sparse.triangles);
    const Drawn wide = costOf(2000, 40);
    EXPECT_EQ(wide.drawCalls, sparse.drawCalls);
    EXPECT_EQ(wide.triangles, sparse.triangles);
    EXPECT_EQ(costOf(320, 40).triangles, sparse.triangles) << "nothing is drawn past the viewing distance";
}

/// Red blocks to the north that a change of the selection brings or takes away; merged, or instanced.
struct Handover : Stage, testing::WithParamInterface<bool> {
    void plant(const core::Rect& area, double spacing, float halfSize) {
        world.addModel({box({red}, {0, 0, halfSize}, osg::Vec3f(1, 1, 1) * halfSize)});
        settings.look.windSpeed = 0;
        for (double y = area.min.y(); y < area.max.y(); y += spacing) {
            for (double x = area.min.x(); x < area.max.x(); x += spacing) {
                world.place({.position = {x, y, 0}, .sway = GetParam() ? 0 : 0.01F});
            }
        }
        open();
    }

    /// The largest step in the red that shows, as a share of the whole change.
    double worstStep(double from, double to, const std::function<void(double)>& moveTo) {
        std::vector<int> reds;
        for (int step = 0; step <= 30; ++step) {
            moveTo(std::lerp(from, to, step / 30.0));
            reds.push_back(count(settle(), Hue::Red));
        }
        const int change = std::abs(reds.back() - reds.front());
        EXPECT_GT(change, 100);
        std::adjacent_difference(reds.begin(), reds.end(), reds.begin(), [](int a, int b) { return std::abs(a - b); });
        return *std::max_element(reds.begin() + 1, reds.end()) / static_cast<double>(change);
    }
};

INSTANTIATE_TEST_SUITE_P(, Handover, testing::Bool(),
                         [](const testing::TestParamInfo<bool>& row) { return row.param ? "merged" : "instanced"; });

TEST_P(Handover, SmallObjectsFadeInAsTheirCellNearsTheActiveGrid) {
    settings.terrain.objectPagingMinSize = 1;
    plant({{10, 260}, {120, 380}}, 12, 3);
    aim({{64, 200, 60}, {64, 320, 0}});
    EXPECT_LT(worstStep(105, 135, [&](double y) { scene->setPlayer(osg::Vec3d(64, y, 0)); }), 0.2);
}

TEST_P(Handover, ObjectsThatShowOnlyInALargerChunkFadeOutBeforeItSplits) {
    // In their chunk of four cells, 400 blocks cost 24 x 4 x 25 against a benefit of 400 x 12, and so show from twice
    // as far as in its quarters: 1,040 m against 520 m. It splits 512 m from its edge.
    settings.terrain.objectPagingMergeFactor = 12;
    settings.terrain.objectPagingMinSizeMergeFactor = 1e-3;
    settings.camera.viewingDistance = 2000;
    plant({{156, 668}, {356, 868}}, 10, 3);
    scene->setPlayer(osg::Vec3d(0, -1500, 0));
    camera().setProjectionMatrixAsPerspective(15, 4.0 / 3, 1, 1e4);
    EXPECT_LT(worstStep(-120, 30, [&](double y) { aim({{256, y, 100}, {256, 768, 0}}); }), 0.3);
}

/// From too small to show, through the impostor and each mesh, to the whole model.
struct Approach : Stage, testing::WithParamInterface<const char*> {
    /// How much the worst frame changes the picture, over the mean of the frames round it.
    double worstPop(double from, double to) {
        std::vector<double> changes;
        core::Image before;
        for (double distance = from; distance > to; distance *= 0.99) {
            aim(northFrom({0, -distance, 0}));
            const core::Image picture = settle();
            if (!before.pixels.empty()) changes.push_back(difference(core::halved(picture), core::halved(before)));
            before = picture;
        }
        double worst = 0;
        for (auto change = changes.begin() + 4; change + 4 < changes.end(); ++change) {
            const double around = (std::reduce(change - 4, change + 5) - *change) / 8;
            worst = std::max(worst, *change / (around + 0.05));  // Four pixels may always flip.
        }
        return worst;
    }
};

INSTANTIATE_TEST_SUITE_P(, Approach, testing::Values("oak", "boulder", "cottage"),
                         [](const testing::TestParamInfo<const char*>& row) { return row.param; });

TEST_P(Approach, NoFrameDiffersFromTheLastByMuchMoreThanItsNeighboursDo) {
    world.addModel(sources::procedural::ModelMaker().make(GetParam()).parts);
    const osg::BoundingSpheref bound = world.models[0]->bound;
    const float scale = 10 / bound.radius();
    world.facts.lowest = world.facts.highest = -300;
    world.height = [](double, double) { return -300; };  // Out of the picture.
    // Several, a little apart, so that their edges do not cross the pixels in step.
    for (const auto& [x, z] : {std::pair{-9.0, 7.0}, {10.3, 8.1}, {-11.1, -9.7}, {8.4, -7.6}}) {
        const osg::Quat turn(x, osg::Z_AXIS);
        world.place(
            {.position = osg::Vec3d(x, 0, z) - turn * bound.center() * scale, .rotation = turn, .scale = scale});
    }
    settings.video.antialiasing = 4;
    settings.camera.viewingDistance = 560;
    settings.terrain.objectPagingMinSize = 0.03;  // It shows from 333 m.
    settings.terrain.objectPagingMinSizeMergeFactor = 1;
    settings.look.objectError = 1;
    open();
    scene->setPlayer(osg::Vec3d(1000, 0, 0));
    EXPECT_LT(worstPop(360, 25), 2.5);
}

TEST_F(Distance, TheDiskCacheGivesTheSamePictureAndCanBeTurnedOff) {
    const TempFolder folder;
    options.cacheFolder = folder.path();
    settings.camera.viewingDistance = 200;
    world.addModel(sources::procedural::ModelMaker().make("pine").parts);
    world.place({});
    const Pose pose = northFrom({0, -60, 10});
    settings.paging.diskCacheSize = 0;
    const core::Image uncached = show(pose);
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
    settings.paging.diskCacheSize = 16;
    for (int run = 0; run < 2; ++run) EXPECT_EQ(difference(show(pose), uncached), 0);
    EXPECT_FALSE(std::filesystem::is_empty(folder.path()));
}

}  // namespace
}  // namespace farshore::test
