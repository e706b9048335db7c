#pragma once

#include <array>

#include <osg/Vec4f>

#include "components/render/viewpoint.hpp"
#include "components/water/conditions.hpp"
#include "components/water/pages.hpp"
#include "components/water/tuning.hpp"

namespace farshore::water {

/// When a frame is.
struct Moment {
    double seconds = 0;  ///< On the world's clock.
    double frames = 0;   ///< How many have been drawn, by the clock's speed.
    double hour = 12;
};

/// The uniform block of water/block.glsl, which explains the fields. Lengths are in metres, and from the eye.
struct Block {
    static constexpr int binding = 2;
    static constexpr int rungs = 12;

    Block(const Tuned& tuned, const Conditions& conditions, settings::Lighting lighting,
          const render::Viewpoint& viewpoint, const Moment& moment);

    struct Layer {
        osg::Vec4f map;
        osg::Vec4f cells;
    };

    std::array<osg::Vec4f, 4> swells;
    std::array<Layer, rungs> ripples;
    std::array<Layer, 2> foams;
    std::array<Layer, 2> mottles;
    std::array<Layer, 2> caustics;
    Layer pattern;
    std::array<osg::Vec4f, Selection::soundingLevels + 1> windows;  ///< The draw thread fills them in.
    osg::Vec4f facetLattice;
    osg::Vec4f starLattice;
    osg::Vec4f seaCut;

    osg::Vec3f deepColor;
    float absorptionDistance = 0;
    osg::Vec3f shallowColor;
    float shallowDepth = 0;
    osg::Vec3f horizonColor;
    float shallowSoftness = 0;
    osg::Vec3f tint;
    float unlit = 0;
    osg::Vec3f patternMean;
    float patternShare = 0;
    osg::Vec3f foamColor;
    float foamStrength = 0;
    osg::Vec3f glowColor;
    float glowIntensity = 0;

    osg::Vec2f ahead;
    float opacity = 0;
    float hiddenDepth = 0;
    float shoreFade = 0;
    float visibility = 0;
    float causticStrength = 0;
    float fullDepth = 0;
    float calm = 0;
    float openReach = 0;
    float swellReach = 0;
    float rippleStrength = 0;
    float rippleShading = 0;
    float zoomFrom = 0;
    float mottleContrast = 0;
    float facetContrast = 0;
    float skyReflection = 0;
    float planarStrength = 0;
    float planarDistortion = 0;
    float refractionDistortion = 0;
    float glintIntensity = 0;
    float glintSpread = 0;
    float speckIntensity = 0;
    float starIntensity = 0;
    float starSpread = 0;
    float starCone = 0;
    float glowScale = 0;
    float foamDepth = 0;
    float foamLineDepth = 0;
    float bandDepth = 0;
    float bandSurge = 0;
    float contactFoamWidth = 0;
    float contactShallowWidth = 0;
    float cycle = 0;
    float eyeLevel = 0;
    float mirrorLevel = 0;
    float seaLevel = 0;
    std::int32_t generation = 0;

    enum Flag : std::int32_t {
        IsInView = 1,
        HasMirror = 2,
        IsEyeNear = 4,
        IsEyeInRiver = 8,
        IsAdditive = 16,
        HasVirtualSun = 32,
        HasClearReflections = 64,
        HasSoftShadows = 128,
        ShufflesSeabed = 256,
        HasOwnSky = 512,
        HasTriangles = 1024,
        HasSea = 2048,
    };
    std::int32_t flags = 0;
    float padding = 0;
};

/// From 1 to 3: the level of detail, or 1 for what is not water.
[[nodiscard]] int generationOf(const settings::Water& options);

/// In metres. From above, nothing shows that is deeper.
[[nodiscard]] double hiddenDepthOf(const settings::Water& options);

}  // namespace farshore::water
