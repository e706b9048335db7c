#include "components/sources/raster/foothills.hpp"

#include "components/core/geometry.hpp"
#include "components/core/noise.hpp"

namespace farshore::sources::raster {
namespace {

constexpr float meanSlope = 0.22F;
constexpr float longestSpur = 1.5F;  ///< As a multiple of the mean way down.
constexpr int maxOctaves = 6;

/// Rounded ridges from about -1 to 1, roughest along their crests.
float ridges(osg::Vec2d point, float wavelength, float spacing) {
    point /= wavelength;
    float sum = 0;
    float strength = 1;
    for (int octave = 0; octave < maxOctaves && wavelength > 3 * spacing; ++octave, wavelength /= 2) {
        const float noise = core::noise(point.x(), point.y(), octave);
        const float ridge = 1 - 2 * std::sqrt(noise * noise + 0.003F);
        sum += strength * (ridge - 0.4F);
        strength *= 0.42F + 0.14F * ridge;
        point = {1.6 * point.x() - 1.2 * point.y() + 0.37, 1.2 * point.x() + 1.6 * point.y() + 0.71};  // Twice, turned.
    }
    return sum;
}

}  // namespace

float Foothills::reach() const {
    return relief / meanSlope * longestSpur;
}

float Foothills::at(const osg::Vec2d& point, float height, float gap, float spacing) const {
    const float drop = height - foot;
    const float way = std::abs(drop) / meanSlope;
    if (gap >= way * longestSpur) return foot;
    const float along = gap / way;
    const float ruggedness = core::smoothstep(0.0F, 0.15F, along) * (1 - core::smoothstep(1.0F, longestSpur, along));
    const float left = 1 - along + 0.3F * ruggedness * ridges(point, 1.5F * relief, spacing);
    // Steep at the top and gentle at the foot, as worn slopes are.
    return foot + drop * (left > 0 ? left * (left + 0.5F) / 1.5F * core::smoothstep(-0.1F, 0.1F, left) : 0);
}

}  // namespace farshore::sources::raster
