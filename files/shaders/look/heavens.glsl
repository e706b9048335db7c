// Sun, moon and stars. `perPixel` is a pixel's angle.
#include "look/lightblock.glsl"
#include "look/noise.glsl"
#include "look/skyblock.glsl"

#ifdef CLAMPED
const float brightest = 1.0;
#else
const float brightest = 24.0;
#endif

// ADDSMOOTH: the sun takes its share of the room that the sky has left, so no channel overflows.
vec3 withSun(vec3 sky, vec3 direction, float perPixel) {
    const float radius = 0.012;
    float angle = distance(direction, towardsSun);
    float disc = clamp((radius - angle) / perPixel + 0.5, 0.0, 1.0);
    float halo = 0.0016 / (angle * angle + 0.0016) / brightest;
    vec3 sun = sunDiscColor * (max(disc, halo) * smoothstep(0.0, 0.01, direction.z));
    return sky + sun * max(brightest - sky, 0.0);
}

// A nearly full sphere, whose craters are a normal map. In alpha, how much of the pixel it covers.
vec4 moonTowards(vec3 direction, float perPixel) {
    const float radius = 0.024;
    float cover = clamp((radius - distance(direction, towardsMoon)) / perPixel + 0.5, 0.0, 1.0);
    if (cover <= 0.0) return vec4(0.0);
    vec3 right = normalize(cross(towardsMoon, vec3(1e-4, 0.0, 1.0)));
    vec2 place = vec2(dot(direction, right), dot(direction, cross(right, towardsMoon))) / radius;
    vec3 map = readNoise(place * 0.2 + 0.3, 0.2 * perPixel / radius).rgb - 0.5;
    vec3 fine = readNoise(place * 0.7, 0.7 * perPixel / radius).rgb - 0.5;
    float height = sqrt(max(1.0 - dot(place, place), 0.01));
    vec3 normal = normalize(vec3(place + (0.3 * map.xy + 0.35 * fine.xy) * height, height));
    float lit = 0.03 + smoothstep(-0.1, 0.95, dot(normal, vec3(0.5, 0.16, 0.85)));
    float albedo = mix(0.7, 0.97, smoothstep(-0.25, 0.2, map.z)) + 0.2 * fine.z;
    return vec4(toLinear(vec3(1.0, 1.0, 0.96) * albedo) * lit, cover);
}

// At most one in each box of a lattice that turns with the night.
vec3 starsTowards(vec3 direction, float perPixel) {
    const float boxes = 48.0;
    vec3 point = mat3(toStars) * direction * boxes;
    uvec3 bits = uvec3(ivec3(floor(point)) + 64) * uvec3(0x9e3779b1u, 0x85ebca6bu, 0xc2b2ae35u);
    uint mixed = (bits.x ^ bits.y >> 7 ^ bits.z >> 3 ^ bits.y << 9) * 0x27d4eb2fu;
    vec4 chance = unpackUnorm4x8((mixed ^ mixed >> 15) * 0x165667b1u);
    vec3 star = floor(point) + 0.25 + 0.5 * chance.xyz;
    if (abs(length(star) - boxes) > 0.2) return vec3(0.0);

    float width = max(perPixel * 0.6, 5e-4);
    float off = distance(normalize(star) * boxes, point) / (boxes * width);
    float strength = (0.04 + pow(chance.w, 14.0)) * min(1.0, 8e-4 / width);
    return toLinear(mix(vec3(0.8, 0.88, 1.0), vec3(1.0, 0.9, 0.78), chance.x)) * (strength * exp(-off * off));
}
