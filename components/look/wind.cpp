#include "components/look/wind.hpp"

#include <cmath>

#include <osg/Vec4d>

namespace farshore::look {
namespace {

struct Gust {
    double metres;   ///< From crest to crest.
    double radians;  ///< Off the wind's direction.
    double hertz;
    double strength;  ///< As a share of the steady wind.
};

// A slow swell, a front that runs through grass, and a ripple so short that neighbours are out of step.
constexpr std::array<Gust, 3> waves{{{83, 0.3, 0.07, 0.45}, {19, -0.35, 0.29, 0.4}, {2.3, 0.9, 0.71, 0.22}}};
constexpr std::array stompMetres{0.6, 1.1, 2.1};

}  // namespace

WindBlock::WindBlock(const settings::Settings& settings, double unitsPerMetre, const osg::Vec3d& eye,
                     const osg::Vec3d& player, double seconds) {
    const double heading = osg::DegreesToRadians(settings.look.windDirection);
    const double push = 0.6 * settings.look.windSpeed / (settings.look.windSpeed + 12);
    lean = osg::Vec4d(std::sin(heading), std::cos(heading), 0, 0) * push;
    for (std::size_t i = 0; i < waves.size(); ++i) {
        const Gust& wave = waves[i];
        const osg::Vec3d crests = osg::Vec3d(std::sin(heading + wave.radians), std::cos(heading + wave.radians), 0) /
                                  (wave.metres * unitsPerMetre);
        const double phase = std::fmod(crests * eye - wave.hertz * seconds, 1);
        gusts[i] = osg::Vec4d(crests.x() * 2 * osg::PI, crests.y() * 2 * osg::PI, phase * 2 * osg::PI, wave.strength);
    }

    const settings::Groundcover& cover = settings.groundcover;
    const double radius = cover.stompMode == 0 ? 0 : stompMetres.at(cover.stompIntensity) * unitsPerMetre;
    stomp = osg::Vec4d(player - eye, radius);
    stompHeight.x() = static_cast<float>(cover.stompMode == 2 ? 2.5 * unitsPerMetre : 1e30);
}

}  // namespace farshore::look
