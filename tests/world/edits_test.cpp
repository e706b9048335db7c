#include "components/world/edits.hpp"

#include <map>
#include <mutex>
#include <set>
#include <thread>

#include <gtest/gtest.h>

#include "components/core/random.hpp"

namespace farshore::world {
namespace {

using Fate = ObjectEdit::Fate;
using Expected = std::map<ObjectId, ObjectEdit>;

struct Search {
    std::multiset<ObjectId> found;
    int clusters = 0;  ///< That it was asked about.
};

Search search(const ObjectEditTree& edits, const osg::BoundingBoxd& box) {
    Search result;
    const auto matters = [&](const ObjectEditTree::Cluster& cluster) {
        ++result.clusters;
        return box.intersects(cluster.origins);
    };
    edits.forEachPlaced(matters, [&](const Object& object) { result.found.insert(object.id); });
    return result;
}

void expectSame(const ObjectEditTree& edits, const Expected& expected) {
    const auto fields = [](const ObjectEdit& edit) {
        return std::tuple(edit.fate, edit.enabled, edit.placed.model, edit.placed.position);
    };
    const osg::BoundingBoxd box(-30, -70, -1, 60, 20, 1);
    std::multiset<ObjectId> inBox;
    for (const auto& [id, edit] : expected) {
        EXPECT_TRUE(fields(edits.of(id)) == fields(edit)) << id;
        if (edit.showsPlaced() && box.contains(edit.placed.position)) inBox.insert(id);
    }
    EXPECT_EQ(search(edits, box).found, inBox);
    Expected left = expected;
    edits.forEach([&](ObjectId id, const ObjectEdit&) { EXPECT_EQ(left.erase(id), 1U); });
    EXPECT_TRUE(left.empty());
}

TEST(ObjectEditTree, EachCopyKeepsWhatWasSetBeforeIt) {
    core::Random random(1);
    ObjectEditTree edits;
    Expected expected;
    std::vector<std::pair<ObjectEditTree, Expected>> copies;
    for (int step = 0; step < 5000; ++step) {
        const ObjectId id = random.bits() % 300;
        ObjectEdit& edit = expected[id];
        edit.fate = random.unit() < 0.8F ? Fate::Placed : Fate::Removed;
        edit.enabled = random.unit() < 0.9F;
        edit.placed.id = id;
        if (random.unit() < 0.2F) edit.placed.model = random.bits() % 4;
        edit.placed.position += osg::Vec3d(random.between(-20, 20), random.between(-20, 20), 0);
        edits.set(id, edit);
        if (step % 100 == 0) copies.emplace_back(edits, expected);
    }
    for (const auto& [copy, then] : copies) expectSame(copy, then);
    EXPECT_FALSE(edits.of(300).hidesOriginal());
}

TEST(ObjectEditTree, AnotherThreadReadsItsCopyWhileTheOriginalChanges) {
    constexpr ObjectId count = 50;
    core::Random random(1);
    ObjectEditTree edits;
    std::mutex mutex;
    const auto move = [&](ObjectId id) {
        const std::scoped_lock lock(mutex);
        edits.set(id, {Fate::Placed, true, {id, 0, {random.between(0, 500), random.between(0, 500), 0}}});
    };
    for (ObjectId id = 0; id < count; ++id) move(id);
    const std::jthread game([&](const std::stop_token& stop) {
        for (ObjectId id = 0; !stop.stop_requested(); ++id) move(id % count);
    });
    const auto copy = [&] {
        const std::scoped_lock lock(mutex);
        return edits;
    };
    for (int round = 0; round < 2000; ++round) ASSERT_EQ(search(copy(), {0, 0, 0, 500, 500, 0}).found.size(), count);
}

TEST(ObjectEditTree, ASearchOfOnePlaceAsksAboutFewOfTenThousandObjects) {
    ObjectEditTree edits;
    for (ObjectId id = 0; id < 10'000; ++id) {
        const auto [row, column] = std::div(static_cast<int>(id), 100);
        edits.set(id, {Fate::Placed, true, {id, static_cast<ModelId>(id % 3), {20.0 * column, 20.0 * row, 0}}});
    }
    const Search result = search(edits, {999, 499, -1, 1001, 501, 1});
    EXPECT_EQ(result.found, std::multiset<ObjectId>{2550});
    EXPECT_LT(result.clusters, 500);
}

TEST(ObjectEditTree, ObjectsMayBeAnyDistanceOut) {
    ObjectEditTree edits;
    edits.set(1, {Fate::Placed, true, {.id = 1, .position{1e150, -1e150, 0}}});
    edits.set(2, {Fate::Placed, true, {.id = 2, .position{-1e150, 1e150, 0}}});
    EXPECT_EQ(search(edits, {0, -1e151, -1, 1e151, 0, 1}).found, std::multiset<ObjectId>{1});
}

}  // namespace
}  // namespace farshore::world
