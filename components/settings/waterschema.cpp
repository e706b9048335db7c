#include "components/settings/waterschema.hpp"

namespace farshore::settings {
namespace {

template <auto Field>
constexpr Setting row(std::string_view key, Range range, std::string_view unit, std::string_view help) {
    return {"Water", key, [](Settings& settings) -> Member { return &(settings.water.*Field); }, range, unit, help};
}

constexpr Range any;
constexpr Range share{0, 1};
constexpr Range gain{0, 100};
constexpr Range depth{0, 1e4};
constexpr Range size{0, 1e5, true};
constexpr double underRightAngle = 1.570796;

// clang-format off
constexpr Setting rows[] = {
    row<&Water::style>("style", any, "",
        "A set of values for the other keys. It lies over the quality tier and under the look. Every key works in "
        "either style."),
    row<&Water::levelOfDetail>("level of detail", {1, 3}, "",
        "1 is waves alone, 2 adds ripples that mirror the sky, and 3 adds refraction and the mirrored scene. OpenMW's "
        "`shader = false` and `shader = true` mean 1 and 3."),
    row<&Water::infinite>("infinite", any, "",
        "The sea runs on to the horizon. When off, it ends at the world's edge."),
    row<&Water::animationFps>("animation fps", {.min = 30, .max = 60, .orZero = true}, "",
        "All water moves at this over 30 times its own pace. At 0, ripples and foam move a thirtieth of a second with "
        "each frame, and the swell keeps to the clock."),

    row<&Water::color>("color", any, "", "Deep water. `none` is the mean of `texture`, or with no texture a sea blue, or white under a coloured `tint`."),
    row<&Water::shallowColor>("shallow color", any, "", "Water at the shore."),
    row<&Water::shallowDepth>("shallow depth", depth, "metres",
        "Where the shallow colour has given way to the deep one. 0 is no shallow band."),
    row<&Water::shallowEdgeSoftness>("shallow edge softness", share, "",
        "How much of that depth the change takes: 1 blends all the way from the shore, and 0 is a sharp line."),
    row<&Water::horizonColor>("horizon color", any, "", "Deep water seen at a low angle. `none` keeps the deep colour."),
    row<&Water::absorptionDistance>("absorption distance", depth, "metres",
        "This much water passes a third of the light from the bed. 0 is opaque."),
    row<&Water::opacity>("opacity", share, "",
        "The most that deep water hides of its bed. 0 uses `min opacity` in its place."),
    row<&Water::minOpacity>("min opacity", share, "", "The same at level of detail 1, or where `opacity` is 0."),
    row<&Water::shoreFade>("shore fade", depth, "metres",
        "The depth at which reflections and glints reach full strength; foam does at a tenth of it. 0 is a hard edge."),
    row<&Water::tint>("tint", any, "",
        "White multiplies the water by the light and the hour's tint. Black leaves it unlit. Any other colour takes "
        "the place of both."),
    row<&Water::morningTint>("morning tint", any, "", "The hour's tint at 7:00. It blends from each hour to the next."),
    row<&Water::afternoonTint>("afternoon tint", any, "", "The hour's tint at 13:00."),
    row<&Water::eveningTint>("evening tint", any, "", "The hour's tint at 18:00."),
    row<&Water::nightTint>("night tint", any, "", "The hour's tint at 0:00."),
    row<&Water::texture>("texture", any, "", "A repeating image of the surface."),
    row<&Water::texturePattern>("texture pattern", share, "",
        "How strongly that image patterns the water. The mean colour stays as it is."),
    row<&Water::additiveBlending>("additive blending", any, "",
        "Draws the plain surface of level 1, and adds its colour to what lies under it."),
    row<&Water::isWater>("is water", any, "", "When off, draws the plain surface of level 1, as for lava."),
    row<&Water::underwaterVisibility>("underwater visibility", size, "metres",
        "Where things fade from sight for an eye under water."),
    row<&Water::caustics>("caustics", gain, "", "The strength of the patterns of light on the bed. 0 turns them off."),

    row<&Water::waveHeight>("wave height", {0, 100}, "metres",
        "The swell's significant height: four standard deviations of the surface. 0 is flat."),
    row<&Water::waveLength>("wave length", size, "metres", "From crest to crest of the longest of the four waves."),
    row<&Water::waveSpeed>("wave speed", {0, 1000}, "",
        "Multiplies the speed that waves of their length have in deep water. 0 stops them."),
    row<&Water::waveDirectionRadians>("wave direction radians", {-100, 100}, "radians",
        "Where the waves run to, from north towards east. `none` follows `[Look] wind direction`."),
    row<&Water::autoMeasure>("auto measure", any, "", "Water is calmer the nearer it is to a shore."),
    row<&Water::enclosedCalm>("enclosed calm", share, "",
        "How much calmer. At 1, a pond has 40% of the ripples' slope and 20% of the swell."),
    row<&Water::openReach>("open reach", {0, 777.24, true}, "metres", "How far from a shore the calm ends."),

    row<&Water::waveScale>("wave scale", size, "metres", "The width of one tile of the ripples that tilt the surface."),
    row<&Water::waveStrength>("wave strength", gain, "",
        "How steep those ripples are. Glints, reflections and refraction all follow it."),
    row<&Water::waveShading>("wave shading", gain, "", "How much slopes lighten and darken the water's own colour."),
    row<&Water::zoomCompensation>("zoom compensation", any, "",
        "Ripples grow with distance, so that they and their specks never blur away."),
    row<&Water::stochasticSize>("stochastic size", {0, 1e5}, "metres",
        "The spacing of the hexagons that each shift and turn the ripples and foam, to hide their tiling. 0 turns "
        "that off."),
    row<&Water::stochasticSeabed>("stochastic seabed", any, "", "The same for the ground under seas and lakes."),
    row<&Water::rippleContrast>("ripple contrast", share, "",
        "How much drifting patches lighten the water's colour. 0 is none."),
    row<&Water::rippleSize>("ripple size", size, "metres", "The width of those patches."),
    row<&Water::rippleSpeed>("ripple speed", gain, "", "Multiplies their drift. 0 stops them."),
    row<&Water::facetSize>("facet size", {0, 1e5}, "metres",
        "Breaks the surface into flat facets of this width, for a low-poly sea. 0 is smooth."),
    row<&Water::facetContrast>("facet contrast", share, "", "How much lighter or darker a facet may be."),

    row<&Water::skyReflection>("sky reflection", gain, "", "Multiplies the mirrored sky. 0 turns it off."),
    row<&Water::skyNorth>("sky north", any, "",
        "One face of a sky for the water to mirror in place of the look's. Faces that are left out are filled in "
        "from the others."),
    row<&Water::skyEast>("sky east", any, "", "Its east face."),
    row<&Water::skySouth>("sky south", any, "", "Its south face."),
    row<&Water::skyWest>("sky west", any, "", "Its west face."),
    row<&Water::skyTop>("sky top", any, "", "Its top face, whose lower edge meets the north face."),
    row<&Water::reflectionDetail>("reflection detail", {0, 5}, "",
        "What is mirrored: 0 only the sky, 1 also the ground, 2 to 4 also objects, 5 also groundcover."),
    row<&Water::rttSize>("rtt size", {16, 8192}, "pixels", "The most rows that the mirrored picture has."),
    row<&Water::planarStrength>("planar strength", gain, "",
        "How much more the mirrored scene shows than the sky. At 0 it shows only at low angles."),
    row<&Water::planarDistortion>("planar distortion", share, "",
        "How far ripples shift the mirrored scene, as a share of the picture."),
    row<&Water::refraction>("refraction", any, "", "Ripples bend the view of the bed. When off, it shows unbent."),
    row<&Water::refractionDistortion>("refraction distortion", share, "",
        "How far they shift it, as a share of the picture."),
    row<&Water::clearReflections>("clear reflections", any, "",
        "Reflections stay bright where a shadow falls on the water. When off, it dims them."),
    row<&Water::softShadows>("soft shadows", any, "", "Shadows on the water blur with its depth, and waver."),

    row<&Water::directSpecularIntensity>("direct specular intensity", gain, "",
        "Multiplies the broad highlight of the sun and other lights. 1 is physical, and 0 turns it off."),
    row<&Water::specularSpread>("specular spread", gain, "", "Multiplies that highlight's width."),
    row<&Water::virtualSun>("virtual sun", any, "",
        "Takes the highlight from a sun that is always ahead of the eye, as high as the real one."),
    row<&Water::specks>("specks", gain, "", "The brightness of pinpoints of sun on the ripples. 0 turns them off."),
    row<&Water::sparkleIntensity>("sparkle intensity", gain, "",
        "The brightness of four-pointed stars that twinkle towards the sun or moon. 0 turns them off."),
    row<&Water::sparkleSize>("sparkle size", size, "metres", "The spacing of the stars, and so their size."),
    row<&Water::sparkleSpreadRadians>("sparkle spread radians", {0, underRightAngle}, "radians",
        "The most that a star's mirror tilts. Higher widens the band of stars."),
    row<&Water::sparkleConeHalfAngleRadians>("sparkle cone half angle radians", {0.001, underRightAngle}, "radians",
        "By how much that mirror may miss the light and still flash. Lower gives fewer stars."),
    row<&Water::sparkleGlowIntensity>("sparkle glow intensity", gain, "",
        "The strength of a glow round each star. 0 turns it off."),
    row<&Water::sparkleGlowColor>("sparkle glow color", any, "", "The glow's colour, whatever the light's."),
    row<&Water::sparkleGlowScale>("sparkle glow scale", {1, 3}, "",
        "The glow's width, as a multiple of `sparkle size`. It costs more above 1, and again above 2."),

    row<&Water::foamColor>("foam color", any, "", "The colour of all foam."),
    row<&Water::foamStrength>("foam strength", gain, "", "How much foam shows: 1 in full, 0 none."),
    row<&Water::foamDepth>("foam depth", depth, "metres",
        "The depth at which broken foam off a shore ends. 0 turns it off, and that on crests."),
    row<&Water::foamLineDepth>("foam line depth", depth, "metres",
        "The depth of a solid line of foam at the water's edge. 0 is none."),
    row<&Water::shoreFoamDepth>("shore foam depth", depth, "metres",
        "The depth that a surging band of foam reaches at its widest. 0 is none."),
    row<&Water::shoreFoamSurge>("shore foam surge", {0, 0.9}, "", "The share of that band that comes and goes."),
    row<&Water::contactFoamWidth>("contact foam width", {0, 4}, "metres",
        "The ring of foam round objects that have `contact foam`. 0 is none."),
    row<&Water::contactShallowWidth>("contact shallow width", {0, 4}, "metres",
        "The ring of shallow colour round them. 0 is none."),
};
// clang-format on

}  // namespace

std::span<const Setting> waterSchema() {
    return rows;
}

}  // namespace farshore::settings
