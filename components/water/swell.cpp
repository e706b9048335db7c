#include "components/water/swell.hpp"

#include <cmath>
#include <numbers>

#include <osg/Math>

namespace farshore::water {
namespace {

constexpr double turn = 2 * std::numbers::pi;
constexpr double enclosedShare = 0.2;

struct Shape {
    double length;   ///< As a share of the longest.
    double radians;  ///< Off the heading.
    double weight;
};

// With these weights, the highest crest stands 1.35 wave heights over its trough.
constexpr std::array<Shape, 4> shapes{{{1, 0, 1}, {0.81, 0.47, 0.78}, {0.64, -0.58, 0.58}, {0.51, 0.21, 0.44}}};

}  // namespace

double Wave::phaseAt(const osg::Vec2d& point, double seconds) const {
    return std::fmod(perMetre * point - perSecond * seconds, turn);
}

Swell::Swell(const settings::Water& options, double windDegrees)
    : heading(options.waveDirectionRadians.value_or(osg::DegreesToRadians(windDegrees))),
      fullDepth(std::max(2 * options.waveHeight, 1e-3)),
      calm(options.autoMeasure ? options.enclosedCalm : 0),
      openReach(options.openReach) {
    double variance = 0;
    for (const Shape& shape : shapes) variance += shape.weight * shape.weight / 2;
    const double pace = options.waveSpeed * (options.animationFps > 0 ? options.animationFps / 30 : 1);
    for (std::size_t i = 0; i < waves.size(); ++i) {
        const Shape& shape = shapes[i];
        const double number = turn / (shape.length * options.waveLength);
        waves[i] = {osg::Vec2d(std::sin(heading + shape.radians), std::cos(heading + shape.radians)) * number,
                    std::sqrt(gravity * number) * pace, shape.weight * options.waveHeight / (4 * std::sqrt(variance))};
    }
}

double Swell::heightAt(const osg::Vec2d& point, double seconds) const {
    double height = 0;
    for (const Wave& wave : waves) height += wave.amplitude * std::sin(wave.phaseAt(point, seconds));
    return height;
}

osg::Vec2d Swell::slopeAt(const osg::Vec2d& point, double seconds) const {
    osg::Vec2d slope;
    for (const Wave& wave : waves) slope += wave.perMetre * (wave.amplitude * std::cos(wave.phaseAt(point, seconds)));
    return slope;
}

double Swell::highestCrest() const {
    double sum = 0;
    for (const Wave& wave : waves) sum += wave.amplitude;
    return sum;
}

double Swell::shareAt(double depth, double fromShore) const {
    const double enclosure = calm * (1 - std::min(fromShore / openReach, 1.0));
    return std::min(depth / fullDepth, 1.0) * std::lerp(1.0, enclosedShare, enclosure);
}

}  // namespace farshore::water
