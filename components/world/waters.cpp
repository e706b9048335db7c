#include "components/world/waters.hpp"

#include <stdexcept>

#include "components/world/course.hpp"

namespace farshore::world {
namespace {

void validate(const River& river) {
    const auto refuse = [&](const char* cause) { return std::invalid_argument("the river \"" + river.name + cause); };
    if (!(river.width > 0 && std::isfinite(river.width))) throw refuse("\" needs a finite width above 0");
    if (!std::isfinite(river.speed)) throw refuse("\" needs a finite speed");
    if (river.line.size() < 2) throw refuse("\" needs at least two points");
    for (const osg::Vec3d& point : river.line) {
        if (!std::isfinite(point.length2())) throw refuse("\" has a point that is not finite");
    }
}

void keepHighest(std::optional<StillWater>& highest, const StillWater& water) {
    if (!highest || water.level > highest->level) highest = water;
}

std::optional<StillWater> seaAt(std::optional<double> level) {
    return level.transform([](double height) { return StillWater{StillWater::Kind::Sea, height, {}}; });
}

}  // namespace

struct Waters::Shapes {
    explicit Shapes(const WorldInfo& world) : rivers(world.rivers) {
        std::vector<core::Rect> boxes;
        for (const Lake& lake : world.lakes) boxes.push_back(lakes.emplace_back(lake, world.unitsPerMetre).grid.area());
        lakeTree = BoxTree(boxes);
        boxes.clear();
        for (const River& river : rivers) {
            validate(river);
            boxes.push_back(courses.emplace_back(river.line, river.width * riverOverlap / 2).bounds());
        }
        riverTree = BoxTree(boxes);
    }

    void addLake(std::size_t lake, double level, const osg::Vec2d& point, std::optional<StillWater>& highest) const {
        if (lakes[lake].inside(point) >= -lakes[lake].margin) keepHighest(highest, {StillWater::Kind::Lake, level, {}});
    }

    void addRiver(std::size_t river, const osg::Vec2d& point, std::optional<StillWater>& highest) const {
        if (const auto foot = courses[river].nearest(point)) {
            keepHighest(highest,
                        {StillWater::Kind::River, foot->level, courses[river].direction(*foot) * rivers[river].speed});
        }
    }

    std::vector<LakeShape> lakes;
    std::vector<River> rivers;
    std::vector<Course> courses;
    BoxTree lakeTree;
    BoxTree riverTree;
};

Waters::Waters(const WorldInfo& world) : seaLevel(world.seaLevel), shapes_(std::make_shared<const Shapes>(world)) {
    for (const Lake& lake : world.lakes) lakeLevels.push_back(lake.level);
}

std::optional<StillWater> Waters::at(const osg::Vec2d& point) const {
    std::optional<StillWater> highest = seaAt(seaLevel);
    shapes_->lakeTree.forEachTouching({point, point}, [&](std::size_t lake, const core::Rect&) {
        shapes_->addLake(lake, lakeLevels.at(lake), point, highest);
    });
    shapes_->riverTree.forEachTouching(
        {point, point}, [&](std::size_t river, const core::Rect&) { shapes_->addRiver(river, point, highest); });
    return highest;
}

std::vector<std::optional<StillWater>> Waters::over(const core::Grid& grid) const {
    std::vector<std::optional<StillWater>> highest(grid.count(), seaAt(seaLevel));
    shapes_->lakeTree.forEachTouching(grid.area(), [&](std::size_t lake, const core::Rect& box) {
        forEachPointIn(grid, box, [&, level = lakeLevels.at(lake)](int column, int row) {
            shapes_->addLake(lake, level, grid.point(column, row), highest[grid.index(column, row)]);
        });
    });
    shapes_->riverTree.forEachTouching(grid.area(), [&](std::size_t river, const core::Rect&) {
        for (const auto& [column, row] : shapes_->courses[river].pointsNear(grid))
            shapes_->addRiver(river, grid.point(column, row), highest[grid.index(column, row)]);
    });
    return highest;
}

std::span<const LakeShape> Waters::lakeShapes() const {
    return shapes_->lakes;
}

std::span<const River> Waters::rivers() const {
    return shapes_->rivers;
}

}  // namespace farshore::world
