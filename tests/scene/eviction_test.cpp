#include "tests/levels/shapes.hpp"
#include "tests/scene/stage.hpp"

namespace farshore::test {
namespace {

/// Places far apart, each with a model of its own whose texture takes 5.3 MiB. They are red and blue by turns.
struct Eviction : Stage {
    static constexpr int places = 20;
    static constexpr std::size_t budget = 64 << 20;

    Eviction() {
        settings.camera.viewingDistance = 100;
        settings.paging.memoryBudget = budget >> 20;
        for (int place = 0; place < places; ++place) {
            const auto texture = std::make_shared<core::Image>(1024, 1024, place % 2 == 0 ? red : blue);
            world::Part part = ball(4 + place % 3, {.texture = texture});
            world.place({.model = world.addModel({part}), .position = {at(place), 1}, .scale = 3});
        }
    }

    static osg::Vec2d at(int place) {
        const int row = place / 5;
        return {place % 5 * 900 - 1800.0, row * 900 - 1800.0};
    }

    Hue visit(int place, double altitude) {
        aim(above(at(place).x(), at(place).y(), altitude));
        for (int round = 0; round < 310; ++round) scene->load(camera());  // Until the last place's pages have gone.
        settle();
        return hueAt({at(place), 1});
    }
};

TEST_F(Eviction, ATourOfMoreModelsThanFitStaysWithinTheBudgetAndShowsEach) {
    open();
    for (int stop = 0; stop < places + 3; ++stop) {
        const int place = stop % places;
        const bool asImpostor = stop / 2 % 2 == 0;
        EXPECT_EQ(visit(place, asImpostor ? 70 : 15), place % 2 == 0 ? Hue::Red : Hue::Blue) << stop;
        EXPECT_LE(scene->paging().bytes, budget) << stop;
    }
}

}  // namespace
}  // namespace farshore::test
