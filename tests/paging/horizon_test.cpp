#include "components/render/horizon.hpp"

#include <osg/Vec2d>

#include "tests/support/property.hpp"

namespace farshore::render {
namespace {

using test::pick;

TEST(Horizon, AWallHidesWhatIsBehindItAndLowerAndNothingElse) {
    Horizon horizon(10);
    horizon.addWall({-100, 100}, {100, 100}, {60, 60, 60, 60, 60, 60, 60, 60}, -10);  // It rises 1 in 2 to the north.
    horizon.close();
    EXPECT_TRUE(horizon.hides({0, 400}, 20, 150));
    EXPECT_FALSE(horizon.hides({0, 400}, 20, 200)) << "it stands above the wall";
    EXPECT_FALSE(horizon.hides({0, 90}, 5, -10)) << "it is in front";
    EXPECT_FALSE(horizon.hides({400, 400}, 20, 0)) << "it reaches past the end";
    EXPECT_FALSE(horizon.hides({0, -400}, 20, 0));
    EXPECT_FALSE(Horizon().hides({0, 400}, 20, -1000));
}

RC_GTEST_PROP(Horizon, EverySightLineToWhatItHidesPassesUnderTheWall, ()) {
    const osg::Vec2f from = osg::Vec2d(pick(-500, 500), pick(-500, 500) + 0.5);
    const osg::Vec2f along = osg::Vec2d(pick(-600, 600) + 0.5, pick(-600, 600));
    Horizon::Heights heights{};
    for (float& height : heights) height = static_cast<float>(pick(-60, 100));
    Horizon horizon(8);
    horizon.addWall(from, from + along, heights, 0);
    horizon.close();

    for (int i = 0; i < 100; ++i) {
        const osg::Vec2f centre = (from + along * (pick(-10, 110) / 100.0F)) * (pick(50, 400) / 100.0F);
        const auto radius = static_cast<float>(pick(1, 30));
        const auto top = static_cast<float>(pick(-200, 200));
        if (!horizon.hides(centre, radius, top)) continue;
        for (float angle = 0; angle < 6.28F; angle += 0.2F) {
            const osg::Vec2f point = centre + osg::Vec2f(std::cos(angle), std::sin(angle)) * radius;
            const auto cross = [](const osg::Vec2f& a, const osg::Vec2f& b) { return a.x() * b.y() - a.y() * b.x(); };
            const float onSight = cross(from, along) / cross(point, along);
            const float onWall = cross(from, point) / cross(point, along);
            RC_ASSERT(onSight > 0 && onSight < 1 && onWall >= 0 && onWall < 1);
            RC_ASSERT(top * onSight < heights.at(static_cast<std::size_t>(onWall * 8)));
        }
    }
}

}  // namespace
}  // namespace farshore::render
