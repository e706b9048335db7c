#include "components/scene/destinations.hpp"

#include <gmock/gmock.h>

namespace farshore::scene {
namespace {

using Kind = Destination::Kind;
using testing::UnorderedElementsAre;

/// Each destination is known by its eye's x, and its entrance is that far east of the origin.
struct Preloading : testing::Test {
    std::shared_ptr<const Destination> ask(double x, Kind kind = Kind::Door) {
        if (!destinations) destinations.emplace(settings);
        auto destination = std::make_shared<const Destination>(Destination{{x, 0, 0}, kind, osg::Vec3d(x, 0, 0)});
        destinations->request(destination);
        return destination;
    }

    std::vector<double> heldAt(double playerX, double seconds = 0) {
        dropped = destinations->review(osg::Vec3d(playerX, 0, 0), seconds).size();
        std::vector<double> held;
        for (const Destinations::Held& one : destinations->held()) held.push_back(one.eye.x());
        return held;
    }

    settings::Cells settings;
    std::optional<Destinations> destinations;
    std::size_t dropped = 0;
};

TEST_F(Preloading, EachKindFollowsItsKeyAndACertainOneNone) {
    settings.preloadCellCacheMax = 100;
    const auto held = [&] {
        destinations.reset();
        const std::array kept{ask(1), ask(2, Kind::Travel), ask(3, Kind::Certain)};
        return heldAt(0);
    };
    EXPECT_THAT(held(), UnorderedElementsAre(1, 3));
    settings.preloadFastTravel = true;
    settings.preloadDoors = false;
    EXPECT_THAT(held(), UnorderedElementsAre(2, 3));
    settings.preloadEnabled = false;
    EXPECT_THAT(held(), UnorderedElementsAre(3));
}

TEST_F(Preloading, OnlyEntrancesWithinThePreloadDistanceCount) {
    const std::array kept{ask(999), ask(1001)};
    EXPECT_THAT(heldAt(0), UnorderedElementsAre(999));
    EXPECT_THAT(heldAt(1), UnorderedElementsAre(999, 1001));
}

TEST_F(Preloading, TheCacheMaxHoldsTheNearestAtNineCellsEach) {
    const std::array kept{ask(100), ask(200), ask(300)};
    EXPECT_THAT(heldAt(0), UnorderedElementsAre(100, 200));
    EXPECT_THAT(heldAt(400), UnorderedElementsAre(200, 300));
    EXPECT_EQ(dropped, 1U);
    EXPECT_NE(destinations->held()[0].view, destinations->held()[1].view);
}

TEST_F(Preloading, WhatIsNoLongerWantedGoesAfterTheExpiryDelayDownToTheCacheMin) {
    auto first = ask(100);
    auto second = ask(200);
    EXPECT_EQ(heldAt(0, 10).size(), 2U);
    first.reset();
    EXPECT_EQ(heldAt(0, 11).size(), 2U);
    second.reset();
    EXPECT_EQ(heldAt(0, 14.9).size(), 2U);
    EXPECT_THAT(heldAt(0, 15), UnorderedElementsAre(200));
    EXPECT_THAT(heldAt(0, 1000), UnorderedElementsAre(200));
}

}  // namespace
}  // namespace farshore::scene
