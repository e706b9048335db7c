#include "components/physics/hull.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>

#include <BulletCollision/CollisionShapes/btCollisionShape.h>

#include "components/physics/stage.hpp"

namespace farshore::physics {
namespace {

constexpr int cellsAcross = Hull::cellsAcross;
constexpr int raysAcrossCell = 4;

/// The height at which an upright ray first meets the shape.
std::optional<double> meet(const btCollisionShape& shape, const osg::Vec2d& point, double from, double to) {
    const btTransform start(btMatrix3x3::getIdentity(), narrowed({point, from}));
    const btTransform end(btMatrix3x3::getIdentity(), narrowed({point, to}));
    btCollisionObject unused;
    btCollisionWorld::ClosestRayResultCallback hit(start.getOrigin(), end.getOrigin());
    btCollisionWorld::rayTestSingle(start, end, &unused, &shape, btTransform::getIdentity(), hit);
    return hit.hasHit() ? std::optional<double>(hit.m_hitPointWorld.z()) : std::nullopt;
}

/// The cells over one another at a column and a row. Each centre is still multiplied by its volume.
std::array<Hull::Cell, cellsAcross> measureStack(const btCollisionShape& shape, const Hull& hull, int column, int row) {
    const osg::Vec3d& size = hull.cellSize;
    const double area = size.x() * size.y() / (raysAcrossCell * raysAcrossCell);
    const double below = hull.box.zMin() - size.z();
    const double above = hull.box.zMax() + size.z();
    std::array<Hull::Cell, cellsAcross> stack;
    for (int ray = 0; ray < raysAcrossCell * raysAcrossCell; ++ray) {
        const auto [north, east] = std::div(ray, raysAcrossCell);
        const osg::Vec2d point(hull.box.xMin() + (column + (east + 0.5) / raysAcrossCell) * size.x(),
                               hull.box.yMin() + (row + (north + 0.5) / raysAcrossCell) * size.y());
        const auto bottom = meet(shape, point, below, above);
        const auto top = meet(shape, point, above, below);
        for (int layer = 0; bottom && top && layer < cellsAcross; ++layer) {
            const double low = std::max(*bottom, hull.box.zMin() + layer * size.z());
            const double high = std::min(*top, hull.box.zMin() + (layer + 1) * size.z());
            const double volume = area * std::max(high - low, 0.0);
            stack[layer].centre += osg::Vec3d(point, (low + high) / 2) * volume;
            stack[layer].volume += volume;
        }
    }
    return stack;
}

}  // namespace

Hull::Hull(const btCollisionShape& shape) {
    btVector3 low;
    btVector3 high;
    shape.getAabb(btTransform::getIdentity(), low, high);
    box = {widened(low), widened(high)};
    cellSize = (box._max - box._min) / cellsAcross;
    if (!box.valid()) return;
    for (int row = 0; row < cellsAcross; ++row) {
        for (int column = 0; column < cellsAcross; ++column) {
            for (const Cell& cell : measureStack(shape, *this, column, row)) {
                if (cell.volume > 0) cells.emplace_back(cell.centre / cell.volume, cell.volume);
            }
        }
    }
}

}  // namespace farshore::physics
