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
          domain_(survey.domain.coarser(level)),
          // An overview's range may miss real peaks.
          lowest_(survey.samples.isHeldWhole() ? std::min(survey.lowest, survey.floor) : -HUGE_VALF),
          highest_(survey.samples.isHeldWhole() ? std::max(survey.highest, survey.floor) : HUGE_VALF) {}

    float ground(const osg::Vec2d& pixel) {
        const osg::Vec2f within = moveTo(pixel);
        if (kind_ == Kind::Floor) return survey_.floor;
        const float height = heights_.at(within.x(), within.y());
        if (kind_ == Kind::Plain) return bounded(height);
        return bounded(*survey_.flatSea +
                       withShore(height - *survey_.flatSea, inland_.at(within.x(), within.y()), spacing_));
    }

    float surveyed(const osg::Vec2d& pixel) {
        const osg::Vec2f within = moveTo(pixel);
        const bool madeUp = !domain_.contains(x_, y_) ||
                            (!block_->gap.empty() && block_->gap.at(floored(pixel.x()), floored(pixel.y())) > 0);
        return madeUp ? ground(pixel) : bounded(Patch(block_->heights, x_, y_).at(within.x(), within.y()));
    }

    /// Whether the blocks that hold these pixel positions are all floor.
    bool seesOnlyFloor(const core::Rect& pixels) {
        const osg::Vec2d first = pixels.min * samplesPerPixel_;
        const osg::Vec2d last = pixels.max * samplesPerPixel_;
        const Window samples =
            Window{floored(first.x()), floored(first.y()), floored(last.x()), floored(last.y())}.grown(2).within(
                domain_);
        bool floor = true;
        if (samples.empty()) return floor;
        forEachSample(samples.coarser(blockShift), [&](int x, int y) { floor = floor && fetch({level_, x, y}).floor; });
        return floor;
    }

private:
    enum class Kind { Floor, Plain, Shore };

    /// A cubic overshoots its samples.
    [[nodiscard]] float bounded(float height) const { return std::clamp(height, lowest_, highest_); }

    /// Gives the position within the patch.
    osg::Vec2f moveTo(const osg::Vec2d& pixel) {
        const osg::Vec2d sample = pixel * samplesPerPixel_ - osg::Vec2d(0.5, 0.5);
        const int x = floored(sample.x());
        const int y = floored(sample.y());
        if (x != x_ || y != y_) enter(x, y);
        return sample - osg::Vec2d(x, y);
    }

    const Block& fetch(const BlockKey& key) {
        if (block_ && block_->key == key) return *block_;
        block_ = blocks_.pinned(key);
        if (!block_) block_ = (held_ = blocks_.get(key)).get();
        return *block_;
    }

    void enter(int x, int y) {
        x_ = x;
        y_ = y;
        kind_ = Kind::Floor;
        if (!domain_.contains(x, y)) return;
        if (fetch({level_, x >> blockShift, y >> blockShift}).floor) return;
        heights_ = Patch(block_->heights, x, y);
        const bool nearSea = !block_->inland.empty() && block_->inland.at(x, y) < 3 * spacing_;
        kind_ = nearSea ? Kind::Shore : Kind::Plain;
        if (nearSea) inland_ = Patch(block_->inland, x, y);
    }

    const Survey& survey_;
    const BlockCache& blocks_;
    int level_;
    double samplesPerPixel_;
    float spacing_;
    Window domain_;
    float lowest_;
    float highest_;
    const Block* block_ = nullptr;
    BlockPointer held_;
    int x_ = INT_MIN;
    int y_ = INT_MIN;
    Kind kind_ = Kind::Floor;
    Patch heights_;
    Patch inland_;
};

}  // namespace

RasterField::RasterField(Placement placement, Survey survey, std::size_t cacheBytes)
    : placement_(std::move(placement)),
      map_(placement_.area().grown(survey.margin),
           [this](const osg::Vec2d& world) { return placement_.toPixel(world); }),
      survey_(std::move(survey)),
      blocks_(survey_, cacheBytes),
      extent_{placement_.area(), std::min(survey_.lowest, survey_.floor), std::max(survey_.highest, survey_.floor),
              std::min(placement_.spacing().x(), placement_.spacing().y()), survey_.lowest} {}

[[gnu::flatten]] float RasterField::at(const osg::Vec2d& point) const {
    return Cursor(survey_, blocks_, 0).ground(map_.at(point));
}

float RasterField::surveyedAt(const osg::Vec2d& point) const {
    return Cursor(survey_, blocks_, 0).surveyed(map_.at(point));
}

[[gnu::flatten]] void RasterField::read(const core::Grid& grid, std::span<float> heights) const {
    std::fill_n(heights.begin(), grid.count(), survey_.floor);
    if (!map_.area().overlaps(grid.area().grown(grid.spacing))) return;

    // The coarsest level that is no coarser than the grid.
    const double pixelsPerStep = grid.spacing / std::max(survey_.spacing.x(), survey_.spacing.y());
    Cursor cursor(survey_, blocks_, std::clamp(std::ilogb(pixelsPerStep), 0, survey_.topLevel));
    if (map_.fitted() && cursor.seesOnlyFloor(map_.bounds(grid.area()))) return;

    std::vector<osg::Vec2d> pixels(grid.side);
    for (int row = 0; row < grid.side; ++row) {
        map_.mapRow(grid, row, pixels);
        const std::span<float> out = heights.subspan(grid.index(0, row), grid.side);
        for (int column = 0; column < grid.side; ++column) out[column] = cursor.ground(pixels[column]);
    }
}

std::optional<osg::Vec2d> RasterField::fromLonLat(double longitude, double latitude) const {
    return placement_.fromLonLat(longitude, latitude);
}

}  // namespace farshore::sources::raster
