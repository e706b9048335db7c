#include "apps/farshore/route.hpp"

#include <numbers>
#include <numeric>
#include <span>
#include <utility>

#include "apps/farshore/heightmap.hpp"

namespace farshore::app {
namespace {

constexpr int steps = 120;
constexpr double stepSeconds = 0.25;
constexpr double metresPerSecond = 80;
constexpr double clearanceMetres = 200;
constexpr double fullSizeMetres = 5000;
constexpr double swing = 0.6;  ///< Radians that the bends turn to either side.

struct TrackPoint {
    osg::Vec2d place;
    double heading = 0;
};

std::vector<TrackPoint> trackFrom(osg::Vec2d place, double course, double stepLength) {
    std::vector<TrackPoint> track;
    for (int step = 0; step <= steps; ++step) {
        const double heading = course + swing * std::sin(2 * std::numbers::pi * step / steps);
        track.push_back({place, heading});
        place += along(heading) * stepLength;
    }
    return track;
}

/// About 1 for each point over land, and as much again with land ahead; less where the ground climbs steeply.
double worthOf(std::span<const TrackPoint> track, double stepLength, const HeightMap& map,
               const world::WorldInfo& info) {
    const auto landAt = [&](const osg::Vec2d& point) { return isLand(point, map.at(point), info) ? 1.0 : 0.0; };
    double worth = 0;
    double before = map.at(track.front().place);
    for (const TrackPoint& point : track) {
        const double ground = map.at(point.place);
        const double slope = std::abs(ground - std::exchange(before, ground)) / stepLength;
        worth += landAt(point.place) * (1 - std::min(slope, 0.5));
        worth += landAt(point.place + along(point.heading) * (stepLength * steps / 3));
    }
    return worth;
}

/// Of the tracks that start along the line of sight, the one over most land. Ties go to the view's own direction.
std::vector<TrackPoint> bestTrack(const world::WorldSource& source, const Pose& view, double stepLength) {
    constexpr int starts = 8;
    constexpr int courses = 16;
    const double sight = std::min(onMap(view.target - view.eye).length() * 1.5, stepLength * steps * 2);
    const osg::Vec2d way = along(headingOf(view)) * sight;
    const HeightMap map = readMap(source, onMap(view.eye) + way / 2, sight + stepLength * steps * 2.7, 65);
    std::vector<TrackPoint> best;
    double bestWorth = 0;
    for (int start = 0; start <= starts; ++start) {
        for (int course = 0; course < courses; ++course) {
            const double turn = 2 * std::numbers::pi * course / courses;
            auto track = trackFrom(onMap(view.eye) + way * start / starts, headingOf(view) + turn, stepLength);
            const double worth = (worthOf(track, stepLength, map, source.info()) + 1) * (10 + std::cos(turn));
            if (worth <= bestWorth) continue;
            bestWorth = worth;
            best = std::move(track);
        }
    }
    return best;
}

/// A smooth line that is nowhere below `heights`: the running mean of their running maximum.
std::vector<double> envelopeOf(const std::vector<double>& heights) {
    constexpr int reach = 10;
    const auto running = [](const std::vector<double>& values, const auto& combine) {
        std::vector<double> result;
        for (int step = 0; step <= steps; ++step) {
            const auto first = values.begin() + std::max(step - reach, 0);
            result.push_back(combine(std::span(first, values.begin() + std::min(step + reach, steps) + 1)));
        }
        return result;
    };
    const auto mean = [](auto near) {
        return std::reduce(near.begin(), near.end()) / static_cast<double>(near.size());
    };
    return running(running(heights, std::ranges::max), mean);
}

}  // namespace

Flight planFlight(const world::WorldSource& source, const Pose& view) {
    const world::WorldInfo& info = source.info();
    const double metre = std::min(info.unitsPerMetre, widthOf(info) / fullSizeMetres);
    const std::vector<TrackPoint> track = bestTrack(source, view, metresPerSecond * stepSeconds * metre);

    std::vector<double> surface;
    for (const TrackPoint& point : track) surface.push_back(surfaceOver(source.heightAt(point.place), info));
    const std::vector<double> floor = envelopeOf(surface);

    Flight flight;
    for (int step = 0; step <= steps; ++step) {
        const osg::Vec3d eye(track[step].place, floor[step] + clearanceMetres * metre);
        flight.push_back({step * stepSeconds, {eye, eye + direction(track[step].heading, scenicPitch) * 1000 * metre}});
    }
    return flight;
}

}  // namespace farshore::app
