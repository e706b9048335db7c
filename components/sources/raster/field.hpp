#pragma once

#include "components/sources/heightfield.hpp"
#include "components/sources/raster/blockcache.hpp"
#include "components/sources/raster/pixelmap.hpp"
#include "components/sources/raster/placement.hpp"

namespace farshore::sources::raster {

/// Interpolates a raster's own samples wherever the world asks: nothing is resampled.
class RasterField final : public HeightField {
public:
    RasterField(Placement placement, Survey survey, std::size_t cacheBytes);

    [[nodiscard]] const PixelMap& map() const { return map_; }

    [[nodiscard]] const Extent& extent() const override { return extent_; }
    [[nodiscard]] float at(const osg::Vec2d& point) const override;
    void read(const core::Grid& grid, std::span<float> heights) const override;
    [[nodiscard]] float surveyedAt(const osg::Vec2d& point) const override;
    [[nodiscard]] std::optional<osg::Vec2d> fromLonLat(double longitude, double latitude) const override;
    [[nodiscard]] bool isGeoreferenced() const override { return placement_.isGeoreferenced(); }
    [[nodiscard]] std::optional<osg::Vec2d> fromOwnCoordinates(const osg::Vec2d& point) const override {
        return placement_.fromOwnCoordinates(point);
    }

private:
    Placement placement_;
    PixelMap map_;
    Survey survey_;
    BlockCache blocks_;
    Extent extent_;
};

}  // namespace farshore::sources::raster
