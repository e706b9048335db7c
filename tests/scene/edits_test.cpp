#include "components/core/random.hpp"
#include "tests/scene/stage.hpp"

namespace farshore::test {
namespace {

/// 5,000 red squares on a lattice, 4 m wide and 8 m apart: merged, or instanced.
struct Edits : Stage, testing::WithParamInterface<bool> {
    Edits() {
        settings.camera.viewingDistance = 250;
        settings.terrain.objectPagingMergeFactor = GetParam() ? 1000 : 0.001;
        for (const core::Rgba color : {red, blue}) world.addModel({card({color}, {0, 0, 1}, {2, 0, 0}, {0, 2, 0})});
        for (int y = 0; y < 50; ++y) {
            for (int x = 0; x < 100; ++x) world.place({.position = {8.0 * x - 400, 8.0 * y - 200, 0}});
        }
        for (world::Object& object : world.objects) object.id = core::hash(object.id + 1);
        middle = world.objects[25 * 100 + 50];
    }

    /// The next frame, with no wait.
    Hue next(const osg::Vec3d& point) {
        frame();
        return hueAt(point + osg::Z_AXIS);
    }

    const Pose overMiddle = above(0, 0, 30);
    world::Object middle;
};

INSTANTIATE_TEST_SUITE_P(, Edits, testing::Bool(),
                         [](const testing::TestParamInfo<bool>& row) { return row.param ? "Merged" : "Instanced"; });

TEST_P(Edits, ADisabledObjectIsGoneNextFrameWithNoRebuildAndStaysGoneAfterEviction) {
    const std::size_t objects = select(overMiddle).objects;
    while (scene->paging().building + scene->paging().uploading > 0) startFrame();
    const std::size_t builds = scene->paging().builds;
    EXPECT_EQ(next({}), Hue::Red);
    scene->setEnabled(middle.id, false);
    EXPECT_EQ(next({}), Hue::Green);
    EXPECT_EQ(hueAt({8, 0, 1}), Hue::Red);
    EXPECT_EQ(scene->selected(camera()).objects, objects - 1);
    EXPECT_EQ(scene->paging().builds + scene->paging().building, builds);

    aim(above(1900, 1900, 30));
    for (int i = 0; i < 310; ++i) scene->load(camera());
    aim(overMiddle);
    frame();
    EXPECT_FALSE(scene->drawn(camera()).ready) << "its chunk was evicted";
    settle();
    EXPECT_EQ(hueAt({0, 0, 1}), Hue::Green);
    scene->setEnabled(middle.id, true);
    EXPECT_EQ(next({}), Hue::Red);
}

TEST_P(Edits, AnObjectMovesIsRemovedAndIsAddedInTheNextFrame) {
    show(overMiddle);
    for (const osg::Vec3d& to : {osg::Vec3d(4, 4, 0), {-4, -4, 0}}) {  // In two cells.
        middle.position = to;
        scene->place(middle);
        EXPECT_EQ(next(to), Hue::Red);
        EXPECT_EQ(hueAt({0, 0, 1}), Hue::Green);
        EXPECT_EQ(hueAt(osg::Z_AXIS - to), Hue::Green);
    }
    scene->remove(middle.id);
    scene->setEnabled(middle.id, true);
    EXPECT_EQ(next(middle.position), Hue::Green);
    scene->place({.id = 7, .position = {4, -4, 0}});
    EXPECT_EQ(next({4, -4, 0}), Hue::Red);
    scene->setEnabled(7, false);
    EXPECT_EQ(next({4, -4, 0}), Hue::Green);
}

TEST_P(Edits, ANewModelIsAwaitedAndEditsCarryOverToAnotherContext) {
    show(overMiddle);
    middle.model = 1;
    scene->place(middle);
    settle();
    EXPECT_EQ(hueAt({0, 0, 1}), Hue::Blue);
    closeWindow();
    aim(overMiddle);
    settle();
    EXPECT_EQ(hueAt({0, 0, 1}), Hue::Blue);
    middle.scale = 0;
    EXPECT_THROW(scene->place(middle), std::invalid_argument);
}

TEST_P(Edits, ThousandsGoAndComeBack) {
    const core::Image before = show(overMiddle);
    for (const bool enabled : {false, true}) {
        for (const world::Object& object : world.objects) scene->setEnabled(object.id, enabled);
        EXPECT_EQ(count(frame(), Hue::Red), enabled ? count(before, Hue::Red) : 0);
    }
}

TEST_P(Edits, PickingGivesTheIdWhetherOrNotItIsDrawn) {
    show(overMiddle);
    const auto idAt = [&](double x, double y) {
        const std::optional<world::Object> object =
            scene->pick({0, 0, 30}, osg::Vec3d(x, y, -29) * 2 + osg::Vec3d(0, 0, 30)).value().object;
        return object ? object->id : 0;
    };
    EXPECT_EQ(idAt(1, 1), middle.id);
    EXPECT_EQ(idAt(-400, -200), world.objects.front().id) << "beyond the viewing distance";
    middle.position = {4, 4, 0};
    scene->place(middle);
    EXPECT_EQ(idAt(1, 1), 0U);
    EXPECT_EQ(idAt(4, 4), middle.id);
}

}  // namespace
}  // namespace farshore::test
