#include "components/water/shore.hpp"

#include <algorithm>
#include <cmath>

#include "components/water/distances.hpp"
#include "components/world/answers.hpp"

namespace farshore::water {
namespace {

constexpr std::size_t keptCells = 256;  // 17 kB each.
constexpr int waterlineReach = 4;       // In spacings.
constexpr double shoreReach = 48;       // At most, in spacings.

/// Of the four points of a grid round a place, which is given in spacings.
template <class Read>
double between(int side, const osg::Vec2d& place, Read read) {
    const int column = std::clamp(static_cast<int>(place.x()), 0, side - 2);
    const int row = std::clamp(static_cast<int>(place.y()), 0, side - 2);
    const std::size_t first = 1UZ * row * side + column;
    const auto along = [&](std::size_t i) { return read(i) + (read(i + 1) - read(i)) * (place.x() - column); };
    return along(first) + (along(first + side) - along(first)) * (place.y() - row);
}

/// The part of a lattice through the origin that reaches this many of its spacings past a grid.
core::Grid around(const core::Grid& grid, double spacing, int margin) {
    const auto first = [&](int axis) { return (std::floor(grid.origin[axis] / spacing + 1e-6) - margin) * spacing; };
    const auto intervals = static_cast<int>(std::ceil(grid.spacing * (grid.side - 1) / spacing));
    return {{first(0), first(1)}, spacing, intervals + 2 * margin + 2};
}

std::uint32_t steps(double value, double greatest, std::uint32_t most) {
    const double halfUp = std::clamp(value / greatest, 0.0, 1.0) * most + 0.5;
    return static_cast<std::uint32_t>(halfUp);
}

}  // namespace

std::uint32_t Sounding::packed() const {
    return steps(depth, deepest, 65535) | steps(fromShore, furthest, 1023) << 16 |
           steps(fromWaterline, furthestWaterline, 63) << 26;
}

Sounding Sounding::unpacked(std::uint32_t word) {
    return {(word & 65535) * deepest / 65535, (word >> 16 & 1023) * furthest / 1023,
            (word >> 26) * furthestWaterline / 63};
}

Shore::Shore(std::shared_ptr<const world::WorldSource> worldSource, world::Waters worldWaters, double reachMetres)
    : source(std::move(worldSource)),
      waters(std::move(worldWaters)),
      reach(reachMetres),
      subscription_(source->subscribe([this](const core::Rect& area) { forget(area); })) {}

void Shore::forget(const core::Rect& changed) {
    const world::WorldInfo& world = source->info();
    const core::Rect stale = changed.grown(1.1 * reach * world.unitsPerMetre + world.cellSize / 2);
    const std::scoped_lock lock(mutex_);
    ++changes_;
    std::erase_if(kept_, [&](const auto& entry) { return entry.first.area(world.cellSize).overlaps(stale); });
}

std::vector<float> Shore::depthsOver(const core::Grid& grid) const {
    std::vector<float> depths = world::heightsIn(*source, grid);
    const auto over = waters.over(grid);
    const double metres = 1 / source->info().unitsPerMetre;
    for (std::size_t i = 0; i < depths.size(); ++i)
        depths[i] = over[i] ? static_cast<float>((over[i]->level - depths[i]) * metres) : -1;
    return depths;
}

std::vector<std::uint32_t> Shore::measure(const core::Grid& grid) const {
    const world::WorldInfo& world = source->info();
    const core::Grid fine = around(grid, grid.spacing, waterlineReach);
    const std::vector<float> depths = depthsOver(fine);
    std::vector<std::uint32_t> words(grid.count());
    if (std::ranges::max(depths) <= 0) return words;
    const std::vector<float> toWaterline = distancesToWaterline(depths, fine.side, waterlineReach);

    double spacing = std::max(grid.spacing, 4 * world.cellSize / world::cellIntervals);
    const double units = reach * world.unitsPerMetre;
    while (units > shoreReach * spacing) spacing *= 2;
    const int margin = static_cast<int>(std::ceil(units / spacing)) + 1;
    const core::Grid coarse = around(grid, spacing, margin);
    const std::vector<float> toDry = distancesToDry(depthsOver(coarse), coarse.side, margin);

    for (int row = 0; row < grid.side; ++row) {
        for (int column = 0; column < grid.side; ++column) {
            const std::size_t i = fine.index(column + waterlineReach, row + waterlineReach);
            if (depths[i] <= 0) continue;
            const osg::Vec2d place = (grid.point(column, row) - coarse.origin) / spacing;
            // The waterline is half way to the dry point, on average.
            const double spacings = between(coarse.side, place, [&](std::size_t k) { return toDry[k]; }) - 0.5;
            const double near = toWaterline[i] < waterlineReach ? toWaterline[i] * grid.spacing : HUGE_VAL;
            words[grid.index(column, row)] =
                Sounding{depths[i], spacings * spacing / world.unitsPerMetre, near / world.unitsPerMetre}.packed();
        }
    }
    return words;
}

Shore::Cell Shore::cellOf(const core::Tile& tile, const core::Grid& grid) const {
    std::unique_lock lock(mutex_);
    auto found = kept_.find(tile);
    if (found == kept_.end()) {
        const std::uint64_t changes = changes_;
        lock.unlock();
        Cell cell = std::make_shared<const std::vector<std::uint32_t>>(measure(grid));
        lock.lock();
        if (changes != changes_) return cell;
        if (kept_.size() >= keptCells)
            kept_.erase(std::ranges::min_element(kept_, {}, [](const auto& entry) { return entry.second.lastUse; }));
        found = kept_.try_emplace(tile, std::move(cell), 0).first;
    }
    found->second.lastUse = ++uses_;
    return found->second.cell;
}

Sounding Shore::at(const osg::Vec2d& point) const {
    const double cellSize = source->info().cellSize;
    const core::Tile tile = core::Tile::under(point / cellSize, 0);
    const core::Grid grid{tile.area(cellSize).min, cellSize / world::cellIntervals, world::cellIntervals + 1};
    const Cell cell = cellOf(tile, grid);
    const auto read = [&](double Sounding::* field) {
        return between(grid.side, (point - grid.origin) / grid.spacing,
                       [&](std::size_t i) { return Sounding::unpacked((*cell)[i]).*field; });
    };
    return {read(&Sounding::depth), read(&Sounding::fromShore), read(&Sounding::fromWaterline)};
}

}  // namespace farshore::water
