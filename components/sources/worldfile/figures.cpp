#include "components/sources/worldfile/figures.hpp"

#include <functional>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "components/sources/raster/shapes.hpp"
#include "components/sources/worldfile/description.hpp"
#include "components/world/course.hpp"

namespace farshore::sources::worldfile {
namespace {

using world::onMap;

/// One thing that a file's numbers may mean.
struct Reading {
    std::function<std::optional<osg::Vec2d>(const osg::Vec2d&)> toWorld;
    std::string_view name;
};

/// The likeliest first.
std::vector<Reading> readingsFor(const ShapeDescription& shape, const HeightField& ground, bool converted) {
    const Reading lonLat{[&ground](const osg::Vec2d& point) {
                             const bool may = std::abs(point.x()) <= 360 && std::abs(point.y()) <= 90;
                             return may ? ground.fromLonLat(point.x(), point.y()) : std::nullopt;
                         },
                         "longitude and latitude"};
    const Reading own{[&ground](const osg::Vec2d& point) { return ground.fromOwnCoordinates(point); },
                      "the raster's own coordinates"};
    const Reading metres{[](const osg::Vec2d& point) { return point; }, "metres from the middle of the world"};
    if (!shape.file) return {metres};
    if (converted) return {lonLat};
    if (ground.isGeoreferenced()) return {lonLat, own, metres};
    return {metres, own};
}

core::Rect boundsOf(const Line& line) {
    core::Rect bounds{onMap(line.front()), onMap(line.front())};
    for (const osg::Vec3d& point : line) bounds = world::joined(bounds, {onMap(point), onMap(point)});
    return bounds;
}

/// False if a point has no place on the map.
bool convert(Polygon& figure, const Reading& reading) {
    for (Line& line : figure) {
        for (osg::Vec3d& point : line) {
            const std::optional<osg::Vec2d> place = reading.toWorld(onMap(point));
            if (!place || !(place->length() <= maxMetres)) return false;
            point = {*place, point.z()};
        }
    }
    return true;
}

/// Those that reach the world. A speck is what degrees come to when they are taken for metres.
std::vector<Polygon> placed(const std::vector<Polygon>& figures, const Reading& reading, const core::Rect& area) {
    constexpr double speckMetres = 1;
    std::vector<Polygon> inWorld;
    for (Polygon figure : figures) {
        if (convert(figure, reading) && world::touch(boundsOf(figure.front()), area))
            inWorld.push_back(std::move(figure));
    }
    const auto isSpeck = [](const Polygon& figure) { return boundsOf(figure.front()).size().length() < speckMetres; };
    if (std::ranges::all_of(inWorld, isSpeck)) inWorld.clear();
    return inWorld;
}

core::InputError astray(const ShapeDescription& shape, const osg::Vec3d& first, const HeightField& ground) {
    const core::Rect& area = ground.extent().area;
    const std::string_view hint = !shape.file ? "points are metres from the middle of the world"
                                  : ground.isGeoreferenced()
                                      ? "check its coordinate system, and that longitude comes before latitude"
                                      : "the world has no georeference, so coordinates must be its metres, not degrees";
    return shape.error(fmt::format(
        "{}lies outside the world ({:.0f} x {:.0f} m) or is under a metre across; it starts at {:.8g} {:.8g}; {}",
        shape.file ? shape.file->string() + ": " : "", area.size().x(), area.size().y(), first.x(), first.y(), hint));
}

Line toLine(const raster::Shapes::Line& points) {
    Line line;
    for (const auto& [x, y, z] : points) line.emplace_back(x, y, z);
    return line;
}

/// Drawing programs and GPS tracks give an outline as a closed line.
std::vector<Polygon> polygonsOf(const raster::Shapes& shapes) {
    std::vector<Polygon> polygons;
    for (const auto& rings : shapes.polygons) {
        if (rings.front().size() < 3) continue;
        polygons.emplace_back();
        for (const auto& ring : rings) {
            if (ring.size() >= 3) polygons.back().push_back(toLine(ring));
        }
    }
    if (!polygons.empty()) return polygons;
    for (const auto& line : shapes.lines) {
        if (line.size() > 3 && line.front() == line.back()) polygons.push_back({toLine(line)});
    }
    return polygons;
}

std::vector<Polygon> linesOf(const raster::Shapes& shapes) {
    std::vector<Polygon> lines;
    for (const auto& line : shapes.lines) {
        if (line.size() >= 2) lines.push_back({toLine(line)});
    }
    return lines;
}

struct Wanted {
    std::vector<Polygon> (*select)(const raster::Shapes&);
    std::string_view name;
};

std::vector<Polygon> readFigures(const ShapeDescription& shape, const Wanted& wanted, const HeightField& ground,
                                 const core::Log& log) {
    raster::Shapes shapes;
    try {
        using enum raster::Coordinates;
        if (shape.file) shapes = raster::readShapes(*shape.file, ground.isGeoreferenced() ? LonLatIfStated : AsWritten);
    } catch (const core::InputError& error) {
        throw shape.error(error.what());
    }
    const std::vector<Polygon> figures = shape.file ? wanted.select(shapes) : std::vector(1, Polygon{shape.points});
    if (figures.empty()) throw shape.error(fmt::format("{}: holds no {}", shape.file->string(), wanted.name));

    const std::vector<Reading> readings = readingsFor(shape, ground, shapes.converted);
    for (const Reading& reading : readings) {
        std::vector<Polygon> inWorld = placed(figures, reading, ground.extent().area);
        if (inWorld.empty()) continue;
        if (&reading != &readings.front()) {
            log.warn(shape
                         .error(fmt::format("{}: does not fit the world as {}, so it is read as {}",
                                            shape.file->string(), readings.front().name, reading.name))
                         .what());
        }
        return inWorld;
    }
    throw astray(shape, figures.front().front().front(), ground);
}

std::vector<Line> joined(std::vector<Polygon> pieces) {
    struct Junction {
        std::vector<Line*> ending;
        std::vector<Line*> starting;
    };
    std::map<osg::Vec2d, Junction> junctions;
    for (Polygon& piece : pieces) {
        junctions[onMap(piece.front().front())].starting.push_back(&piece.front());
        junctions[onMap(piece.front().back())].ending.push_back(&piece.front());
    }
    const auto passage = [&](const osg::Vec3d& point) -> Line* {
        const Junction& junction = junctions.at(onMap(point));
        return junction.ending.size() == 1 && junction.starting.size() == 1 ? junction.starting.front() : nullptr;
    };
    std::vector<Line> lines;
    for (const bool loops : {false, true}) {
        for (Polygon& piece : pieces) {
            if (piece.front().empty() || (!loops && passage(piece.front().front()))) continue;
            Line& line = lines.emplace_back(std::exchange(piece.front(), {}));
            for (Line* next = passage(line.back()); next && !next->empty(); next = passage(line.back())) {
                line.insert(line.end(), next->begin() + 1, next->end());
                next->clear();
            }
        }
    }
    return lines;
}

}  // namespace

std::vector<Polygon> readPolygons(const ShapeDescription& shape, const HeightField& ground, const core::Log& log) {
    return readFigures(shape, {polygonsOf, "polygon or closed line"}, ground, log);
}

std::vector<Line> readLines(const ShapeDescription& shape, const HeightField& ground, const core::Log& log) {
    return joined(readFigures(shape, {linesOf, "line"}, ground, log));
}

double lengthOf(const Line& line) {
    double length = 0;
    for (std::size_t i = 1; i < line.size(); ++i) length += onMap(line[i] - line[i - 1]).length();
    return length;
}

Line resampled(const Line& line, std::size_t intervals) {
    const double step = lengthOf(line) / static_cast<double>(intervals);
    Line points{line.front()};
    double passed = 0;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const osg::Vec3d along = line[i] - line[i - 1];
        const double length = onMap(along).length();
        const auto ahead = [&] { return static_cast<double>(points.size()) * step - passed; };
        while (points.size() < intervals && ahead() < length)
            points.push_back(line[i - 1] + along * (ahead() / length));
        passed += length;
    }
    points.push_back(line.back());
    return points;
}

}  // namespace farshore::sources::worldfile
