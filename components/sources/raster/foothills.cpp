#include "components/sources/raster/foothills.hpp"

#include "components/core/geometry.hpp"
#include "components/core/noise.hpp"

namespace farshore::sources::raster {
namespace {

constexpr float meanSlope = 0.16F;
constexpr float longestSpur = 1.6F;  ///< As a multiple of the mean way down.
constexpr int maxOctaves = 6;
constexpr int ridgedOctaves = 4;  ///< Finer ridges look like worms.

/// Rounded ridges from about -1 to 1, roughest along their crests. The data's own detail dies away within a
/// fraction of its wavelength from the edge, and each octave comes in over the same `gap`.
float ridges(osg::Vec2d point, float wavelength, float gap, float spacing) {
    point /= wavelength;
    float sum = 0;
    float strength = 1;
    for (int octave = 0; octave < maxOctaves && wavelength > 3 * spacing; ++octave, wavelength /= 2) {
        const float noise = core::noise(point.x(), point.y(), octave);
        const float ridge = octave < ridgedOctaves ? 1 - 2 * std::sqrt(noise * noise + 0.002F) : 0.4F + noise;
        sum += strength * (ridge - 0.4F) * core::smoothstep(0.0F, 0.4F * wavelength, gap);
        strength *= 0.38F + 0.12F * ridge;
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
    if (gap >= way * longestSpur || std::abs(drop) < 0.001F) return foot;
    const float along = gap / way;
    const float fallen = along * along / (along + 0.1F);
    const float headroom = std::max(fallen + (relief / std::abs(drop) - 1) / 2, 0.0F);  // No ridge tops the data.
    const float ruggedness = headroom / (2 * headroom + 1) * (1 - core::smoothstep(1.0F, longestSpur, along));
    const float left = 1 - fallen + ruggedness * ridges(point, 3.5F * relief, gap, spacing);
    // Steep at the top and gentle at the foot, as worn slopes are.
    const float above = std::max(left, 0.0F);
    return foot + drop * above * (above + 0.5F) / (above / 2 + 1);
}

}  // namespace farshore::sources::raster
