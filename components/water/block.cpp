#include "components/water/block.hpp"

#include <cmath>
#include <numbers>

#include "components/core/channels.hpp"
#include "components/look/day.hpp"
#include "components/world/onmap.hpp"

namespace farshore::water {
namespace {

// As in water/tiling.glsl and water/ripples.glsl.
constexpr double stretch = 0.7;
constexpr double wholeTiles = 5;
constexpr double wholeCells = 1024;
constexpr double rungRatio = 2.466;
constexpr double cycleSeconds = 240;

/// Lays patterns over the map, for one eye. Whole repeats are dropped in doubles, so they stay sharp far out and late.
struct Layout {
    /// `radians` is off the waves' heading. `metres` and `cell` are the widths of a repeat and of a hex cell, if any.
    [[nodiscard]] Block::Layer layer(double metres, double radians, double metresPerSecond, double cell = 0) const {
        const osg::Vec2d along = osg::Vec2d(std::sin(heading + radians), std::cos(heading + radians)) / metres;
        const osg::Vec2d across = osg::Vec2d(-along.y(), along.x()) * stretch;
        return {
            osg::Vec4d(along.x(), along.y(), std::fmod(along * eye - metresPerSecond * seconds / metres, wholeTiles),
                       std::fmod(across * eye + radians, wholeTiles)),
            triangles(cell)};
    }

    /// The eye's place in a lattice of triangles, and 1 over their side.
    [[nodiscard]] osg::Vec4f triangles(double side) const {
        if (side <= 0) return {};
        const double up = eye.y() / (side * std::numbers::sqrt3 / 2);
        return osg::Vec4d(std::fmod(eye.x() / side - up / 2, wholeCells), std::fmod(up, wholeCells), 1 / side, 0);
    }

    [[nodiscard]] osg::Vec4f squares(double side) const {
        return osg::Vec4d(std::fmod(eye.x() / side, wholeCells), std::fmod(eye.y() / side, wholeCells), 1 / side, 0);
    }

    osg::Vec2d eye;
    double heading;
    double seconds;
};

void layOut(Block& block, const settings::Water& options, const Layout& layout) {
    constexpr std::array<double, 5> drifts{0.75, -0.5, 0.15, -1.1, 1.3};
    const double cell = options.stochasticSize;
    for (int rung = 0; rung < Block::rungs; ++rung) {
        const double metres = options.waveScale / 6 * std::pow(rungRatio, rung);
        block.ripples.at(rung) = layout.layer(metres, drifts.at(rung % drifts.size()), 0.16 * std::sqrt(metres),
                                              cell * std::pow(rungRatio, std::max(rung - 3, 0)));
    }
    block.foams = {layout.layer(3.9, 0.4, 0.11, cell), layout.layer(13.7, -1.7, 0.13, cell)};
    block.mottles = {layout.layer(4 * options.rippleSize, 0.6, 0.22 * options.rippleSpeed),
                     layout.layer(2.9 * options.rippleSize, -1.2, 0.17 * options.rippleSpeed)};
    block.caustics = {layout.layer(5.1, 0.9, 0.21), layout.layer(4.3, -1.6, 0.17)};
    block.pattern = layout.layer(options.waveScale, 0, 0.3, cell);
    block.facetLattice = layout.triangles(options.facetSize);
    block.starLattice = layout.squares(options.sparkleSize);
    block.cycle = static_cast<float>(std::fmod(layout.seconds, cycleSeconds));
}

osg::Vec3f hourTintOf(const settings::Water& options, double hour) {
    return look::colorAt(hour, {{0, options.nightTint},
                                {7, options.morningTint},
                                {13, options.afternoonTint},
                                {18, options.eveningTint},
                                {24, options.nightTint}});
}

double opacityOf(const settings::Water& options) {
    return generationOf(options) == 1 || options.opacity == 0 ? options.minOpacity : options.opacity;
}

void setColors(Block& block, const Tuned& tuned, settings::Lighting lighting, double hour) {
    const settings::Water& options = tuned.options;

    const bool isTop = block.generation == 3;
    const core::Rgba deep = isTop || !tuned.texture ? tuned.deepColor : tuned.textureMean;
    block.deepColor = core::channels(deep);
    block.shallowColor = core::channels(options.shallowColor);
    block.horizonColor = core::channels(options.horizonColor.value_or(deep));
    block.patternMean = core::channels(tuned.textureMean);
    block.patternShare = !tuned.texture ? 0 : isTop ? static_cast<float>(options.texturePattern) : 1;
    block.foamColor = core::channels(options.foamColor);
    block.glowColor = look::asLight(options.sparkleGlowColor, lighting);

    const osg::Vec3f tint = core::channels(options.tint);
    const osg::Vec3f white(1, 1, 1);
    block.unlit = tint == white ? 0 : 1;
    block.tint = tint == white ? hourTintOf(options, hour) : tint == osg::Vec3f() ? white : tint;
}

/// What only the third generation has is 0 in the others.
void setNumbers(Block& block, const settings::Water& options) {
    const auto set = [](float& field, double value) { field = static_cast<float>(value); };
    const double atTop = block.generation == 3 ? 1 : 0;
    set(block.absorptionDistance, options.absorptionDistance);
    set(block.shallowDepth, options.shallowDepth);
    set(block.shallowSoftness, options.shallowEdgeSoftness);
    set(block.opacity, opacityOf(options));
    set(block.hiddenDepth, hiddenDepthOf(options));
    set(block.shoreFade, options.shoreFade);
    set(block.visibility, options.underwaterVisibility);
    set(block.causticStrength, options.caustics * atTop);
    set(block.rippleStrength, options.waveStrength);
    set(block.rippleShading, options.waveShading * atTop);
    set(block.zoomFrom, options.zoomCompensation ? options.waveScale / 800 * atTop : 0);
    set(block.mottleContrast, options.rippleContrast);
    set(block.facetContrast, options.facetContrast);
    set(block.skyReflection, options.skyReflection / 3);
    set(block.planarStrength, options.planarStrength);
    set(block.planarDistortion, options.planarDistortion);
    set(block.refractionDistortion, options.refraction ? options.refractionDistortion * atTop : 0);
    set(block.glintIntensity, options.directSpecularIntensity);
    set(block.glintSpread, options.specularSpread);
    set(block.speckIntensity, options.specks * atTop);
    set(block.starIntensity, options.sparkleIntensity);
    set(block.starSpread, options.sparkleSpreadRadians);
    set(block.starCone, options.sparkleConeHalfAngleRadians);
    set(block.glowIntensity, options.sparkleGlowIntensity);
    set(block.glowScale, options.sparkleGlowScale);
    set(block.foamStrength, options.foamStrength);
    set(block.foamDepth, options.foamDepth);
    set(block.foamLineDepth, options.foamLineDepth);
    set(block.bandDepth, options.shoreFoamDepth * atTop);
    set(block.bandSurge, options.shoreFoamSurge);
    set(block.contactFoamWidth, options.contactFoamWidth);
    set(block.contactShallowWidth, options.contactShallowWidth);
}

/// Out to where the grids are too coarse for the longest wave, or the highest crest is under a pixel.
void setSwell(Block& block, const Swell& swell, const osg::Vec2d& eye, double seconds, double pixelsPerRadian) {
    for (std::size_t i = 0; i < swell.waves.size(); ++i) {
        const Wave& wave = swell.waves.at(i);
        block.swells.at(i) =
            osg::Vec4d(wave.perMetre.x(), wave.perMetre.y(), wave.phaseAt(eye, seconds), wave.amplitude);
    }
    block.fullDepth = static_cast<float>(swell.fullDepth);
    block.calm = static_cast<float>(swell.calm);
    block.openReach = static_cast<float>(swell.openReach);
    const double longest = 2 * std::numbers::pi / swell.waves.front().perMetre.length();
    block.swellReach = static_cast<float>(std::min(9 * longest, 1.5 * swell.highestCrest() * pixelsPerRadian));
}

/// On the map. Looking straight down, it is the picture's up.
osg::Vec2f aheadOf(const render::Viewpoint& viewpoint) {
    const osg::Matrixd& toEye = viewpoint.rotation;
    const osg::Vec3d back(toEye(0, 2), toEye(1, 2), toEye(2, 2));
    const osg::Vec3d way = osg::Vec3d(toEye(0, 1), toEye(1, 1), toEye(2, 1)) * (back.z() / back.length()) - back;
    osg::Vec2f ahead = world::onMap(way);
    ahead.normalize();
    return ahead;
}

}  // namespace

int generationOf(const settings::Water& options) {
    return options.isWater && !options.additiveBlending ? options.levelOfDetail : 1;
}

double hiddenDepthOf(const settings::Water& options) {
    if (opacityOf(options) < 0.9 || options.additiveBlending) return 1e9;
    return std::max(
        {24.0, 8 * options.absorptionDistance, 2 * options.shallowDepth, 2 * options.foamDepth, 2 * options.shoreFade});
}

Block::Block(const Tuned& tuned, const Conditions& conditions, settings::Lighting lighting,
             const render::Viewpoint& viewpoint, const Moment& moment)
    : ahead(aheadOf(viewpoint)), generation(generationOf(tuned.options)) {
    const settings::Water& options = tuned.options;
    const osg::Vec2d eye = world::onMap(viewpoint.eye) / conditions.info().unitsPerMetre;
    const double seconds = (options.animationFps > 0 ? moment.seconds * options.animationFps : moment.frames) / 30;
    layOut(*this, options, {eye, conditions.swell.heading, seconds});
    setSwell(*this, conditions.swell, eye, moment.seconds, viewpoint.pixelsPerRadian);
    setColors(*this, tuned, lighting, moment.hour);
    setNumbers(*this, options);
    // Under a clamp only their dark half would show.
    if (lighting == settings::Lighting::Clamped) causticStrength = 0;

    const auto flag = [this](Flag bit, bool isOn) { flags |= isOn ? bit : 0; };
    flag(IsAdditive, options.additiveBlending);
    flag(HasVirtualSun, options.virtualSun);
    flag(HasClearReflections, options.clearReflections && generation == 3);
    flag(HasSoftShadows, options.softShadows && generation == 3);
    flag(ShufflesSeabed, options.stochasticSeabed && options.stochasticSize > 0);
    flag(HasOwnSky, tuned.sky != nullptr);
}

}  // namespace farshore::water
