#include "apps/farshore/overview.hpp"

#include <limits>
#include <numbers>
#include <utility>

#include "apps/farshore/heightmap.hpp"

namespace farshore::app {
namespace {

constexpr int mapSide = 97;
constexpr double regionMetres = 24000;  ///< About as far as one picture shows detail.
constexpr double halfFrame = 0.52;      ///< Radians from the picture's centre to its top.

/// A share of sea in a picture or a region as a factor on its worth: a third is best, and none is still fine.
double coastFactor(double seaShare) {
    return 1 + 2 * std::max(0.0, std::min(seaShare * 3, (1 - seaShare) * 1.5));
}

/// The worth of the samples within `reach` of one: the relief of their land, and more if it meets the sea.
double regionWorth(const HeightMap& map, int column, int row, int reach, const world::WorldInfo& info) {
    int land = 0;
    int sea = 0;
    double sum = 0;
    double lowest = std::numeric_limits<double>::infinity();
    for (int y = std::max(row - reach, 0); y <= std::min(row + reach, mapSide - 1); ++y) {
        for (int x = std::max(column - reach, 0); x <= std::min(column + reach, mapSide - 1); ++x) {
            if (!info.area.contains(map.grid.point(x, y))) continue;
            const double ground = map.heights[map.grid.index(x, y)];
            ++(isLand(map.grid.point(x, y), ground, info) ? land : sea);
            sum += surfaceOver(ground, info);
            lowest = std::min(lowest, surfaceOver(ground, info));
        }
    }
    if (land == 0) return 0;
    const double all = (2 * reach + 1) * (2 * reach + 1);
    const double relief = (sum - lowest * (land + sea) + land * info.unitsPerMetre) / all;
    return std::sqrt(relief) * coastFactor(sea / all);
}

/// The whole of a small world, with room to stand back. Of a large one, the most promising part.
HeightMap mapOfRegion(const world::WorldSource& source) {
    const world::WorldInfo& info = source.info();
    const double regionWidth = regionMetres * info.unitsPerMetre;
    if (widthOf(info) <= regionWidth) return readMap(source, info.area.centre(), widthOf(info) * 1.25, mapSide);

    const HeightMap whole = readMap(source, info.area.centre(), widthOf(info), mapSide);
    const int reach = std::clamp(static_cast<int>(regionWidth / 4 / whole.grid.spacing), 1, 8);
    osg::Vec2d centre = info.area.centre();
    double best = 0;
    for (int row = 0; row < mapSide; ++row) {
        for (int column = 0; column < mapSide; ++column) {
            const double worth = regionWorth(whole, column, row, reach, info);
            if (worth <= best) continue;
            best = worth;
            centre = whole.grid.point(column, row);
        }
    }
    return readMap(source, centre, regionWidth, mapSide);
}

/// What fills a picture, each in radians of its height, summed over some of its columns.
struct Picture {
    double land = 0;
    double sea = 0;
    double filler = 0;   ///< Dry ground beyond the data.
    double relief = 0;   ///< Land, weighted by its slope.
    double skyline = 0;  ///< Land in the upper half, far enough away to be a backdrop.
};

/// Walks away from the eye, and adds each stretch that rises above all that is nearer.
void addColumn(Picture& picture, const osg::Vec3d& eye, double heading, double altitude, const HeightMap& map,
               const world::WorldInfo& info) {
    constexpr double stride = 1.2;
    const osg::Vec2d way = along(heading);
    const core::Rect mapped = map.grid.area();
    double covered = std::tan(scenicPitch - halfFrame);
    double before = eye.z() - altitude;
    for (double distance = altitude; covered < std::tan(scenicPitch + halfFrame); distance *= stride) {
        const osg::Vec2d point = onMap(eye) + way * distance;
        if (!mapped.contains(point)) break;
        const double ground = map.at(point);
        const double surface = surfaceOver(ground, info);
        const double slope = std::abs(surface - std::exchange(before, surface)) / (distance * (1 - 1 / stride));
        const double rise = (surface - eye.z()) / distance;
        if (rise <= covered) continue;
        const double extent = rise - std::exchange(covered, rise);
        if (isLand(point, ground, info)) {
            picture.land += extent;
            picture.relief += extent * std::min(slope, 0.5);
            if (rise > scenicPitch / 2 && distance > 4 * altitude) picture.skyline += extent;
        } else {
            (surface > ground || info.area.contains(point) ? picture.sea : picture.filler) += extent;
        }
    }
}

double pictureWorth(const osg::Vec3d& eye, double heading, double altitude, const HeightMap& map,
                    const world::WorldInfo& info) {
    Picture picture;
    for (const double offset : {-0.7, -0.35, 0.0, 0.35, 0.7}) {
        addColumn(picture, eye, heading + offset, altitude, map, info);
    }
    if (picture.land == 0) return 0;
    const double interest = 0.2 * picture.land + picture.relief + 3 * picture.skyline - 2 * picture.filler;
    // The day's sun stands in the south-west, so a view to the north has side light.
    const double light = 1 + 0.15 * std::cos(heading);
    return interest * coastFactor(picture.sea / (picture.sea + picture.land)) * light;
}

/// Higher over high relief, and over a very wide world, whose data is coarse.
double altitudeOver(const HeightMap& map, const world::WorldInfo& info) {
    const auto [lowest, highest] = std::ranges::minmax(map.heights);
    const double relief = surfaceOver(highest, info) - surfaceOver(lowest, info);
    const double metres = std::max(relief / 2, widthOf(info) / 800) / info.unitsPerMetre;
    return std::min(std::clamp(metres, 400.0, 2000.0) * info.unitsPerMetre, 0.15 * widthOf(info));
}

Pose overview(const world::WorldSource& source) {
    constexpr int headings = 16;
    constexpr int eyeStep = 4;  // Samples between the eyes that are tried.
    const world::WorldInfo& info = source.info();
    const HeightMap map = mapOfRegion(source);
    const double altitude = altitudeOver(map, info);

    osg::Vec2d place = info.area.centre();
    double heading = 0;
    double best = 0;
    for (int row = 1; row < mapSide; row += eyeStep) {
        for (int column = 1; column < mapSide; column += eyeStep) {
            const osg::Vec3d eye(map.grid.point(column, row),
                                 surfaceOver(map.heights[map.grid.index(column, row)], info) + altitude);
            for (int turn = 0; turn < headings; ++turn) {
                const double tried = 2 * std::numbers::pi * turn / headings;
                const double worth = pictureWorth(eye, tried, altitude, map, info);
                if (worth <= best) continue;
                best = worth;
                place = onMap(eye);
                heading = tried;
            }
        }
    }
    const double ground = std::max<double>(map.at(place), source.heightAt(place));
    const osg::Vec3d eye(place, surfaceOver(ground, info) + altitude);
    return {eye, eye + direction(heading, scenicPitch) * (altitude / -std::sin(scenicPitch))};
}

}  // namespace

Pose openingPose(const world::WorldSource& source) {
    return source.info().start ? *source.info().start : overview(source);
}

}  // namespace farshore::app
