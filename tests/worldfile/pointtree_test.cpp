#include "components/sources/worldfile/pointtree.hpp"

#include <future>

#include <gmock/gmock.h>

#include "components/core/random.hpp"

namespace farshore::sources::worldfile {
namespace {

struct Item {
    osg::Vec2d point;
    int number;
};

/// On whole numbers, so that many share a point or lie on an area's edge.
std::vector<Item> someItems() {
    core::Random random(1);
    std::vector<Item> items;
    for (int number = 0; number < 5000; ++number)
        items.push_back({{std::floor(random.between(0, 50)), std::floor(random.between(0, 20))}, number});
    return items;
}

std::vector<int> numbersIn(const PointTree<Item>& tree, const core::Rect& area) {
    std::vector<int> numbers;
    static_cast<void>(tree.any(area, [&numbers](const Item& item) {
        numbers.push_back(item.number);
        return false;
    }));
    return numbers;
}

TEST(PointTree, ItFindsWhatIsInAnAreaOrOnItsEdge) {
    const PointTree tree(someItems());
    for (const core::Rect area : {core::Rect{{3, 4}, {17, 9}}, {{49, 19}, {49, 19}}, {{-9, -9}, {-1, 99}}}) {
        std::vector<int> expected;
        for (const auto& [point, number] : someItems()) {
            if (area.grown(0.5).contains(point)) expected.push_back(number);
        }
        std::vector<int> found = numbersIn(tree, area);
        std::ranges::sort(found);
        EXPECT_EQ(found, expected);
    }
    EXPECT_THAT(numbersIn(PointTree<Item>(), core::Rect().grown(1)), testing::IsEmpty());
}

TEST(PointTree, TheOrderDoesNotDependOnOtherQueriesOrThreads) {
    const core::Rect area{{10, 2}, {40, 15}};
    const PointTree busy(someItems());
    const auto other = std::async(std::launch::async, [&busy] { return numbersIn(busy, {{30, 0}, {50, 20}}); });
    EXPECT_EQ(numbersIn(busy, area), numbersIn(PointTree(someItems()), area));
}

}  // namespace
}  // namespace farshore::sources::worldfile
