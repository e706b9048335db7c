#include "components/sources/raster/field.hpp"

#include <climits>

#include "components/sources/raster/cubic.hpp"
#include "components/sources/raster/shore.hpp"

namespace farshore::sources::raster {
namespace {

/// Without SSE 4.1, std::floor is many times slower.
int floored(double value) {
    const auto truncated = static_cast<int>(value);
    return truncated - (value < truncated);
}

/// Reads one level at pixel positions. It keeps its last block and patch, since the next point is often in them.
class Cursor {
public:
    Cursor(const Survey& survey, const BlockCache& blocks, int level)
        : survey_(survey),
          blocks_(blocks),
          level_(level),
          samplesPerPixel_(1.0 / (1 << level)),
          spacing_(survey.leastSpacingAt(level)),
          domain_(survey.domain.coarser(level)) {}

    float ground(const osg::Vec2d& pixel) {
        const osg::Vec2f within = moveTo(pixel);
        if (kind_ == Kind::Floor) return survey_.floor;
        const float height = heights_.at(within.x(), within.y());
        if (kind_ == Kind::Plain) return height;
        return *survey_.flatSea + withShore(height - *survey_.flatSea, inland_.at(within.x(), within.y()), spacing_);
    }

    float surveyed(const osg::Vec2d& pixel) {
        const osg::Vec2f within = moveTo(pixel);
        const bool madeUp = !domain_.contains(x_, y_) ||
                            (!block_->gap.empty() && block_->gap.at(floored(pixel.x()), floored(pixel.y())) > 0);
        return madeUp ? ground(pixel) : Patch(block_->heights, x_, y_).at(within.x(), within.y());
    }

private:
    enum class Kind { Floor, Plain, Shore };

    /// Gives the position within the patch.
    osg::Vec2f moveTo(const osg::Vec2d& pixel) {
        const osg::Vec2d sample = pixel * samplesPerPixel_ - osg::Vec2d(0.5, 0.5);
        const int x = floored(sample.x());
        const int y = floored(sample.y());
        if (x != x_ || y != y_) enter(x, y);
        return sample - osg::Vec2d(x, y);
    }

    void enter(int x, int y) {
        x_ = x;
        y_ = y;
        kind_ = Kind::Floor;
        if (!domain_.contains(x, y)) return;
        const BlockKey key{level_, x >> blockShift, y >> blockShift};
        if (!block_ || block_->key != key) {
            block_ = blocks_.pinned(key);
            if (!block_) block_ = (held_ = blocks_.get(key)).get();
        }
        if (block_->floor) return;
        heights_ = Patch(block_->heights, x, y);
        const bool nearSea = !block_->inland.empty() && block_->inland.at(x, y) < (sight - 1) * spacing_;
        kind_ = nearSea ? Kind::Shore : Kind::Plain;
        if (nearSea) inland_ = Patch(block_->inland, x, y);
    }

    const Survey& survey_;
    const BlockCache& blocks_;
    int level_;
    double samplesPerPixel_;
    float spacing_;
    Window domain_;
    const Block* block_ = nullptr;
    BlockPointer held_;
    int x_ = INT_MIN;
    int y_ = INT_MIN;
    Kind kind_ = Kind::Floor;
    Patch heights_;
    Patch inland_;
};

}  // namespace

RasterField::RasterField(Placement placement, PixelMap map, Survey survey, std::size_t cacheBytes)
    : placement_(std::move(placement)),
      map_(std::move(map)),
      survey_(std::move(survey)),
      blocks_(survey_, cacheBytes),
      extent_{placement_.area(), std::min(survey_.lowest, survey_.floor), survey_.highest,
              std::min(placement_.spacing().x(), placement_.spacing().y())} {}

[[gnu::flatten]] float RasterField::at(const osg::Vec2d& point) const {
    return map_.area().contains(point) ? Cursor(survey_, blocks_, 0).ground(map_.at(point)) : survey_.floor;
}

float RasterField::surveyedAt(const osg::Vec2d& point) const {
    return map_.area().contains(point) ? Cursor(survey_, blocks_, 0).surveyed(map_.at(point)) : survey_.floor;
}

[[gnu::flatten]] void RasterField::read(const core::Grid& grid, std::span<float> heights) const {
    std::fill_n(heights.begin(), grid.count(), survey_.floor);
    if (!map_.area().overlaps(grid.area().grown(grid.spacing))) return;

    // The coarsest level that is no coarser than the grid.
    const double pixelsPerStep = grid.spacing / std::max(survey_.spacing.x(), survey_.spacing.y());
    Cursor cursor(survey_, blocks_, std::clamp(std::ilogb(pixelsPerStep), 0, survey_.topLevel));
    for (int row = 0; row < grid.side; ++row) {
        PixelMap::Span span;
        int spanColumn = -1;
        for (int column = 0; column < grid.side; ++column) {
            const osg::Vec2d point = grid.point(column, row);
            if (!map_.area().contains(point)) continue;
            const osg::Vec2d cell = map_.inCells(point);
            if (static_cast<int>(cell.x()) != spanColumn) {
                spanColumn = static_cast<int>(cell.x());
                span = map_.span(spanColumn, cell.y());
            }
            heights[grid.index(column, row)] = cursor.ground(span.at(cell.x() - spanColumn));
        }
    }
}

std::optional<osg::Vec2d> RasterField::fromLonLat(double longitude, double latitude) const {
    return placement_.fromLonLat(longitude, latitude);
}

}  // namespace farshore::sources::raster
