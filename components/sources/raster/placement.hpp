#pragma once

#include "components/core/geometry.hpp"
#include "components/sources/raster/decoding.hpp"

namespace farshore::sources::raster {

/// Where a raster lies in the world, exactly. Pixel positions count from its first corner: a centre is at a half.
class Placement {
public:
    /// Throws InputError if the raster has no sensible size.
    Placement(const Dataset& dataset, const RasterOptions& options, const Decoding& decoding);

    [[nodiscard]] osg::Vec2d toPixel(const osg::Vec2d& world) const;
    [[nodiscard]] std::optional<osg::Vec2d> fromLonLat(double longitude, double latitude) const;
    [[nodiscard]] std::optional<osg::Vec2d> fromOwnCoordinates(const osg::Vec2d& point) const;
    [[nodiscard]] bool isGeoreferenced() const { return projection_ != nullptr; }
    /// The least area round the origin that holds the raster.
    [[nodiscard]] const core::Rect& area() const { return area_; }
    /// Metres along a row and down a column, at the centre.
    [[nodiscard]] const osg::Vec2d& spacing() const { return spacing_; }
    /// What was guessed, as the line of a world file that would say it; or empty.
    [[nodiscard]] const std::string& assumption() const { return assumption_; }

private:
    [[nodiscard]] osg::Vec2d toWorld(const osg::Vec2d& pixel) const;
    void measure(const std::string& file);

    osg::Vec2d middle_;  ///< In pixels.
    // In the projection's coordinates; in metres if there is none.
    osg::Vec2d centre_;
    osg::Vec2d perColumn_;
    osg::Vec2d perRow_;
    std::unique_ptr<Projection> projection_;
    std::optional<osg::Vec2d> ownCentre_;  ///< In the file's coordinates, if it has any.
    double metresPerCoordinate_ = 1;
    core::Rect area_;
    osg::Vec2d spacing_;
    std::string assumption_;
};

}  // namespace farshore::sources::raster
