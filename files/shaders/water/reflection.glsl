// What the surface mirrors: the sky, and over it the picture of the world in a level mirror.
#include "look/sky.glsl"
#include "render/dither.glsl"
#include "water/block.glsl"

layout(binding = 1) uniform sampler2DArray mirrorPicture;  // Its alpha is 0 where it shows only sky.
layout(binding = 4) uniform sampler2D ownSky;

// Without sun and moon, whose mirror images are the glints.
vec3 mirroredSky(vec3 direction, float roughness) {
    // Ripples too small to see still tilt towards the eye, so a rough sea mirrors the sky from higher up.
    direction = normalize(vec3(direction.xy, abs(direction.z) + 0.14 * roughness));
    float blur = mix(0.004, 0.06, roughness);
    if (needsPart(RARE_PART, waterFlag(hasOwnSky))) return readPanorama(ownSky, direction, blur);
    vec3 air = airColor(direction);
    return withClouds(air, air, direction, blur, 1.0 - 0.7 * roughness);
}

// `level` is the still water's, and the last two are shares of the screen: ripples too small to see draw an image out.
vec4 mirroredWorld(ivec2 pixel, vec2 place, float level, vec2 bend, float smear) {
    float share = waterFlag(hasMirror) ? 1.0 - rampOver(1.2192, abs(level - tuned.mirrorLevel)) : 0.0;
    if (!needsPart(FINEST_WATER_PART, share > 0.0)) return vec4(0.0);
    vec4 inClip = toClip * vec4(vec3(place, tuned.mirrorLevel) / metresPerUnit, 1.0);
    vec2 onScreen = inClip.xy / max(inClip.w, 1e-6) * 0.5 + bend;
    const int taps = 4;
    float jitter = dither(vec2(pixel));
    vec4 sum = vec4(0.0);
    for (int i = 0; i < taps; ++i) {
        float along = smear * ((i + jitter) / taps - 0.7);
        sum += textureLod(mirrorPicture, vec3(0.5 - onScreen.x, 0.5 + onScreen.y + along, 0.0), 0.0);
    }
    return sum * (share / taps);
}
