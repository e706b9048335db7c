// See water::Block. Lengths are in metres and from the eye, and a "place" is a point of the map in those.
#include "render/parts.glsl"
#include "render/view.glsl"

struct Layer {
    vec4 map;    // xy: repeats in a metre, along its drift. zw: where the eye is in it.
    vec4 cells;  // Its lattice: where the eye is in it, and 1 over a cell's width, or 0 for none.
};

const int rungs = 12, soundingLevels = 3;

struct Tuned {
    vec4 swells[4];  // xy: radians in a metre. z: the phase under the eye. w: the amplitude.
    Layer ripples[rungs];
    Layer foams[2];
    Layer mottles[2];
    Layer caustics[2];
    Layer pattern;
    vec4 windows[soundingLevels + 1];  // Of pages: a corner, 1 over the width or 0 for none, and the first word.
    vec4 facetLattice;
    vec4 starLattice;
    vec4 seaCut;  // Its south-west and north-east corners.

    // Colours are sRGB, but for the glow's. Each number that is not explained is a setting.
    vec3 deepColor;
    float absorptionDistance;
    vec3 shallowColor;
    float shallowDepth;
    vec3 horizonColor;
    float shallowSoftness;
    vec3 tint;
    float unlit;
    vec3 patternMean;
    float patternShare;
    vec3 foamColor;
    float foamStrength;
    vec3 glowColor;
    float glowIntensity;

    vec2 ahead;  // The way that the camera faces.
    float opacity;
    float hiddenDepth;  // Deeper ground is not drawn.
    float shoreFade;
    float visibility;
    float causticStrength;
    float fullDepth;
    float calm;
    float openReach;
    float swellReach;  // The grids are flat beyond it.
    float rippleStrength;
    float rippleShading;
    float zoomFrom;  // Ripples grow once a pixel is wider than this, unless it is 0.
    float mottleContrast;
    float facetContrast;
    float skyReflection;
    float planarStrength;
    float planarDistortion;
    float refractionDistortion;
    float glintIntensity;
    float glintSpread;
    float speckIntensity;
    float starIntensity;
    float starSpread;
    float starCone;
    float glowScale;
    float foamDepth;
    float foamLineDepth;
    float bandDepth;
    float bandSurge;
    float contactFoamWidth;
    float contactShallowWidth;
    float cycle;  // Seconds, which start again after 240.
    float eyeLevel;
    float mirrorLevel;
    float seaLevel;
    int generation;
    int flags;
};
layout(std140, binding = 2) uniform WaterBlock {
    Tuned tuned;
};

const int isInView = 1, hasMirror = 2, isEyeNear = 4, isEyeInRiver = 8, isAdditive = 16, hasVirtualSun = 32;
const int hasClearReflections = 64, hasSoftShadows = 128, shufflesSeabed = 256, hasOwnSky = 512;
const int hasTriangles = 1024, hasSea = 2048;

bool waterFlag(int flag) {
    return (tuned.flags & flag) != 0;
}

// The same number, hidden from the compiler. It would unroll a loop of a known length, and take seconds over the
// copies.
int rolled(int count) {
    return count + (tuned.flags >> 30);
}

// From 0 to 1 over a depth or a width, which may be 0.
float rampOver(float width, float value) {
    return smoothstep(0.0, max(width, 1e-5), value);
}
