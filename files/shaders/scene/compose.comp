// Makes the frame, a pixel at a time: lights the nearer of triangles and splats, and adds air, sky and glows. What is
// behind water's surface it leaves to scene/water.comp.
#include "slots/api.glsl"
// The rest.
#include "scene/air.glsl"
#include "scene/column.glsl"
#include "scene/result.glsl"
#include "scene/surfaces.glsl"
#include "slots/services.glsl"
#include "water/crossing.glsl"
#include "water/murk.glsl"
// A slot that has a user's file is compiled apart, and linked in.
#ifndef USER_TERRAIN
#include "slots/terrain.glsl"
#endif
#ifndef USER_OBJECTS
#include "slots/objects.glsl"
#endif

// For a view in a mirror, its picture. Otherwise see water/beds.glsl.
layout(binding = 3, rgba16f) writeonly uniform image2DArray forWater;
layout(location = 8) uniform int keepsSplats;  // For scene/debug.comp, which then clears them.

// Sums over a pixel's samples, with their number in alpha.
struct Sums {
    vec4 front;
    vec4 behindWater;
    float submerged;
};

void addGroup(inout Sums sums, Ray ray, Crossing crossing, float above, float upTo, float depth, Contents may) {
    float submerged = may.water ? submergence(ray, crossing, depth) : 0.0;
    Lit lit = lightOfSamples(ray, above, upTo, depth, Immersion(submerged, crossing.mark.kind == riverKind), may);
    vec3 position = positionAt(ray.pixel, depth);
    bool isSky = may.sky && depth == 0.0;
    vec3 light = lit.light;
    if (submerged == 0.0) {
        light = throughAir(light, position, ray.direction, isSky, isSky ? 1.0 : may.sky ? faded(position) : 0.0);
    } else if (crossing.startsUnder) {
        light = seenUnderWater(light, length(position) * metresPerUnit, ray.direction) * meniscus(ray, crossing);
    }

    if (crossing.depth > depth) {
        if (sums.behindWater.a == 0.0) sums.submerged = max(submerged, 1e-4) * (lit.isObject ? -1.0 : 1.0);
        sums.behindWater += vec4(light, 1.0) * lit.count;
    } else if (IS_IN_MIRROR) {
        if (!isSky) sums.front += vec4(light, 1.0) * (lit.count * (1.0 - faded(position)));
    } else if (crossing.startsUnder || isOurs(position, isSky)) {
        sums.front += vec4(light, 1.0) * lit.count;
    }
}

void compose(ivec2 pixel, Contents may) {
    Ray ray = rayThrough(pixel);
    Crossing crossing = may.water ? crossingOf(ray) : noCrossing;

    // Samples fall into a near and a far group, so an edge costs two traces however many there are.
    float nearest = 0.0, furthest = 1.0;
    for (int i = 0; i < SAMPLES; ++i) {
        float depth = depthAt(pixel, i);
        nearest = max(nearest, depth);
        furthest = min(furthest, depth);
    }
    int groups = SAMPLES > 1 && furthest < 0.95 * nearest ? 2 : 1;
    float divide = groups == 2 ? 0.5 * (nearest + furthest) : -1.0;
    Sums sums = Sums(vec4(0.0), vec4(0.0), 0.0);
    for (int group = 0; group < groups; ++group) {
        bool isNear = group == 0;
        addGroup(sums, ray, crossing, isNear ? divide : -1.0, isNear ? 1.0 : divide, isNear ? nearest : furthest, may);
    }
    if (keepsSplats == 0) clearSplats(pixel);

    if (IS_IN_MIRROR) {
        imageStore(forWater, ivec3(pixel, 0), min(sums.front / SAMPLES + vec4(glowAt(pixel), 0.0), 1e3));
        return;
    }
    if (waterFlag(isInView)) {
        vec3 bed = min(sums.behindWater.rgb / max(sums.behindWater.a, 1.0), 1e3);
        imageStore(forWater, ivec3(pixel, 0), vec4(bed, sums.submerged));
        if (SAMPLES > 1) imageStore(forWater, ivec3(pixel, 1), min(sums.front / SAMPLES, 1e3));
    }
    if (SAMPLES > 1 || sums.submerged == 0.0) finishPixel(pixel, sums.front / max(sums.front.a, 1.0), nearest);
}

// A 1 in one place for a pixel that is only dry ground, a dry object, sky, or water with nothing behind it.
uvec4 plainSortOf(ivec2 pixel) {
    Drawn drawn = readSample(pixel, 0);
    bool isDry = staysDry(rayThrough(pixel), drawn.depth);
    if (drawn.depth == 0.0) return uvec4(0, 0, isDry, !isDry);
    if (!isDry || faded(positionAt(pixel, drawn.depth)) > 0.0) return uvec4(0u);
    return uvec4(drawn.kind == groundKind, drawn.kind != groundKind, 0, 0);
}

void main() {
    uvec4 plain = uvec4(0u);
#if ROWS_EACH > 1 && !defined(MULTISAMPLED)
    FOR_EACH_PIXEL(wholeColumn(), plain |= plainSortOf(pixel) << row)
    FOR_EACH_PIXEL(plain.x, compose(pixel, Contents(true, false, false, false)))
    FOR_EACH_PIXEL(plain.y, compose(pixel, Contents(false, true, false, false)))
    FOR_EACH_PIXEL(plain.z, compose(pixel, Contents(false, false, true, false)))
    FOR_EACH_PIXEL(plain.w, compose(pixel, Contents(false, false, true, true)))
#endif
    uint rest = wholeColumn() ^ plain.x ^ plain.y ^ plain.z ^ plain.w;
    FOR_EACH_PIXEL(rest, compose(pixel, Contents(true, true, true, true)))
}
