#include "components/sources/raster/placement.hpp"

#include <cmath>

#include <fmt/core.h>

#include "components/core/error.hpp"

namespace farshore::sources::raster {
namespace {

// In metres.
constexpr double defaultShadeSpacing = 4;
constexpr double defaultTileSpacing = 30;
constexpr double minSpacing = 0.01;
constexpr double maxSpacing = 200'000;
constexpr double maxWidth = 10'000'000;

osg::Vec2d toVector(const Point& point) {
    return {point[0], point[1]};
}

double cross(const osg::Vec2d& a, const osg::Vec2d& b) {
    return a.x() * b.y() - a.y() * b.x();
}

/// Real heights on pixels that are taken for too small make a field of spikes, so the pixels double until
/// three quarters of the ground is no steeper than scree.
double defaultSpacing(const Dataset& dataset, const Decoding& decoding) {
    constexpr double screeSlope = 0.7;
    double spacing = decoding.encoding == Encoding::Plain ? defaultShadeSpacing : defaultTileSpacing;
    if (decoding.stretched) return spacing;
    const Plane heights = decode(dataset, decoding, 0, middleOf(dataset));
    Window lefts = heights.window;
    --lefts.right;
    const Plane rises =
        tabulated(lefts, [&](int x, int y) { return std::abs(heights.at(x + 1, y) - heights.at(x, y)); });
    const auto steeperThan = [&rises](double limit) {
        return rises.count([limit](float rise) { return rise > limit; });
    };
    const std::size_t sloping = steeperThan(0);  // Leaves out voids and a flat sea.
    while (4 * steeperThan(screeSlope * spacing) > sloping) spacing *= 2;
    return spacing;
}

}  // namespace

Placement::Placement(const Dataset& dataset, const RasterOptions& options, const Decoding& decoding) {
    const Dataset::Header& header = dataset.header();
    middle_ = osg::Vec2d(header.window.width(), header.window.height()) / 2;
    if (options.metresPerPixel || !header.placement) {
        const double step = options.metresPerPixel ? *options.metresPerPixel : defaultSpacing(dataset, decoding);
        if (!(step > 0)) throw core::InputError({header.file}, "metres per pixel must be above 0");
        if (!options.metresPerPixel) assumption_ = fmt::format("metres per pixel = {}", step);
        perColumn_ = {step, 0};
        perRow_ = {0, -step};
    } else {
        const std::array<double, 6>& terms = *header.placement;
        perColumn_ = osg::Vec2d(terms[1], terms[4]) * header.metresPerCoordinate;
        perRow_ = osg::Vec2d(terms[2], terms[5]) * header.metresPerCoordinate;
        const osg::Vec2d centre = osg::Vec2d(terms[0], terms[3]) + perColumn_ * middle_.x() + perRow_ * middle_.y();
        const osg::Vec2d corner(terms[0], terms[3]);
        ownCentre_ = corner + (centre - corner) / header.metresPerCoordinate;
        metresPerCoordinate_ = header.metresPerCoordinate;
        // Grids in degrees often come without their .prj; pixels this small can be nothing else.
        const bool degrees =
            perColumn_.length() < minSpacing && std::abs(centre.x()) <= 360 && std::abs(centre.y()) <= 90;
        if (!header.crs.empty() || degrees) {
            centre_ = centre;
            projection_ = dataset.projection(header.crs.empty() ? "EPSG:4326" : header.crs, {centre.x(), centre.y()});
        }
    }
    measure(header.file);
}

void Placement::measure(const std::string& file) {
    const auto across = [this](const osg::Vec2d& half) {
        return (toWorld(middle_ + half) - toWorld(middle_ - half)).length();
    };
    spacing_ = {across({0.5, 0}), across({0, 0.5})};
    const auto sensible = [](double metres) { return metres >= minSpacing * 0.999 && metres <= maxSpacing; };
    if (!sensible(spacing_.x()) || !sensible(spacing_.y()) || cross(perColumn_, perRow_) == 0) {
        throw core::InputError({file}, fmt::format("has pixels of {:g} x {:g} m, and the limits are {} to {} m",
                                                   spacing_.x(), spacing_.y(), minSpacing, maxSpacing));
    }
    osg::Vec2d half;
    for (int step = -16; step <= 16; ++step) {
        const double t = step / 16.0;
        for (const osg::Vec2d& edge : {osg::Vec2d(t, -1), osg::Vec2d(t, 1), osg::Vec2d(-1, t), osg::Vec2d(1, t)}) {
            const osg::Vec2d point = toWorld(middle_ + osg::componentMultiply(edge, middle_));
            if (!(std::abs(point.x()) <= maxWidth / 2 && std::abs(point.y()) <= maxWidth / 2)) {
                throw core::InputError({file}, fmt::format("runs off the globe or is over {} km wide; cut a part out "
                                                           "with gdalwarp",
                                                           maxWidth / 1000));
            }
            half = {std::max(half.x(), std::abs(point.x())), std::max(half.y(), std::abs(point.y()))};
        }
    }
    area_ = {-half, half};
}

osg::Vec2d Placement::toWorld(const osg::Vec2d& pixel) const {
    const osg::Vec2d point = centre_ + perColumn_ * (pixel.x() - middle_.x()) + perRow_ * (pixel.y() - middle_.y());
    return projection_ ? toVector(projection_->toWorld({point.x(), point.y()})) : point;
}

osg::Vec2d Placement::toPixel(const osg::Vec2d& world) const {
    const osg::Vec2d offset = projection_ ? toVector(projection_->fromWorld({world.x(), world.y()})) - centre_ : world;
    return middle_ + osg::Vec2d(cross(offset, perRow_), cross(perColumn_, offset)) / cross(perColumn_, perRow_);
}

std::optional<osg::Vec2d> Placement::fromOwnCoordinates(const osg::Vec2d& point) const {
    if (!ownCentre_) return std::nullopt;
    const osg::Vec2d world = projection_ ? toVector(projection_->toWorld({point.x(), point.y()}))
                                         : (point - *ownCentre_) * metresPerCoordinate_;
    return std::isfinite(world.length2()) ? std::optional(world) : std::nullopt;
}

std::optional<osg::Vec2d> Placement::fromLonLat(double longitude, double latitude) const {
    if (!projection_) return std::nullopt;
    const osg::Vec2d point = toVector(projection_->fromLonLat({longitude, latitude}));
    return std::isfinite(point.length2()) ? std::optional(point) : std::nullopt;
}

}  // namespace farshore::sources::raster
