// Makes the frame, a pixel at a time: lights the nearer of triangles and splats, and adds sea, air, sky and glows.
#include "slots/api.glsl"
// The rest.
#include "look/fog.glsl"
#include "look/sky.glsl"
#include "look/tone.glsl"
#include "scene/surfaces.glsl"
#include "slots/services.glsl"
#include "water/sea.glsl"
// A slot that has a user's file is compiled apart, and linked in.
#ifndef USER_TERRAIN
#include "slots/terrain.glsl"
#endif
#ifndef USER_OBJECTS
#include "slots/objects.glsl"
#endif
#ifndef USER_WATER
#include "slots/water.glsl"
#endif

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 9) uniform sampler2D glows;
layout(binding = 1, rg32ui) writeonly uniform uimage2DArray composed;
#ifdef FINAL_PASS
layout(binding = 2, rgba16f) writeonly uniform image2DArray lit;
#endif
layout(location = 2) uniform int hasGlows;

struct Hit {
    vec3 light;
    vec3 position;
    bool isSky;
};

Hit trace(Ray ray, vec3 drawn, float depth) {
    vec3 direction = ray.direction;
    Hit hit = Hit(drawn, positionAt(ray.pixel, depth), depth == 0.0);

    bool isUnder = seaExists > 0.0 && ray.start.z < seaLevel;
    float toSurface = (seaLevel - ray.start.z) / direction.z;
    float beyond = dot(hit.position - ray.start, direction) - toSurface;
    bool meetsSea = seaExists > 0.0 && toSurface > 0.0 && beyond > 0.0;
    if (meetsSea && !isUnder) {
        hit = Hit(drawn, ray.start + direction * toSurface, false);
        Water water = seaAt(hit.position, direction, drawn, beyond * metresPerUnit);
        water.surface = shadowed(water.surface, vec2(1.0), 0.0);
        hit.light = waterColor(water);
    }

    vec3 air = airColor(direction);
    float fade = hit.isSky ? 1.0 : faded(hit.position);
    if (fade < 1.0) hit.light = mix(air, hit.light, throughHaze(hit.position));
    if (fade > 0.0) hit.light = mix(hit.light, skyColor(direction, air), fade);
    float distance = hit.isSky ? viewingDistance : min(length(hit.position), viewingDistance);
    hit.light = mix(airColor(vec3(direction.xy, 0.0)), hit.light, throughMist(direction * distance));
    if (isUnder) {
        float metres = (meetsSea ? toSurface : length(hit.position)) * metresPerUnit + 1.0;
        hit.light = throughWater(hit.light, metres, lightColor * towardsLight.z + lightFromSky * groundAmbient);
    }
    return hit;
}

// Without our sky, the host's background is not ours to blend with. Chunks end raggedly beyond the viewing distance.
bool isOurs(Hit hit) {
#ifdef SKY
    return true;
#else
    return !hit.isSky && length(hit.position) <= viewingDistance;
#endif
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, ivec2(TARGET_SIZE)))) return;
    Ray ray = rayThrough(pixel);

    // Samples fall into a near and a far group, so an edge costs two traces however many there are.
    float nearest = 0.0, furthest = 1.0;
    for (int i = 0; i < SAMPLES; ++i) {
        float depth = depthAt(pixel, i);
        nearest = max(nearest, depth);
        furthest = min(furthest, depth);
    }
    int groups = SAMPLES > 1 && furthest < 0.95 * nearest ? 2 : 1;
    float divide = groups == 2 ? 0.5 * (nearest + furthest) : -1.0;

    vec4 sum = vec4(0.0);
    float shownDepth = 0.0;
    for (int group = 0; group < groups; ++group) {
        float depth = group == 0 ? nearest : furthest;
        vec4 drawn = lightOfSamples(ray, group == 0 ? divide : -1.0, group == 0 ? 1.0 : divide, depth);
        Hit hit = trace(ray, drawn.rgb, depth);
        if (isOurs(hit)) sum += vec4(hit.light, 1.0) * drawn.a;
        vec4 inClip = toClip * vec4(hit.position, 1.0);
        if (group == 0 && !hit.isSky) shownDepth = inClip.z / inClip.w;
    }
    vec4 light = sum / max(sum.a, 1.0);
    if (hasGlows != 0) light.rgb += texelFetch(glows, pixel, 0).rgb * light.a;
#ifdef FINAL_PASS
    imageStore(lit, ivec3(pixel, 0), clamp(light, 0.0, 1e3));
    uint color = uint(light.a);
#else
    uint color = light.a > 0.0 ? packForScreen(toScreen(light.rgb), pixel) : 0u;
#endif
    imageStore(composed, ivec3(pixel, 0), uvec4(color, floatBitsToUint(shownDepth), 0u, 0u));
    clearSplats(pixel);
}
