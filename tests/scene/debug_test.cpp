#include <gmock/gmock.h>

#include "tests/scene/waterside.hpp"

namespace farshore::test {
namespace {

using testing::HasSubstr;

struct Debug : Waterside {
    Debug() {
        world = {};
        settings.camera.viewingDistance = 600;
    }

    core::Image showAs(DebugView view, const Pose& pose) {
        open();
        aim(pose);
        scene->setDebugView(view);
        return settle();
    }

    ObjectReport reportAt(double x, double y) {
        return scene->explain(camera(), scene->pick({x, y, 100}, {x, y, -1}).value()).value();
    }

    /// A grey box with a bounding radius of about 9 m.
    void placeBox(double x, double y, float scale = 1) {
        if (world.models.empty()) world.addModel({box({grey}, {0, 0, 5}, {5, 5, 5})});
        world.place({.position = {x, y, 0}, .scale = scale});
    }
};

int darkPixels(const core::Image& picture) {
    return static_cast<int>(std::ranges::count_if(picture.pixels, [](core::Rgba one) { return brightness(one) < 25; }));
}

TEST_F(Debug, EachViewChangesThePictureAndNoneRestoresIt) {
    world = hills();
    world.facts.seaLevel = 25;
    const core::Image plain = show(overHills);
    scene->setClockSpeed(0);
    for (const DebugViewInfo& info : debugViews().subspan(1)) {
        scene->setDebugView(info.view);
        EXPECT_EQ(scene->debugView(), info.view);
        EXPECT_GT(difference(settle(), plain), 0.2) << info.name;
    }
    scene->setDebugView(DebugView::None);
    EXPECT_EQ(difference(settle(), plain), 0);
}

TEST_F(Debug, BordersLieOnTheEdgesOfCells) {
    showAs(DebugView::Borders, above(64, 64, 170));
    for (const osg::Vec3d& border : {osg::Vec3d(0, 30, 0), {30, 128, 0}}) EXPECT_EQ(hueAt(border), Hue::Yellow);
    EXPECT_EQ(hueAt({30, 30, 0}), Hue::Green);
}

TEST_F(Debug, CompositeMapsAreOrangeAndRealLayersBlue) {
    showAs(DebugView::Composite, northFrom({64, 64, 40}));
    const core::Rgba near = colorAt({70, 150, 0});
    const core::Rgba far = colorAt({70, 420, 0});
    EXPECT_GT(near.b, 2 * near.r);
    EXPECT_GT(far.r, 2 * far.b);
}

TEST_F(Debug, OverdrawCountsTheLayersOverAPixel) {
    std::vector<world::Part> cards;
    for (const float up : {5.F, 10.F, 15.F}) cards.push_back(card({grey}, {0, 0, up}, {20, 0, 0}, {0, 20, 0}));
    world.addModel(std::move(cards));
    world.place({.position = {64, 64, 0}});
    showAs(DebugView::Overdraw, above(64, 64, 170));
    frame();  // The counts start again.
    EXPECT_EQ(hueAt({20, 30, 0}), Hue::Blue);
    EXPECT_EQ(hueAt({60, 66, 15}), Hue::Green) << "the ground and three cards";
}

TEST_F(Debug, AWireframeHasTheEdgesOfMeshes) {
    options.parts.terrain = false;
    placeBox(64, 64, 5);
    EXPECT_EQ(darkPixels(show(above(64, 64, 170))), 0);
    const int side = 43;  // Of its top: 50 m from 120 m.
    EXPECT_NEAR(darkPixels(showAs(DebugView::Wireframe, above(64, 64, 170))), 5 * side, side);
}

TEST_F(Debug, CollisionShowsAModelsOwnSolidInItsPlaceAndFollowsEdits) {
    options.parts.terrain = false;
    auto model = std::make_shared<world::Model>("", std::vector{box({blue}, {0, 0, 5}, {5, 5, 5})});
    model->collision = {{{10, -10, 1}, {40, -10, 1}, {10, 30, 1}}};
    world.models.push_back(model);
    world.place({.position = {64, 64, 0}});
    showAs(DebugView::Collision, above(64, 64, 100));
    EXPECT_EQ(hueAt({64, 64, 10}), Hue::Background);
    EXPECT_NE(hueAt({82, 64, 1}), Hue::Background);

    EXPECT_TRUE(reportAt(64, 64).isShown) << "the report is of the world, and not of this view";

    scene->remove(world.objects.front().id);
    EXPECT_EQ(count(settle(), Hue::Background), pixels);
}

TEST_F(Debug, AFrozenCameraSeesWhatItHadCulled) {
    placeBox(64, 200, 2);
    placeBox(64, -70, 2);
    show(northFrom({64, 64, 10}));
    scene->setFrozen(true);
    aim(above(64, 64, 400));
    frame();
    EXPECT_EQ(hueAt({64, 200, 20}), Hue::Other);
    EXPECT_EQ(hueAt({64, 150, 0}), Hue::Green);
    EXPECT_EQ(hueAt({64, -70, 20}), Hue::Background);

    scene->setFrozen(false);
    settle();
    EXPECT_EQ(hueAt({64, -70, 20}), Hue::Other);
}

TEST_F(Debug, AReportGivesTheSpecifiedCostAndBenefitAndTheKeyThatDecided) {
    placeBox(64, 100);
    placeBox(70, 120);
    placeBox(64, 450, 0.3F);
    placeBox(100, 450, 0.01F);
    settings.terrain.objectPagingMinSize = 0.005;
    show(northFrom({64, 64, 150}));
    scene->load(camera(), Reach::AllRound);
    EXPECT_FALSE(scene->explain(camera(), scene->pick({0, 0, 9}, {0, 0, -1}).value()));

    const ObjectReport near = reportAt(64, 100);
    EXPECT_EQ(near.chunkCells, 1);
    EXPECT_EQ(near.cost, 24);
    EXPECT_EQ(near.benefit, 2 * 250);
    EXPECT_TRUE(near.isShown && near.isBatched);
    EXPECT_THAT(near.whyShown, HasSubstr("active grid"));
    EXPECT_THAT(near.whyBatched, HasSubstr("merged"));
    EXPECT_TRUE(reportAt(64, 450).isShown);
    EXPECT_FALSE(reportAt(100, 450).isShown);
    EXPECT_THAT(reportAt(100, 450).whyShown, HasSubstr("object paging min size"));

    settings.terrain.objectPagingMergeFactor = 1;
    scene->setSettings(settings);
    scene->load(camera(), Reach::AllRound);
    EXPECT_FALSE(reportAt(64, 100).isBatched);
    EXPECT_THAT(reportAt(64, 100).whyBatched, HasSubstr("merge factor"));
}

}  // namespace
}  // namespace farshore::test
