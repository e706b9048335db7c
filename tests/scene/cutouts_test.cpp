#include "tests/scene/stage.hpp"

namespace farshore::test {
namespace {

/// A level mat of leaves, each under two pixels wide from 100 m up, and so splatted on every driver. Each leaf's west
/// half is red, and its east half clear.
struct SmallLeaves : Stage {
    void lay(bool isTwoSided, float side) {
        const world::Material leaf{.texture = std::make_shared<core::Image>(halves(red, {200, 0, 0, 0})),
                                   .alpha = world::Alpha::CutOut,
                                   .twoSided = isTwoSided,
                                   .unlit = true};  // Which rules out an impostor.
        world::Part mat{std::make_shared<world::Material>(leaf)};
        for (int row = -25; row < 25; ++row) {
            for (int column = -25; column < 25; ++column) {
                const world::Part one = card(leaf, osg::Vec3d(column, row, 2), {0.4F, 0, 0}, {0, 0.4F * side, 0});
                for (const std::uint32_t index : one.indices) mat.indices.push_back(mat.vertices.size() + index);
                mat.vertices.append_range(one.vertices);
            }
        }
        world = {};
        world.addModel({mat});
        world.place({});
    }

    const Pose pose = above(0.3, 0.2, 100);
};

TEST_F(SmallLeaves, CoverThePixelsThatARasteriserWould) {
    lay(false, 1);
    const core::Image splatted = show(pose);
    settings.look.objectError = 0;
    const core::Image rasterised = show(pose);
    EXPECT_GT(count(rasterised, Hue::Red), 500);
    int unlike = 0;
    for (int i = 0; i < pixels; ++i) unlike += hueOf(splatted.pixels[i]) != hueOf(rasterised.pixels[i]) ? 1 : 0;
    EXPECT_LT(unlike, count(rasterised, Hue::Red) / 20);
}

TEST_F(SmallLeaves, ShowTheirBacksOnlyIfTwoSided) {
    lay(false, -1);
    EXPECT_EQ(count(show(pose), Hue::Red), 0);
    lay(true, -1);
    EXPECT_GT(count(show(pose), Hue::Red), 500);
}

}  // namespace
}  // namespace farshore::test
