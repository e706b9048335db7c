#include "look/clouds.glsl"
#include "look/heavens.glsl"
#include "render/parts.glsl"
#include "render/view.glsl"

// Blurred over an angle. Below the horizon it stays as it is there.
vec3 readPanorama(sampler2D panorama, vec3 direction, float angle) {
    const float pi = 3.14159265;
    float rows = textureSize(panorama, 0).y;
    float mipmap = max(log2(angle * rows / pi), 0.0);
    float margin = exp2(ceil(mipmap)) * 0.5 / rows;
    float up = clamp(0.5 + atan(direction.z, length(direction.xy)) / pi, 0.5 + margin, 1.0 - margin);
    return toLinear(textureLod(panorama, vec2(0.5 + atan(direction.x, direction.y) / (2.0 * pi), up), mipmap).rgb) *
           skyboxTint;
}

#ifdef SKYBOX
layout(binding = 10) uniform sampler2D skybox;
#define LOWEST_SKY -0.04  // Below it there is only air.

vec3 airColor(vec3 direction) {
    return readPanorama(skybox, direction, 0.1);
}

vec3 withClouds(vec3 sky, vec3 air, vec3 direction, float angle, float share) {
    return mix(sky, readPanorama(skybox, direction, angle), share);
}

vec3 skyColor(vec3 direction, vec3 air) {
    return withClouds(air, air, direction, 1.0 / pixelsPerRadian, smoothstep(LOWEST_SKY, 0.0, direction.z));
}
#else
#define LOWEST_SKY 0.0

// Clear air alone: a gradient, the light that it scatters forwards, and the afterglow over a low sun.
// It is the horizon's colour all the way down.
vec3 airColor(vec3 direction) {
    float low = 1.0 / (1.0 + 7.0 * max(direction.z, 0.0));
    float sunward = dot(direction, towardsSun) * 0.5 + 0.5;
    sunward *= sunward;
    float near = sunward * sunward;
    return mix(zenithColor, horizonColor, low * (0.4 + 0.6 * low)) + scatteredColor * (near * near) +
           afterglowColor * (low * low * (0.12 + 0.28 * sunward + 0.6 * near * near));
}

// `angle` is how wide a pixel is.
vec3 withClouds(vec3 sky, vec3 air, vec3 direction, float angle, float share) {
    vec4 cloud = cloudsTowards(direction, towardsLight, angle);
    return mix(sky, mix(cloud.rgb, air, exp(-7.0 * direction.z)), cloud.a * share);
}

vec3 skyColor(vec3 direction, vec3 air) {
    float perPixel = 1.0 / pixelsPerRadian;
    vec3 color = withSun(air, direction, perPixel);
    if (needsPart(RARE_PART, moonlight > 0.0)) {
        vec4 moon = moonTowards(direction, perPixel);
        float angle = distance(direction, towardsMoon);
        vec3 night = starsTowards(direction, perPixel) * (starlight * (1.0 - moon.a)) +
                     moonlight * (moon.rgb * moon.a + vec3(0.03, 0.045, 0.07) * 0.004 / (angle * angle + 0.004));
        color += night * smoothstep(0.0, 0.12, direction.z);
    }
    return withClouds(color, air, direction, perPixel, 1.0);
}
#endif
