#include "components/sources/worldfile/rivers.hpp"

#include <numeric>

#include <fmt/core.h>

#include "components/sources/worldfile/channel.hpp"
#include "components/sources/worldfile/figures.hpp"
#include "components/world/course.hpp"

namespace farshore::sources::worldfile {
namespace {

using world::onMap;

constexpr std::size_t maxRivers = 16'384;
constexpr double maxIntervals = 100'000;  ///< Of one river. A longer one has longer intervals.
constexpr std::size_t maxPoints = 2'000'000;
constexpr int smoothingPasses = 4;

/// The part of a stretch that is in the area, as shares of it. Inside out if there is none.
std::pair<double, double> sharesWithin(const core::Rect& area, const osg::Vec3d& from, const osg::Vec3d& along) {
    std::pair shares(0.0, 1.0);
    for (const int axis : {0, 1}) {
        const double step = along[axis] != 0 ? along[axis] : 1e-30;
        const auto [in, out] =
            std::minmax({(area.min[axis] - from[axis]) / step, (area.max[axis] - from[axis]) / step});
        shares = {std::max(shares.first, in), std::min(shares.second, out)};
    }
    return shares;
}

/// The parts that are in the area.
std::vector<Line> clipped(const Line& line, const core::Rect& area) {
    std::vector<Line> parts;
    bool goesOn = false;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const osg::Vec3d along = line[i] - line[i - 1];
        const auto [in, out] = sharesWithin(area, line[i - 1], along);
        if (in < out && !goesOn) parts.push_back({line[i - 1] + along * in});
        if (in < out) parts.back().push_back(line[i - 1] + along * out);
        goesOn = in < out && out == 1;
    }
    std::erase_if(parts, [](const Line& part) { return lengthOf(part) < 0.01; });
    return parts;
}

/// Chaikin's rounding, which here strays no further than `most` from a corner.
Line withCornersCut(const Line& line, double most) {
    Line cut{line.front()};
    for (std::size_t i = 1; i < line.size(); ++i) {
        const osg::Vec3d along = line[i] - line[i - 1];
        const osg::Vec3d offset = along * (most / std::max(onMap(along).length(), 4 * most));
        cut.push_back(line[i - 1] + offset);
        cut.push_back(line[i] - offset);
    }
    cut.push_back(line.back());
    return cut;
}

/// Blurs all but the ends. `blend(i, mean)` gives each point its new value.
template <class Blend>
void smooth(Line& line, Blend blend) {
    for (int pass = 0; pass < smoothingPasses; ++pass) {
        const Line before = line;
        for (std::size_t i = 1; i + 1 < line.size(); ++i)
            line[i] = blend(i, (before[i - 1] + before[i + 1]) / 4 + before[i] / 2);
    }
}

Line curveThrough(const Line& points, double width) {
    const auto evenly = [width](const Line& line) {
        return resampled(
            line, static_cast<std::size_t>(std::clamp(std::round(2 * lengthOf(line) / width), 1.0, maxIntervals)));
    };
    Line line = evenly(withCornersCut(withCornersCut(points, 3 * width), 1.5 * width));
    smooth(line, [](std::size_t, const osg::Vec3d& mean) { return mean; });
    return evenly(line);
}

/// Low enough that the land on both sides makes its banks.
void layOnGround(Line& line, const Channel& channel, const HeightField& ground) {
    for (std::size_t i = 0; i < line.size(); ++i) {
        osg::Vec2d along = onMap(line[std::min(i + 1, line.size() - 1)] - line[i > 0 ? i - 1 : 0]);
        along.normalize();
        const osg::Vec2d aside = osg::Vec2d(along.y(), -along.x()) * channel.edge;
        const osg::Vec2d point = onMap(line[i]);
        line[i].z() =
            std::min({ground.at(point), ground.at(point + aside), ground.at(point - aside)}) - channel.freeboard;
    }
}

/// How much higher its last quarter is than its first.
double riseOf(const Line& line, std::optional<double> seaLevel) {
    const std::size_t count = std::max(1UZ, line.size() / 4);
    const auto height = [&](std::size_t i) { return std::max(line[i].z(), seaLevel.value_or(-maxMetres)); };
    double sum = 0;
    for (std::size_t i = 0; i < count; ++i) sum += height(line.size() - 1 - i) - height(i);
    return sum / static_cast<double>(count);
}

/// Gives rivers their levels, each after those that it may run into.
class Grader {
public:
    Grader(const HeightField& ground, const world::Waters& still) : ground_(ground), still_(still) {}

    void grade(world::River& river) {
        Line& line = river.line;
        std::vector<std::optional<double>> levels;
        for (const osg::Vec3d& point : line) levels.push_back(stillLevelAt(onMap(point)));
        if (!levels.back()) levels.back() = riverLevelAt(onMap(line.back()));

        // Past the mouth it is the other water, and two widths are enough to open the channel.
        constexpr std::size_t pastMouth = 4;
        std::size_t mouth = line.size() - 1;
        while (mouth > 0 && levels[mouth] && levels[mouth - 1] == levels[mouth]) --mouth;
        line.resize(std::min(line.size(), mouth + 1 + pastMouth));

        double floor = still_.seaLevel.value_or(-maxMetres);
        for (std::size_t i = line.size(); i-- > 0;) {
            floor = std::max(floor, levels[i].value_or(floor));
            line[i].z() = levels[i].value_or(std::max(line[i].z(), floor));
        }
        neverRise(line);
        smooth(line, [&](std::size_t i, const osg::Vec3d& mean) {
            return levels[i] ? line[i] : osg::Vec3d(onMap(line[i]), mean.z());
        });
        neverRise(line);
        graded_.emplace_back(line, river.width / 2);
    }

private:
    static void neverRise(Line& line) {
        for (std::size_t i = 1; i < line.size(); ++i) line[i].z() = std::min(line[i].z(), line[i - 1].z());
    }

    [[nodiscard]] std::optional<double> stillLevelAt(const osg::Vec2d& point) const {
        constexpr double lakeBedMetres = 2;  // Ground this far over a lake's level becomes its bed.
        const std::optional<world::StillWater> water = still_.at(point);
        if (!water) return std::nullopt;
        const double allowance = water->kind == world::StillWater::Kind::Lake ? lakeBedMetres : 0;
        return ground_.at(point) <= water->level + allowance ? std::optional(water->level) : std::nullopt;
    }

    [[nodiscard]] std::optional<double> riverLevelAt(const osg::Vec2d& point) const {
        for (const world::Course& course : graded_) {
            if (const auto foot = course.nearest(point)) return foot->level;
        }
        return std::nullopt;
    }

    const HeightField& ground_;
    const world::Waters& still_;
    std::vector<world::Course> graded_;
};

/// Many programs write a z of 0 for none.
bool hasHeights(const ShapeDescription& shape, const Line& line) {
    for (const osg::Vec3d& point : line) {
        if (std::abs(point.z()) <= raster::maxHeight) continue;
        throw shape.error(fmt::format("heights must lie within {} m of 0, got {}", raster::maxHeight, point.z()));
    }
    return shape.hasHeights || std::ranges::any_of(line, [](const osg::Vec3d& point) { return point.z() != 0; });
}

/// Curves that run downhill on the whole.
std::vector<Line> coursesOf(const RiverDescription& river, const HeightField& ground, std::optional<double> seaLevel,
                            const core::Log& log) {
    constexpr double groundNoiseMetres = 1;
    std::vector<Line> courses;
    std::size_t points = 0;
    int turned = 0;
    for (const Line& line : readLines(river.line, ground, log)) {
        const bool ownHeights = hasHeights(river.line, line);
        for (const Line& part : clipped(line, ground.extent().area)) {
            if (points > maxPoints) return courses;
            Line& course = courses.emplace_back(curveThrough(part, river.width));
            points += course.size();
            if (!ownHeights) layOnGround(course, Channel(river.width), ground);
            if (riseOf(course, seaLevel) <= (ownHeights ? 0 : groundNoiseMetres)) continue;
            std::ranges::reverse(course);
            ++turned;
        }
    }
    if (courses.empty()) throw river.line.error("passes outside the world");
    if (turned > 0) {
        const std::string which =
            courses.size() > 1 ? fmt::format("in {} of {} parts it ", turned, courses.size()) : "";
        log.warn(river.line.error(which + "runs uphill, so it is turned round; draw it downstream").what());
    }
    return courses;
}

}  // namespace

std::vector<world::River> makeRivers(const Description& world, const HeightField& ground, const world::Waters& still,
                                     const core::Log& log) {
    std::vector<world::River> rivers;
    std::size_t points = 0;
    for (const RiverDescription& river : world.rivers) {
        for (Line& line : coursesOf(river, ground, still.seaLevel, log)) {
            if (rivers.size() == maxRivers || (points += line.size()) > maxPoints) {
                throw river.line.error(fmt::format(
                    "is past the limit of {} rivers with {} points in all, half a width apart", maxRivers, maxPoints));
            }
            rivers.push_back({river.name, std::move(line), river.width, river.speed});
        }
    }
    std::vector<std::size_t> order(rivers.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return rivers[i].line.back().z(); });
    Grader grader(ground, still);
    for (const std::size_t i : order) grader.grade(rivers[i]);
    return rivers;
}

}  // namespace farshore::sources::worldfile
