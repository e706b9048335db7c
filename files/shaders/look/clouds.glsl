// One deck of cloud, which drifts with the wind. Places on it are from the eye.
#include "look/noise.glsl"
#include "look/skyblock.glsl"

float cloudLayer(int layer, vec2 place, float footprint) {
    vec4 map = cloudLayers[layer];
    return readNoise(mat2(map.x, map.y, -map.y, map.x) * place + map.zw, footprint * length(map.xy)).b - 0.5;
}

// Above 0 inside a cloud.
float cloudBulk(vec2 place, float footprint) {
    return 0.62 * cloudLayer(0, place, footprint) + 0.7 * cloudLayer(1, place, footprint) - cloudThreshold;
}

// The share of a light that gets past them to a point.
float pastClouds(vec3 position, vec3 towards, float footprint) {
    vec2 place = position.xy + towards.xy * ((shadingDeckHeight - position.z) / max(towards.z, 0.15));
    return 1.0 - 0.7 * smoothstep(0.0, 0.13, cloudBulk(place, footprint));
}

// Colour and opacity, looking up.
vec4 cloudsTowards(vec3 direction, vec3 towardsLight, float perPixel) {
    float distance = deckHeight / (direction.z + 0.06);  // The deck curves down to the horizon.
    vec2 place = direction.xy * distance;
    float footprint = distance * perPixel * inversesqrt(direction.z + 0.06);
    float wisps = 0.24 * cloudLayer(2, place, 0.6 * footprint);
    float bulk = cloudBulk(place, footprint) + wisps;
    if (bulk <= 0.0) return vec4(0.0);

    // The side that faces the light is bright, and so is the upper edge. Thin cloud glows with the light behind it.
    vec2 step = (towardsLight.xy - 0.7 * direction.xy) * (0.012 / length(cloudLayers[1].xy));
    float thinning = bulk - 0.6 * wisps - cloudBulk(place + step, 3.0 * footprint);
    float lit = clamp(0.2 + 0.7 * exp(-7.0 * bulk) + 3.2 * thinning, 0.0, 1.0);
    float behind = pow(max(dot(direction, towardsLight), 0.0), 12.0) * exp(-9.0 * bulk);
    return vec4(mix(shadedCloudColor, litCloudColor, lit + 1.2 * behind),
                smoothstep(0.0, 0.12, bulk) * smoothstep(0.0, 0.14, direction.z));
}
