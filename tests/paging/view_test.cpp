#include <cmath>

#include <gtest/gtest.h>

#include "components/look/day.hpp"
#include "components/look/sky.hpp"
#include "components/render/viewpoint.hpp"

namespace farshore {
namespace {

const osg::Vec3d eye(1e6, -2e6, 30);
const osg::Matrixd lookingNorth = osg::Matrixd::lookAt(eye, eye + osg::Vec3d(0, 1, 0), {0, 0, 1});
/// At a distance d it shows d up and down, and 2 d to each side.
const osg::Matrixd wide = osg::Matrixd::perspective(90, 2, 10, 20);

bool seesCube(const render::Viewpoint& view, const osg::Vec3d& fromEye, double half = 1) {
    const osg::Vec3d reach(half, half, half);
    return view.sees({eye + fromEye - reach, eye + fromEye + reach});
}

TEST(Viewpoint, SeesWhatTheFrustumsSidesHoldAtAnyDepth) {
    const render::Viewpoint view(lookingNorth, wide, 1000, 500, 0.5, 5000);
    EXPECT_LT((view.eye - eye).length(), 1e-6);
    EXPECT_NEAR(view.pixelsPerRadian, 250, 1e-9);
    for (const double way : {-1, 1}) {
        EXPECT_TRUE(seesCube(view, {202 * way, 100, 0}));
        EXPECT_FALSE(seesCube(view, {204 * way, 100, 0}));
        EXPECT_TRUE(seesCube(view, {0, 100, 101.5 * way}));
        EXPECT_FALSE(seesCube(view, {0, 100, 102.5 * way}));
    }
    EXPECT_TRUE(seesCube(view, {0, 0, 0}));
    EXPECT_TRUE(seesCube(view, {0, 1e7, 0}));
    EXPECT_FALSE(seesCube(view, {0, -10, 0}));
}

TEST(Viewpoint, DepthIsTheNearClipOverTheDistanceHoweverTheHostScalesTheWorld) {
    for (const double scale : {1.0, 0.01}) {
        const render::Viewpoint view(lookingNorth * osg::Matrixd::scale(scale, scale, scale), wide, 1000, 500, 0.5,
                                     5e3);
        for (const double distance : {0.5, 100.0, 2e5}) {
            const osg::Vec3d clip = osg::Vec3d(distance, distance, -distance) * view.toClip;
            EXPECT_LT((clip - osg::Vec3d(0.5, -1, 0.5 / distance)).length(), 1e-9);
        }
    }
}

TEST(Viewpoint, AnOrthographicViewIsABoxWhoseDepthEndsAtTheViewingDistance) {
    const render::Viewpoint view(lookingNorth, osg::Matrixd::ortho(-50, 150, -50, 50, 1, 2), 1000, 500, 0.5, 5000);
    EXPECT_TRUE(seesCube(view, {150, 4000, 0}));
    EXPECT_FALSE(seesCube(view, {152, 4000, 0}));
    EXPECT_FALSE(seesCube(view, {-52, 10, 0}));
    EXPECT_LT((osg::Vec3d(150, 5000, 50) * view.toClip - osg::Vec3d(1, 1, 0)).length(), 1e-9);
    EXPECT_GT((osg::Vec3d(0, 4000, 0) * view.toClip).z(), 0);
}

TEST(Viewpoint, TheDistanceToABoxIsToItsNearestPoint) {
    const osg::BoundingBoxd box(0, 0, 0, 10, 10, 10);
    EXPECT_EQ(render::distance({5, 5, 5}, box), 0);
    EXPECT_EQ(render::distance({5, 17, 5}, box), 7);
    EXPECT_EQ(render::distance({-3, 14, 22}, box), 13);
}

TEST(Daylight, NeverJumpsEvenWhereTheMoonTakesOver) {
    const settings::Look modern;
    for (int step = 0; step < 24 * 360; ++step) {
        const look::TimeOfDay before(modern, step / 360.0);
        const look::TimeOfDay after(modern, (step + 1) / 360.0);
        ASSERT_LT((after.direct - before.direct).length(), 0.03) << step;
        ASSERT_LT((after.ambient - before.ambient).length(), 0.01) << step;
        ASSERT_LT((after.towardsSun - before.towardsSun).length(), 0.01) << step;
    }
}

TEST(Fog, RunsFromHalfTheViewingDistanceUnlessSetAndNeverEndsBeyondIt) {
    settings::Settings settings{.camera = {.viewingDistance = 50'000}};
    EXPECT_EQ(look::fogRange(settings).start, 25'000);
    EXPECT_EQ(look::fogRange(settings).end, 50'000);

    settings.fog = {.useDistantFog = true, .distantLandFogStart = 16'384, .distantLandFogEnd = 40'960};
    EXPECT_EQ(look::fogRange(settings).start, 16'384);
    EXPECT_EQ(look::fogRange(settings).end, 40'960);

    settings.camera.viewingDistance = 7168;
    EXPECT_EQ(look::fogRange(settings).end, 7168);
    EXPECT_LT(look::fogRange(settings).start, 7168);
}

}  // namespace
}  // namespace farshore
