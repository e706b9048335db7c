#pragma once

#include <optional>
#include <vector>

#include "components/core/image.hpp"
#include "components/settings/file.hpp"

namespace farshore::settings {

enum class WaterStyle { Realistic, Stylised };

/// All water's options, with lengths in metres. The defaults are the realistic style.
struct Water {
    WaterStyle style = WaterStyle::Realistic;
    int levelOfDetail = 3;
    bool infinite = true;
    double animationFps = 30;

    // Colour and depth.
    std::optional<core::Rgba> color;
    core::Rgba shallowColor{0x5b, 0xb3, 0xb7};
    double shallowDepth = 0;
    double shallowEdgeSoftness = 1;
    std::optional<core::Rgba> horizonColor;
    double absorptionDistance = 0.3048;
    double opacity = 0.95;
    double minOpacity = 1;
    double shoreFade = 0.9144;
    core::Rgba tint;
    core::Rgba morningTint;
    core::Rgba afternoonTint;
    core::Rgba eveningTint;
    core::Rgba nightTint;
    File texture;
    double texturePattern = 0;
    bool additiveBlending = false;
    bool isWater = true;
    double underwaterVisibility = 30;
    double caustics = 1;

    // The four waves.
    double waveHeight = 0.9144;
    double waveLength = 213.36;
    double waveSpeed = 0.501;
    std::optional<double> waveDirectionRadians;
    bool autoMeasure = true;
    double enclosedCalm = 1;
    double openReach = 121.92;

    // The surface.
    double waveScale = 48.768;
    double waveStrength = 0.2;
    double waveShading = 1;
    bool zoomCompensation = true;
    double stochasticSize = 128.016;
    bool stochasticSeabed = true;
    double rippleContrast = 0;
    double rippleSize = 3;
    double rippleSpeed = 1;
    double facetSize = 0;
    double facetContrast = 0.07;

    // Reflection and refraction.
    double skyReflection = 3;
    File skyNorth;
    File skyEast;
    File skySouth;
    File skyWest;
    File skyTop;
    int reflectionDetail = 2;
    int rttSize = 512;
    double planarStrength = 0.3;
    double planarDistortion = 0.02;
    bool refraction = true;
    double refractionDistortion = 0.015;
    bool clearReflections = true;
    bool softShadows = true;

    // Glints.
    double directSpecularIntensity = 1;
    double specularSpread = 1;
    bool virtualSun = false;
    double specks = 2;
    double sparkleIntensity = 0;
    double sparkleSize = 0.5;
    double sparkleSpreadRadians = 0.16;
    double sparkleConeHalfAngleRadians = 0.1266;
    double sparkleGlowIntensity = 0;
    core::Rgba sparkleGlowColor;
    double sparkleGlowScale = 1;

    // Foam.
    core::Rgba foamColor{0xf0, 0xf8, 0xff};
    double foamStrength = 0.5;
    double foamDepth = 1.8288;
    double foamLineDepth = 0;
    double shoreFoamDepth = 0.6096;
    double shoreFoamSurge = 0.4;
    double contactFoamWidth = 0.8;
    double contactShallowWidth = 2;

    /// The `Water.ini` and `map.ini` files that these were read from. A scene follows their saves.
    std::vector<File> iniFiles;
};

}  // namespace farshore::settings
